#include "command_line.h"
#include "commands.h"
#include "terminal.h"

#include "core/analysis/checks.h"
#include "core/text/language.h"
#include "core/text/text_file.h"
#include "core/translation/batch.h"
#include "core/translation/text_translation.h"
#include "core/wording/findings.h"
#include "core/wording/review_json.h"

namespace beamscope {
namespace {

/// The bare search: one line is one segment.
void translateRaw(const QStringList& lines, const CommandLine& line, int batch) {
    const Engine engine = line.openEngine();
    const Model& model = *engine.model;
    const AttentionChoice attention = line.attention(engine.settings);
    const SearchOptions options = line.searchOptions(engine.settings);
    const bool json = line.has("json");

    std::vector<qsizetype> filled;
    for (qsizetype i = 0; i < lines.size(); ++i)
        if (!lines[i].trimmed().isEmpty())
            filled.push_back(i);

    qsizetype printed = 0;
    const auto start = [&](std::size_t index) {
        try {
            return singleSearch(model.prepare(lines[filled[index]].trimmed(), attention), options);
        } catch (const Error& error) {
            throw Error(
                QString("Line %1: %2 Without --raw, long lines are split.").arg(filled[index] + 1).arg(error.what()));
        }
    };
    const auto finish = [&](std::size_t index, const BatchItem& item) {
        const Trace& trace = item.searches.front().trace();
        const Hypothesis winner = trace.winner();
        if (json) {
            const Translated translated{&item.sentence, &winner};
            QJsonObject object = toJson(review(model, {&translated, 1}, ReviewDepth::Thorough).front());
            object["hypotheses"] = hypothesesJson(trace, model);
            printJson(object);
        } else {
            print(QString(filled[index] - printed, '\n') + model.text(winner.tokens) + '\n');
            printed = filled[index] + 1;
        }
    };
    decodeBatched(filled.size(), batch, start, finish, terminalProgress());
    if (!json)
        print(QString(lines.size() - printed, '\n'));
}

/// Prints a text's translation as it is made, and says on standard error what was mended and what is still doubtful.
void translateDocument(const QString& text, const CommandLine& line, int batch) {
    const Engine engine = line.openEngine();
    const Translator translator{engine, line.attention(engine.settings), line.searchOptions(engine.settings), batch,
                                line.has("json")};
    const Layout layout =
        findLayout(text, {engine.model->info().from, line.has("keep-lines") ? LineBreaks::Keep : LineBreaks::Auto});
    qsizetype lineNumber = 1;
    qsizetype mends = 0;
    QStringList doubts;
    const auto deliver = [&](int index, const Translation& translation) {
        const Segment& segment = layout.segments[index];
        const Segment* previous = index > 0 ? &segment - 1 : nullptr;
        const int counted = previous != nullptr ? previous->span.start : 0;
        lineNumber += QStringView(text).sliced(counted, segment.span.start - counted).count(u'\n');
        if (translator.detailed) {
            QJsonObject object = toJson(translation);
            object["line"] = lineNumber;
            object["before"] = segment.gap;
            printJson(object);
            return;
        }
        const Review& whole = translation.review;
        print(gapBefore(segment, previous, writesSpaces(engine.model->info().to)) + whole.target);
        mends += static_cast<qsizetype>(translation.mends.size());
        for (const Finding& finding : whole.findings)
            doubts << QString("Line %1: %2: “%3”")
                          .arg(QString::number(lineNumber), titleOf(finding.kind), whole.textOf(finding).left(80));
    };
    translateLayout(translator, layout, deliver, terminalProgress());
    if (translator.detailed)
        return;
    print(layout.tail + (text.isEmpty() || text.endsWith('\n') ? "" : "\n"));

    constexpr int listed = 10;
    for (const QString& doubt : doubts.mid(0, listed))
        printNote(doubt);
    if (mends > 0 || doubts.size() > listed)
        printNote(QString("Places mended: %1. Still doubtful: %2. --json shows each.").arg(mends).arg(doubts.size()));
}

void runTranslate(const QStringList& arguments) {
    CommandLine line(arguments, "Translates a text file, or standard input, to standard output.");
    line.addPositional("FILE", "The text; standard input if left out.");
    line.addFlag("raw", "The bare search: one line is one segment, with no splitting, protecting or repair.");
    line.addFlag("json", "Print one JSON object for each segment, with its hypotheses, words and findings.");
    line.addFlag("keep-lines", "Never join lines, even if they look like hard-wrapped prose.");
    line.addValue("encoding", "NAME", "The encoding of a file without a byte order mark.", "UTF-8");
    line.addValue("batch", "N", "Most sentences decoded at once; 0 chooses by the beam size.", "0");
    line.addModelOptions();
    line.addSearchOptions();
    line.parse();
    const int batch = line.integer("batch", 0, 1024);
    const QString path = line.positionals().value(0, "-");
    if (line.has("raw"))
        translateRaw(readLines(path, line.value("encoding"), kMaxSplitCharacters), line, batch);
    else
        translateDocument(readText(path, line.value("encoding")), line, batch);
}

const Command translateCommand("translate", "Translate a text file or standard input.", runTranslate);

} // namespace
} // namespace beamscope
