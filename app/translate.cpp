#include "command_line.h"
#include "commands.h"
#include "terminal.h"
#include "translation_run.h"

#include "core/analysis/checks.h"
#include "core/common/files.h"
#include "core/formats/format.h"
#include "core/text/lines.h"
#include "core/text/text_file.h"
#include "core/text/text_stream.h"
#include "core/translation/batch.h"
#include "core/translation/text_translation.h"
#include "core/wording/review_json.h"

#include <QFileInfo>

namespace beamscope {
namespace {

/// The bare search: one line is one segment. `linesBefore` have been translated already.
void translateBare(const Engine& engine, const QStringList& lines, qsizetype linesBefore, const QString& lineEnd,
                   const CommandLine& line, int batch) {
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
            throw Error(QString("Line %1: %2 Without --raw, long lines are split.")
                            .arg(linesBefore + filled[index] + 1)
                            .arg(error.what()));
        }
    };
    const auto finish = [&](std::size_t index, const BatchItem& item) {
        const Trace& trace = item.searches.front().trace();
        const Hypothesis winner = trace.winner();
        if (json) {
            const Translated translated{&item.sentence, &winner};
            QJsonObject object = toJson(review(engine.checker(), {&translated, 1}, ReviewDepth::Thorough).front());
            object["hypotheses"] = hypothesesJson(trace, model);
            printJson(object);
        } else {
            print(lineEnd.repeated(filled[index] - printed) + model.text(winner.tokens) + lineEnd);
            printed = filled[index] + 1;
        }
    };
    decodeBatched(filled.size(), batch, start, finish, terminalProgress());
    if (!json)
        print(lineEnd.repeated(lines.size() - printed));
}

void translateRaw(TextStream& input, const CommandLine& line, int batch) {
    const auto next = [&input] {
        return input.next([](const QString& lines) { return lines.size(); }, kMaxSplitCharacters);
    };
    std::optional<QString> text = next();
    const Engine engine = line.openEngine(text.value_or(""));
    for (qsizetype done = 0; text; text = next()) {
        const QStringList lines = splitLines(cleanText(*text), {}, kMaxTextBytes);
        translateBare(engine, lines, std::exchange(done, done + lines.size()), text->contains("\r\n") ? "\r\n" : "\n",
                      line, batch);
    }
}

/// Prints the translation of each paragraph as soon as that has arrived.
void translateStream(TextStream& input, const CommandLine& line) {
    LayoutOptions options{.breaks = line.has("keep-lines") ? LineBreaks::Keep : LineBreaks::Auto};
    const auto next = [&] {
        return input.next([&](const QString& lines) { return settledLength(lines, options); }, kMaxTextBytes);
    };
    std::optional<QString> text = next();
    Translator translator = openTranslator(line, text.value_or(""));
    options.language = translator.engine.from();
    Summary summary;
    QString before; // since the last segment
    for (qsizetype lineNumber = 1; text; text = next()) {
        const Layout layout = findLayout(*text, options);
        int counted = 0;
        const auto deliver = [&](int index, const Translation& translation, const QString& written) {
            const Segment& segment = layout.segments[index];
            lineNumber += lineEndsIn(Span{std::exchange(counted, segment.span.start), segment.span.start}.of(*text));
            translator.context.add(translation.source(), translation.text(), translator.contextSize());
            if (translator.detailed) {
                printSegment(translation, lineNumber, std::exchange(before, {}) + segment.gap);
            } else {
                print(written);
                summary.add(translation, QString("Line %1").arg(lineNumber));
            }
        };
        translateText(translator, layout, deliver, terminalProgress());
        lineNumber += lineEndsIn(QStringView(*text).sliced(counted));
        if (translator.detailed)
            before += layout.tail;
        else
            print(layout.tail + (isLineEnd(text->back()) ? "" : text->contains("\r\n") ? "\r\n" : "\n"));
        summary.printFindings();
    }
    summary.printCounts();
}

std::unique_ptr<CommandLine> translateLine(const QStringList& arguments) {
    auto line = std::make_unique<CommandLine>(arguments, "Translates documents, or text from standard input.");
    QStringList names;
    std::ranges::transform(formats(), std::back_inserter(names), &Format::name);
    line->addPositional("FILE...", "What to translate; standard input if left out.");
    line->addValue("output", "PATH", "The file to write, or the folder for several; standard output if left out.");
    line->addValue("format", "NAME", "In place of what the suffix says: " + names.join(", ") + '.');
    line->suggest("format", [names] { return names; });
    line->addValue("columns", "A,B", "The columns of a table to translate, by heading or number.");
    line->addValue("glossary", "FILE", "Terms to use, in TBX, CSV or TSV. May be repeated.");
    line->addValue("memory", "FILE", "Translations to reuse, in TMX, PO or XLIFF. May be repeated.");
    line->addFlag("no-saved", "Leave out the glossary and the memory that the window keeps.");
    line->addFlag("raw", "The bare search: one line is one segment, with no splitting, protecting or repair.");
    line->addFlag("json", "Print one JSON object for each segment, with its hypotheses, words and findings.");
    line->addFlag("keep-lines", "Never join lines, even if they look like hard-wrapped prose.");
    line->addValue("encoding", "NAME", "The encoding of a file without a byte order mark.", "UTF-8");
    line->addValue("batch", "N", "Most sentences decoded at once; 0 chooses by the beam size.", "0");
    line->addModelOptions();
    line->addSearchOptions();
    line->parse();
    line->needReader(!line->has("raw") || line->has("json"));
    return line;
}

/// Only the start of a regular file is looked at, since what is read from a pipe is gone.
bool isPlainText(const QString& path, const QString& format) {
    QFile file(path);
    const bool regular = path != "-" && QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly);
    return formatOf({nameOfFile(path), regular ? file.read(4096) : QByteArray(), {format}}).name == "text";
}

void runTranslate(const QStringList& arguments) {
    const std::unique_ptr<CommandLine> line = translateLine(arguments);
    const int batch = line->integer("batch", 0, 1024);
    const QString path = line->positionals().value(0, "-");
    const bool several = line->positionals().size() > 1;
    if (line->has("raw")) {
        for (const char* flag : {"output", "format", "columns", "glossary", "memory"})
            if (line->has(flag) || several)
                throw UsageError(several ? "--raw takes one file."
                                         : QString("--raw cannot be used with --%1.").arg(flag));
        TextStream input(path, line->value("encoding"));
        translateRaw(input, *line, batch);
    } else if (several || line->has("output") || line->has("columns") || !isPlainText(path, line->value("format"))) {
        translateFiles(*line, [&arguments](const QStringList& flags) {
            return translateLine(arguments.first(1) + flags + arguments.sliced(1));
        });
    } else {
        TextStream input(path, line->value("encoding"));
        translateStream(input, *line);
    }
}

const Command translateCommand("translate", "Translate documents or standard input", runTranslate);

} // namespace
} // namespace beamscope
