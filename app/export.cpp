#include "command_line.h"
#include "commands.h"
#include "core/analysis/checks.h"
#include "core/common/files.h"
#include "core/lessons/rehearsal.h"
#include "core/translation/case_file.h"
#include "core/translation/document_file.h"
#include "terminal.h"
#include "ui/inspect/attention_card.h"
#include "ui/inspect/data_export.h"
#include "ui/inspect/figures.h"
#include "ui/inspect/hypothesis_list.h"
#include "ui/inspect/map_view.h"
#include "ui/inspect/page_export.h"
#include "ui/inspect/why_card.h"
#include "ui/lessons/lesson_export.h"
#include "ui/theme.h"

#include <QApplication>
#include <QFileInfo>

namespace beamscope {
namespace {

/// The view that was asked for, once it is known to suit the output's suffix.
QString exportedView(const CommandLine& line, const QString& suffix) {
    const QStringList figure{"svg", "pdf", "png"};
    const QStringList data = figure + QStringList{"json", "csv"};
    const QMap<QString, QStringList> views{{"beam", figure},     {"tree", figure},     {"wrapped", figure},
                                           {"coverage", figure}, {"hypotheses", data}, {"attention", data},
                                           {"why", figure},      {"map", figure},      {"page", {"html"}}};
    QString view = line.has("view") ? line.value("view") : suffix == "html" ? "page" : "beam";
    if (!views.contains(view))
        throw UsageError(
            QString("--view must be one of %1 or translation, not \"%2\".").arg(views.keys().join(", "), view));
    if (!views[view].contains(suffix))
        throw UsageError(QString("For this view, --output must end in .%1.").arg(views[view].join(" or .")));
    return view;
}

/// One search, stored or new, and the views that draw it. They are never shown.
class ExportedSearch {
public:
    ExportedSearch(const CommandLine& line, bool stored) : line_(line) {
        state_.show(stored ? storedSearch() : newSearch());
        const Trace& trace = state_.trace();
        if (line.has("mine")) {
            WhyNot answer =
                whyNot(bench_->model(), bench_->sentence(), trace, line.value("mine"), {}, terminalProgress());
            Inspection forced = *bench_->inspect(answer.forced);
            state_.setMine(std::make_shared<const Mine>(Mine{std::move(answer), std::move(forced)}));
            state_.selectMine();
        }
        if (line.has("step") && state_.inspection()->imported)
            throw UsageError("An imported list has no steps, so --step does not apply.");
        if (line.has("step"))
            state_.setStep(line.integer("step", 1, trace.steps.size()) - 1);
        if (line.has("hypothesis") || !line.has("mine"))
            state_.selectRank(line.integer("hypothesis", 1, state_.rows().size()) - 1);
        attention_.setGrain(line.has("pieces") ? Grain::Pieces : Grain::Words);
    }

    Export exported(const QString& view, const QString& suffix) {
        if (view == "page")
            return {view, {suffix}, [this](const QString&) {
                        return searchPage(searchesOverAlpha(), state_.trace().options);
                    }};
        if (suffix == "json" || suffix == "csv")
            return view == "attention" ? attentionData(attention_.plot()->table())
                                       : hypothesesData(state_.inspection(), state_.step());
        return slideExport(figureOf(view), state_);
    }

private:
    std::shared_ptr<const Inspection> storedSearch() const {
        const QString path = line_.positionals().front();
        const Case stored = readCase(path);
        if (stored.inspections.empty())
            throw Error(QString("%1 holds no search. Open a sentence in Inspect before saving the case.").arg(path));
        return stored.inspections[line_.integer("search", 1, stored.inspections.size()) - 1];
    }

    std::shared_ptr<const Inspection> newSearch() {
        const auto engine = std::make_shared<const Engine>(line_.openEngine());
        bench_.emplace(engine, line_.positionals().front(), line_.attention(engine->settings));
        return searchWith(line_.searchOptions(engine->settings));
    }

    std::shared_ptr<const Inspection> searchWith(const SearchOptions& options) {
        return bench_->inspect(steeredSearch(bench_->model(), bench_->sentence(), options, {}, terminalProgress()));
    }

    Inspections searchesOverAlpha() {
        const std::shared_ptr<const NBest> list = state_.inspection()->imported;
        if (!bench_ && !list)
            return {state_.inspection()};
        return overAlpha(state_.trace().options, [&](const SearchOptions& options) {
            return list ? std::make_shared<const Inspection>(rerank(list, options)) : searchWith(options);
        });
    }

    /// Null for a stored search, and for a hypothesis that has not ended.
    std::shared_ptr<const Review> findings() {
        if (!bench_ || !state_.atEnd())
            return nullptr;
        return std::make_shared<const Review>(bench_->review(state_.hypothesis(), state_.target(), terminalProgress()));
    }

    WordedMap winnerMap() {
        if (state_.inspection()->imported)
            return rerankedMap(*state_.inspection());
        if (!bench_)
            throw UsageError("The map needs new searches, so give a sentence instead of a case file.");
        WinnerMapper mapper(bench_->sentence().tree, state_.trace().options);
        while (mapper.work()) {
        }
        return searchedMap(mapper.map(), *bench_);
    }

    Comparison comparison() const {
        if (state_.mineSelected() && state_.mine()->answer.verdict != WhyNot::Verdict::Wins)
            return Comparison::ofMine(state_.mine()->answer);
        if (state_.rows().size() < 2 || state_.mineSelected())
            throw Error("This search has only one translation here, so there is nothing to compare.");
        return Comparison::ofRanks(state_, 0, std::max(1, state_.selectedRank()));
    }

    Figure figureOf(const QString& view) {
        const SplitText& source = state_.inspection()->source;
        if (view == "hypotheses")
            return list_.figure();
        if (view == "coverage")
            return coverageFigure(state_, findings().get());
        if (view == "attention") {
            attention_.setReview(findings());
            return attention_.plot()->figure();
        }
        if (view == "why") {
            const auto [title, margin, note] = comparison();
            chart_.setTerms(largestTerms(margin, source, 5), margin.lead, note);
            return chart_.figure(title);
        }
        if (view == "map") {
            map_.setMap(winnerMap());
            map_.setCurrent(state_.trace().options);
            return map_.figure();
        }
        const bool wrapped = view == "wrapped" || (view == "beam" && !line_.has("columns") &&
                                                   isLongSentence(source.text, QApplication::font(), 900));
        const Arrangement tree = line_.has("columns") ? Arrangement::Steps : Arrangement::Words;
        return beamFigure(state_, wrapped ? std::nullopt : std::optional(tree), {line_.integer("branches", 1, 50)});
    }

    const CommandLine& line_;
    std::optional<Workbench> bench_;
    InspectState state_;
    HypothesisList list_{state_};
    AttentionCard attention_{state_};
    MarginChart chart_;
    MapView map_;
};

void exportLesson(const CommandLine& line, const QString& suffix) {
    if (suffix != "html" && suffix != "pdf")
        throw UsageError("For a lesson, --output must end in .html or .pdf.");
    const QStringList paths = lessonPaths();
    const auto lesson = std::make_shared<const Lesson>(Lesson::read(
        line.has("lesson") ? paths[line.integer("lesson", 1, paths.size()) - 1] : line.positionals().front()));
    const ModelOptions options{.precision = line.precision(), .threads = line.modelOptions().threads, .reader = false};
    const Facts facts =
        decodeLesson(*lesson, Engine::open(lesson->model, options, terminalProgress()), terminalProgress());
    (suffix == "html" ? lessonPage(lesson, facts) : lessonHandout(lesson, facts, line.has("answers")))
        .write(line.value("output"));
}

/// A .txt file gets plain text, whatever the document's own format is.
void exportTranslation(const Document& document, const QString& output, const QString& suffix) {
    requireTranslated(document);
    writeFile(output, suffix == "txt" && document.original() != nullptr ? translatedText(document).toUtf8()
                                                                        : translatedFile(document));
}

void runExport(const QStringList& arguments) {
    CommandLine line(arguments,
                     "Draws a view of one search to SVG, PDF or PNG, writes its numbers as JSON or CSV, or makes an "
                     "HTML page that replays it. A lesson becomes such a page, or a PDF hand-out.");
    line.addPositional("SENTENCE|CASE|LESSON", "A sentence to search, a .beamscope file or a .lesson.json file.");
    line.addValue("output", "FILE", "The file to write. Its suffix chooses the format.");
    line.addValue("view", "NAME",
                  "beam (the tree, or wrapped if the sentence is long), tree, wrapped, coverage, hypotheses, "
                  "attention, why or map. For a case also translation: its text, with no model.");
    line.addValue("step", "N", "The step to show, from 1. Default: the last.");
    line.addValue("hypothesis", "N", "The rank of the hypothesis to show.", "1");
    line.addValue("branches", "N", "How many of each step's best hypotheses the beam shows.", "5");
    line.addFlag("columns", "Give each step of the tree a column, instead of closing pieces up into words.");
    line.addFlag("pieces", "Show attention by pieces instead of words.");
    line.addValue("mine", "TEXT", "A translation to draw into the beam and to weigh against the winner.");
    line.addValue("search", "N", "Which of a case's stored searches to draw.", "1");
    line.addValue("lesson", "N", "A lesson by its number on the Lessons page, instead of a file.");
    line.addFlag("answers", "Put the answers into a lesson's hand-out.");
    line.addModelOptions();
    line.addSearchOptions();
    line.parse();
    const QString suffix = QFileInfo(line.required("output")).suffix().toLower();
    const QString input = line.positionals().value(0);
    Theme::instance().setMode(Theme::Mode::Light);
    if (line.has("lesson") || input.endsWith(kLessonSuffix)) {
        exportLesson(line, suffix);
        return;
    }
    const bool stored = input.endsWith('.' + kCaseSuffix, Qt::CaseInsensitive);
    if (line.value("view") == "translation") {
        if (!stored)
            throw UsageError("--view translation writes what a case holds, so give a .beamscope file.");
        exportTranslation(readCase(input).document, line.value("output"), suffix);
        return;
    }
    const QString view = exportedView(line, suffix);
    line.needReader(view == "attention" || view == "coverage"); // which mark findings
    line.integer("branches", 1, 50);
    if (input.trimmed().isEmpty())
        throw UsageError("Give a sentence, a case file or a lesson. See \"beamscope export --help\".");
    if (stored && line.has("mine"))
        throw UsageError("--mine needs new searches, so give a sentence instead of a case file.");
    ExportedSearch(line, stored).exported(view, suffix).write(line.value("output"));
}

const Command kExportCommand("export", "Draw a search as SVG, PDF, PNG or HTML, or write its numbers", runExport, true);

} // namespace
} // namespace beamscope
