#include "command_line.h"
#include "commands.h"
#include "terminal.h"

#include "core/analysis/checks.h"
#include "core/text/lines.h"
#include "core/text/text_file.h"
#include "core/text/text_stream.h"
#include "core/translation/batch.h"
#include "core/translation/text_translation.h"
#include "core/wording/findings.h"
#include "core/wording/review_json.h"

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
            QJsonObject object = toJson(review(model, {&translated, 1}, ReviewDepth::Thorough).front());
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

/// Says on standard error what was mended and what is still doubtful.
class Summary {
public:
    void add(const Translation& translation, qsizetype line) {
        mends_ += std::ssize(translation.mends);
        for (const Finding& finding : translation.review.findings)
            if (findings_++ < kListed)
                listed_ << QString("Line %1: %2: “%3”")
                               .arg(QString::number(line), titleOf(finding.kind),
                                    translation.review.textOf(finding).left(80));
    }
    void printFindings() {
        for (const QString& finding : std::exchange(listed_, {}))
            printNote(finding);
    }
    void printCounts() const {
        if (mends_ > 0 || findings_ > kListed)
            printNote(QString("Places mended: %1. Still doubtful: %2. --json shows each.").arg(mends_).arg(findings_));
    }

private:
    static constexpr int kListed = 10;
    qsizetype mends_ = 0;
    qsizetype findings_ = 0;
    QStringList listed_;
};

qsizetype lineEndsIn(QStringView text) {
    return text.count(u'\n') + text.count(u'\r') - text.count(u"\r\n");
}

/// Prints the translation of each paragraph as soon as that has arrived.
void translateDocument(TextStream& input, const CommandLine& line, int batch) {
    LayoutOptions options{.breaks = line.has("keep-lines") ? LineBreaks::Keep : LineBreaks::Auto};
    const auto next = [&] {
        return input.next([&](const QString& lines) { return settledLength(lines, options); }, kMaxTextBytes);
    };
    std::optional<QString> text = next();
    const Engine engine = line.openRoute(text.value_or(""));
    const Translator translator{engine, line.attention(engine.settings), line.searchOptions(engine.settings), batch,
                                line.has("json")};
    options.language = engine.from();
    Summary summary;
    QString before; // since the last segment
    for (qsizetype lineNumber = 1; text; text = next()) {
        const Layout layout = findLayout(*text, options);
        int counted = 0;
        const auto deliver = [&](int index, const Translation& translation, const QString& written) {
            const Segment& segment = layout.segments[index];
            lineNumber += lineEndsIn(Span{std::exchange(counted, segment.span.start), segment.span.start}.of(*text));
            if (translator.detailed) {
                QJsonObject object = toJson(translation);
                object["line"] = lineNumber;
                object["before"] = std::exchange(before, {}) + segment.gap;
                printJson(object);
            } else {
                print(written);
                summary.add(translation, lineNumber);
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
    TextStream input(line.positionals().value(0, "-"), line.value("encoding"));
    if (line.has("raw"))
        translateRaw(input, line, batch);
    else
        translateDocument(input, line, batch);
}

const Command translateCommand("translate", "Translate a text file or standard input.", runTranslate);

} // namespace
} // namespace beamscope
