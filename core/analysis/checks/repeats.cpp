#include "core/analysis/checks/list.h"
#include "core/analysis/checks/stretches.h"
#include "core/text/language.h"

#include <QJsonArray>

#include <algorithm>

namespace beamscope {
namespace {

constexpr int kLongestPeriod = 40;

/// A word or a character, ready to be compared.
struct Unit {
    std::size_t key;
    Span span;
    int word; ///< among the review's words, punctuation included
};

std::vector<Unit> wordUnits(const QString& text, std::span<const RiskedWord> words) {
    std::vector<Unit> units;
    for (const RiskedWord& word : words)
        units.push_back({qHash(word.span.of(text).toCaseFolded()), word.span, word.index});
    return units;
}

std::vector<Unit> characterUnits(const QString& text) {
    std::vector<Unit> units;
    for (int i = 0; i < text.size(); ++i)
        if (!text[i].isSpace())
            units.push_back({text[i].unicode(), {i, i + 1}, 0});
    return units;
}

/// The same `period` units, `copies` times in a row.
struct Run {
    int first = 0;
    int period = 0;
    int copies = 1;
    int end() const { return first + period * copies; }
};

int matching(const std::vector<Unit>& units, int a, int b) {
    int count = 0;
    while (b + count < units.size() && units[a + count].key == units[b + count].key)
        ++count;
    return count;
}

std::vector<Run> runsIn(const std::vector<Unit>& units, int longestPeriod) {
    std::vector<Run> runs;
    for (int first = 0; first < units.size();) {
        Run best{first, 1};
        for (int period = 1; period <= longestPeriod && first + 2 * period <= units.size(); ++period)
            if (const Run run{first, period, 1 + matching(units, first, first + period) / period};
                run.copies > 1 && run.end() > best.end())
                best = run;
        if (best.copies > 1)
            runs.push_back(best);
        first = best.end();
    }
    return runs;
}

Finding repeatFinding(const QString& text, const std::vector<Unit>& units, const Run& run, double confidence) {
    const QString once = Span{units[run.first].span.start, units[run.first + run.period - 1].span.end}.of(text);
    const bool loop = run.copies > 2;
    return {loop ? FindingKind::Loop : FindingKind::Repetition,
            false,
            {units[run.first + run.period].span.start, units[run.end() - 1].span.end},
            loop ? Cause{"many-times", {once, QString::number(run.copies)}} : Cause{"twice", {once}},
            confidence};
}

/// Whether a run is a word that grammar doubles: "had had", "die, die", "Essen essen". Where a language has no list of
/// them, any short word may be one.
bool isGrammar(const QString& text, const QString& language, const std::vector<Unit>& units, const Run& run) {
    if (run.period > 1 || run.copies > 2)
        return false;
    const Unit& first = units[run.first];
    const Unit& second = units[run.first + 1];
    const QString word = second.span.of(text);
    if (second.word != first.word + 1 || (run.first > 0 && word != first.span.of(text)))
        return true;
    const QJsonValue doubles = languageData(language, "grammar")["doubles"];
    return doubles.isArray() ? doubles.toArray().contains(word.toLower()) : word.size() <= 4;
}

std::vector<Finding> repeatedWords(const Evidence& evidence, const std::vector<Unit>& source,
                                   const std::vector<Unit>& target) {
    const Review& review = evidence.review;
    int sourceCopies = 1;
    int phraseCopies = 1; // a doubled word in the source excuses no doubled phrase
    for (const Run& run : runsIn(source, kLongestPeriod)) {
        sourceCopies = std::max(sourceCopies, run.copies);
        if (run.period > 1 || run.copies > 2 || run.end() - run.first == source.size())
            phraseCopies = std::max(phraseCopies, run.copies);
    }
    std::vector<Finding> findings;
    for (const Run& run : runsIn(target, kLongestPeriod)) {
        const int asked = run.period > 1 ? phraseCopies : sourceCopies;
        // A single word has no grammar to double.
        const bool excused = source.size() > 1 && isGrammar(review.target, evidence.languages.to, target, run);
        if (run.copies > (asked > 1 ? asked + 1 : 1) && !excused)
            findings.push_back(repeatFinding(review.target, target, run, run.end() - run.first > 3 ? 0.98 : 0.9));
    }
    return findings;
}

/// Loops within a word, or of punctuation.
std::vector<Finding> repeatedCharacters(const Review& review) {
    constexpr int longestPeriod = 16;
    int allowed = 5;
    for (const Run& run : runsIn(characterUnits(review.source), longestPeriod))
        allowed = std::max(allowed, 2 * run.copies); // "…" may become "..."
    const std::vector<Unit> units = characterUnits(review.target);
    std::vector<Finding> findings;
    for (const Run& run : runsIn(units, longestPeriod))
        if (const bool zeros = units[run.first].key == '0' && run.copies <= 15; run.copies > allowed && !zeros)
            findings.push_back(repeatFinding(review.target, units, run, 0.95));
    return findings;
}

/// Phrases that come back later in the sentence, while the source words behind them do not.
std::vector<Finding> echoes(const Review& review, const std::vector<Unit>& source, const std::vector<Unit>& target) {
    constexpr int shortest = 3;
    const auto drawOnOneWord = [&](const Unit& first, const Unit& second) {
        const Span origin = review.targetWords[second.word].source;
        return second.span.length() > 3 && origin == review.targetWords[first.word].source &&
               std::ranges::count(source, qHash(origin.of(review.source).toCaseFolded()), &Unit::key) == 1;
    };
    std::vector<Finding> findings;
    for (int second = shortest; second < target.size(); ++second) {
        for (int first = 0; first + shortest <= second; ++first) {
            const int length = std::min(matching(target, first, second), second - first);
            if (length < shortest)
                continue;
            int once = 0;
            for (int i = 0; i < length; ++i)
                once += drawOnOneWord(target[first + i], target[second + i]) ? 1 : 0;
            const Span span{target[second].span.start, target[second + length - 1].span.end};
            if (once >= 2)
                findings.push_back(
                    {FindingKind::Repetition, false, span, {"echo", {span.of(review.target)}}, once >= 4 ? 0.9 : 0.65});
            second += length - 1;
            break;
        }
    }
    return findings;
}

} // namespace

Found findRepeats(const Evidence& evidence) {
    const Review& review = evidence.review;
    const std::vector<Unit> source = wordUnits(review.source, lexicalSourceWords(review));
    const std::vector<Unit> target = wordUnits(review.target, lexicalTargetWords(review));
    std::vector<Finding> findings = repeatedWords(evidence, source, target);
    const auto addNew = [&findings](const std::vector<Finding>& more) {
        for (const Finding& finding : more)
            if (std::ranges::none_of(findings, [&](const Finding& other) { return other.span.overlaps(finding.span); }))
                findings.push_back(finding);
    };
    addNew(repeatedCharacters(review));
    if (evidence.hasRisks())
        addNew(echoes(review, source, target));
    return findings;
}

} // namespace beamscope
