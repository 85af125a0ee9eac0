#include "command_line.h"
#include "commands.h"
#include "core/search/decoding.h"
#include "core/text/text_file.h"
#include "explain_report.h"
#include "terminal.h"

#include <QProcess>
#include <QRegularExpression>

namespace beamscope {
namespace {

void parseExplain(CommandLine& line) {
    line.addPositional("SENTENCE", "The sentence to translate. Without it, it is read from standard input.");
    line.addValue("mine", "TEXT", "Say why the search did not choose this translation.");
    line.addValue("between", "A,B", "Say why hypothesis A beats hypothesis B.", "1,2");
    line.addFlag("map", "Show which translation wins at each alpha and beta.");
    line.addValue("versus", "FLAGS", "Compare with the same command plus these flags, such as \"--scoring base\".");
    line.addValue("prefix", "TEXT", "Force the translation to begin with this.");
    line.addValue("ban", "WORD", "Forbid a word or phrase. May be given several times.");
    line.addFlag("no-repeats", "Forbid any run of four tokens to come twice.");
    line.addValue("next", "N", "List the N likeliest words after the prefix.");
    line.addFlag("no-repair", "Do not look for repairs of the findings.");
    line.addFlag("json", "Print one JSON object.");
    line.addModelOptions();
    line.addSearchOptions();
    line.parse();
}

/// One search of the sentence, as a command line asks for it, with its winner reviewed.
struct ExplainedSearch {
    /// `first` lends its model and its tree, where they are the ones asked for.
    ExplainedSearch(const CommandLine& line, const QString& source, const ExplainedSearch* first = nullptr)
        : modelOptions(line.modelOptions()) {
        const bool sameModel =
            first != nullptr && first->engine.name == line.modelName() && first->modelOptions == modelOptions;
        engine = sameModel ? first->engine : line.openEngine();
        const AttentionChoice attention = line.attention(engine.settings);
        sentence =
            sameModel && first->sentence.attention == attention ? first->sentence : model().prepare(source, attention);
        if (sentence.source.pieces.empty())
            throw UsageError("The sentence holds nothing that this model can read.");
        steering = {typedTokens(model(), line.value("prefix")), line.values("ban"), line.has("no-repeats")};
        trace = search(sentence.tree, line.searchOptions(engine.settings), constraintsFor(model(), sentence, steering));
        review = reviewOf(trace.winner());
    }

    const Model& model() const { return *engine.model; }
    Review reviewOf(const Hypothesis& hypothesis) const {
        const Translated translated{&sentence, &hypothesis};
        return beamscope::review(engine.checker(), {&translated, 1}, ReviewDepth::Thorough).front();
    }

    ModelOptions modelOptions;
    Engine engine;
    Sentence sentence;
    Steering steering;
    Trace trace;
    Review review;
};

QString sentenceToExplain(const CommandLine& line) {
    QString source =
        (line.positionals().isEmpty() ? readText("-") : cleanText(line.positionals().front())).simplified();
    if (source.isEmpty())
        throw UsageError("There is no sentence to explain.");
    return source;
}

std::pair<int, int> ranksToExplain(const CommandLine& line) {
    const auto match = QRegularExpression(R"(\A([1-9]\d{0,3}),([1-9]\d{0,3})\z)").match(line.value("between"));
    if (!match.hasMatch() || match.captured(1) == match.captured(2))
        throw UsageError(
            QString("--between takes two different ranks, such as 1,3, not \"%1\".").arg(line.value("between")));
    return {match.captured(1).toInt(), match.captured(2).toInt()};
}

WinnerMap wholeMap(const ExplainedSearch& run, const Progress& progress) {
    WinnerMapper mapper(run.sentence.tree, run.trace.options, constraintsFor(run.model(), run.sentence, run.steering));
    const std::vector<int>& cells = mapper.map().cells;
    while (mapper.work())
        progress.report("Mapping", std::ssize(cells) - std::ranges::count(cells, WinnerMap::kPending),
                        std::ssize(cells));
    return mapper.map();
}

void runExplain(const QStringList& arguments) {
    const QString description = "Says what went wrong in one sentence's translation, why, and what mends it.";
    CommandLine line(arguments, description);
    parseExplain(line);
    // Of a flag that is given twice, the last counts.
    CommandLine otherLine(arguments + QProcess::splitCommand(line.value("versus")), description);
    parseExplain(otherLine);
    const auto [rankA, rankB] = ranksToExplain(line);
    const int next = line.has("next") ? line.integer("next", 1, 100) : 0;
    const QString source = sentenceToExplain(line);

    const ExplainedSearch run(line, source);
    const Model& model = run.model();
    const Progress progress = terminalProgress();
    ExplainReport report(model, run.sentence, run.trace, run.review);

    std::vector<std::vector<Repair>> repairs;
    if (!line.has("no-repair"))
        for (const Finding& finding : run.review.findings)
            repairs.push_back(
                findRepairs(run.engine, {&run.sentence, &run.trace, &run.review, finding, run.steering}, progress));
    report.addFindings(repairs);

    const std::vector<Hypothesis> beam = run.trace.hypotheses(run.trace.lastStep());
    const bool ranksExist = std::max(rankA, rankB) <= beam.size();
    if (!ranksExist && line.has("between"))
        throw UsageError(QString("--between names a rank past the last one, which is %1.").arg(beam.size()));
    if (ranksExist && (line.has("between") || !(line.has("mine") || line.has("versus"))))
        report.addMargin(rankA, rankB,
                         marginBetween(beam[rankA - 1], beam[rankB - 1], run.trace.options.scoring.final,
                                       run.trace.options, run.sentence.source, run.sentence.attention));
    if (line.has("mine")) {
        const WhyNot answer = whyNot(model, run.sentence, run.trace, line.value("mine"), run.steering, progress);
        report.addWhyNot(answer, run.reviewOf(answer.mine), run.engine.name);
    }
    if (next > 0)
        report.addNextWords(nextWords(model, *run.sentence.tree, run.steering.prefix, next));
    if (line.has("map"))
        report.addMap(wholeMap(run, progress));
    if (line.has("versus")) {
        const ExplainedSearch other(otherLine, source, &run);
        report.addComparison(other.model(), other.trace, other.review);
    }
    line.has("json") ? printJson(report.json()) : print(report.text());
}

const Command explainCommand("explain", "Say why one sentence came out as it did, and what mends it", runExplain);

} // namespace
} // namespace beamscope
