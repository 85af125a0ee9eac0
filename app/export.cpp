#include "command_line.h"
#include "commands.h"
#include "core/translation/case_file.h"
#include "ui/common/banner.h"
#include "ui/inspect/attention_card.h"
#include "ui/inspect/beam_card.h"
#include "ui/inspect/findings_panel.h"
#include "ui/inspect/inspect_page.h"
#include "ui/inspect/map_filler.h"
#include "ui/inspect/map_view.h"
#include "ui/inspect/why_card.h"
#include "ui/theme.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QLayout>
#include <QThread>

namespace beamscope {
namespace {

struct ExportedView {
    QString name;
    InspectPage::Part part;
    QStringList suffixes;
};

ExportedView exportedView(const CommandLine& line) {
    using Part = InspectPage::Part;
    const QStringList figure{"svg", "pdf", "png"};
    const QStringList data = figure + QStringList{"json", "csv"};
    const std::vector<ExportedView> views{{"tree", Part::Beam, figure},
                                          {"hypotheses", Part::Hypotheses, data},
                                          {"attention", Part::Attention, data},
                                          {"why", Part::Why, figure},
                                          {"map", Part::Map, figure}};
    const auto view = std::ranges::find(views, line.value("view"), &ExportedView::name);
    if (view == views.end())
        throw UsageError(
            QString("--view must be tree, hypotheses, attention, why or map, not \"%1\".").arg(line.value("view")));
    if (!view->suffixes.contains(QFileInfo(line.required("output")).suffix().toLower()))
        throw UsageError(QString("For this view, --output must end in .%1.").arg(view->suffixes.join(" or .")));
    return *view;
}

/// Lets the page work until it is ready or has nothing left to do.
void waitForPage(InspectPage& page, const std::function<bool()>& ready) {
    while (true) {
        QCoreApplication::processEvents();
        if (page.banner()->showsError())
            throw Error(page.banner()->text());
        if (ready() || (page.inspector().resting() && page.session().worker()->idle()))
            return;
        QThread::msleep(1);
    }
}

void replayStoredSearch(const CommandLine& line, InspectPage& page) {
    const QString path = line.positionals().front();
    const Case stored = readCase(path);
    if (stored.inspections.empty())
        throw Error(QString("%1 holds no search. Open a sentence in Inspect before saving the case.").arg(path));
    page.replay(stored.inspections[line.integer("search", 1, stored.inspections.size()) - 1]);
}

void searchForExport(const CommandLine& line, InspectPage& page, InspectPage::Part part) {
    const auto engine = std::make_shared<const Engine>(line.openEngine());
    Session& session = page.session();
    session.setEngine(engine, line.modelOptions());
    session.setOptions(line.searchOptions(engine->settings));
    session.setAttention(line.attention(engine->settings));
    page.open({.source = line.positionals().front(), .translation = line.value("mine")});
    waitForPage(page, [&] {
        return page.inspector().settled() && (!line.has("mine") || page.state().mine()) &&
               (part != InspectPage::Part::Map || (!page.map()->map().cells.empty() && page.map()->map().complete()));
    });
    if (line.has("mine") && !page.state().mine())
        throw Error(page.why()->answer());
}

void runExport(const QStringList& arguments) {
    CommandLine line(arguments, "Draws a view of one search to SVG, PDF or PNG, or writes its numbers as JSON or CSV.");
    line.addPositional("SENTENCE|CASE", "A sentence to search, or a .beamscope file whose stored search is drawn.");
    line.addValue("output", "FILE", "The file to write. Its suffix chooses the format.");
    line.addValue("view", "NAME", "tree, hypotheses, attention, why or map.", "tree");
    line.addValue("step", "N", "The step to show, from 1. Default: the last.");
    line.addValue("hypothesis", "N", "The rank of the hypothesis to show.", "1");
    line.addValue("branches", "N", "How many of each step's best hypotheses the tree shows.", "5");
    line.addFlag("columns", "Give each step of the tree a column, instead of closing pieces up into words.");
    line.addFlag("pieces", "Show attention by pieces instead of words.");
    line.addValue("mine", "TEXT", "A translation to draw into the tree and to weigh against the winner.");
    line.addValue("search", "N", "Which of a case's stored searches to draw.", "1");
    line.addModelOptions();
    line.addSearchOptions();
    line.parse();
    const ExportedView view = exportedView(line);
    const int branches = line.integer("branches", 1, 50);
    const QString input = line.positionals().value(0);
    const bool stored = input.endsWith('.' + kCaseSuffix, Qt::CaseInsensitive);
    if (input.trimmed().isEmpty())
        throw UsageError("Give a sentence or a case file. See \"beamscope export --help\".");
    if (stored && (view.part == InspectPage::Part::Map || line.has("mine")))
        throw UsageError("The map and --mine need new searches, so give a sentence instead of a case file.");

    Theme::instance().setMode(Theme::Mode::Light);
    Session session;
    InspectPage page(session);
    page.setVisibleParts({view.part});
    page.mapFiller().setTireless(true);
    page.resize(1400, 900);
    page.layout()->setSizeConstraint(QLayout::SetNoConstraint); // off screen, Qt warns of any other
    page.show();
    if (stored)
        replayStoredSearch(line, page);
    else
        searchForExport(line, page, view.part);

    InspectState& state = page.state();
    if (line.has("step"))
        state.setStep(line.integer("step", 1, state.trace().steps.size()) - 1);
    if (line.has("hypothesis") || !line.has("mine"))
        state.selectRank(line.integer("hypothesis", 1, state.rows().size()) - 1);
    page.beam()->view()->setLeaders(branches);
    page.beam()->view()->setArrangement(line.has("columns") ? Arrangement::Steps : Arrangement::Words);
    page.attention()->setGrain(line.has("pieces") ? Grain::Pieces : Grain::Words);
    if (!stored && view.part == InspectPage::Part::Attention)
        waitForPage(page, [&] { return page.findings()->review() != nullptr; });

    const QString output = line.value("output");
    for (const Export& what : page.exportsOf(view.part)) {
        if (what.suffixes.contains(QFileInfo(output).suffix().toLower())) {
            what.write(output);
            return;
        }
    }
    throw Error("This search has only one translation here, so there is nothing to compare.");
}

const Command kExportCommand("export", "Draw a search as SVG, PDF or PNG, or write its numbers.", runExport, true);

} // namespace
} // namespace beamscope
