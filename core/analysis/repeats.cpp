#include "core/analysis/repeats.h"

#include "core/text/words.h"

#include <algorithm>

namespace beamscope {
namespace {

constexpr int kLongestPeriod = 40;

/// A word or a piece, ready to be compared.
struct Unit {
    QString key;
    Span span;
    int word;
};

std::vector<Unit> lexicalWords(const SplitText& text) {
    std::vector<Unit> units;
    for (int word = 0; word < text.words.size(); ++word)
        if (const QString spelling = text.wordText(word); hasLetterOrDigit(spelling))
            units.push_back({spelling.toCaseFolded(), text.words[word].span, word});
    return units;
}

std::vector<Unit> spelledPieces(const SplitText& text) {
    std::vector<Unit> units;
    for (const Piece& piece : text.pieces)
        if (piece.span.length() > 0)
            units.push_back({piece.span.of(text.text), piece.span, piece.word});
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

std::vector<Run> runsIn(const std::vector<Unit>& units) {
    std::vector<Run> runs;
    for (int first = 0; first < units.size();) {
        Run best{first, 1};
        for (int period = 1; period <= kLongestPeriod && first + 2 * period <= units.size(); ++period)
            if (const Run run{first, period, 1 + matching(units, first, first + period) / period};
                run.copies > 1 && run.end() > best.end())
                best = run;
        if (best.copies > 1)
            runs.push_back(best);
        first = best.end();
    }
    return runs;
}

/// The most copies in any run of the source that the translated units draw on.
int copiesInSource(const Aligned& aligned, const std::vector<Unit>& source, std::span<const Unit> translated) {
    int copies = 1;
    for (const Run& run : runsIn(source)) {
        double drawn = 0;
        for (int word = source[run.first].word; word <= source[run.end() - 1].word; ++word)
            for (const Unit& unit : translated)
                drawn += aligned.words.at(word, unit.word);
        if (drawn > 0.05 * static_cast<double>(translated.size()))
            copies = std::max(copies, run.copies);
    }
    return copies;
}

Finding repeatFinding(const Aligned& aligned, const std::vector<Unit>& units, const Run& run, double confidence) {
    const QString text =
        Span{units[run.first].span.start, units[run.first + run.period - 1].span.end}.of(aligned.target.text);
    const bool loop = run.copies > 2;
    return {loop ? FindingKind::Loop : FindingKind::Repetition,
            false,
            {units[run.first + run.period].span.start, units[run.end() - 1].span.end},
            {loop ? "many-times" : "twice", {text, QString::number(run.copies)}},
            confidence};
}

/// Phrases that come back later in the sentence, while the source words behind them do not.
void addEchoes(const Aligned& aligned, const std::vector<Unit>& source, const std::vector<Unit>& target,
               std::vector<Finding>& findings) {
    constexpr int shortest = 3;
    for (int second = shortest; second < target.size() && !source.empty(); ++second) {
        for (int first = 0; first + shortest <= second; ++first) {
            const int length = std::min(matching(target, first, second), second - first);
            if (length < shortest)
                continue;
            int once = 0; // words whose counterpart stands once in the source
            for (int i = 0; i < length; ++i) {
                const int word = aligned.words.sourceOf(target[second + i].word);
                const QString key = aligned.source.wordText(word).toCaseFolded();
                once += word == aligned.words.sourceOf(target[first + i].word) && target[second + i].key.size() > 3 &&
                        std::ranges::count(source, key, &Unit::key) == 1;
            }
            const Span span{target[second].span.start, target[second + length - 1].span.end};
            if (once >= 2 && std::ranges::none_of(findings, [span](const Finding& f) { return f.span.overlaps(span); }))
                findings.push_back({FindingKind::Repetition,
                                    false,
                                    span,
                                    {"echo", {span.of(aligned.target.text)}},
                                    once >= 4 ? 0.9 : 0.65});
            second += length - 1;
            break;
        }
    }
}

} // namespace

std::vector<Finding> findRepeats(const Aligned& aligned, const Hypothesis& hypothesis) {
    std::vector<Finding> findings;
    const std::vector<Unit> source = lexicalWords(aligned.source);
    const std::vector<Unit> target = lexicalWords(aligned.target);
    for (const Run& run : runsIn(target)) {
        const int allowed =
            copiesInSource(aligned, source, std::span(target).subspan(run.first, run.end() - run.first));
        if (run.copies <= (allowed > 1 ? allowed + 1 : 1))
            continue;
        if (run.period > 1 || run.copies > 2) {
            findings.push_back(repeatFinding(aligned, target, run, run.end() - run.first > 4 ? 0.98 : 0.9));
            continue;
        }
        // Grammar doubles short words ("die die", "had had"), often across a comma. The model knows where.
        const Unit& again = target[run.first + 1];
        const bool adjoining = again.word == target[run.first].word + 1;
        const double logProb = hypothesis.tokenLogProbs[aligned.target.words[again.word].firstPiece];
        if (again.key.size() > 4 ? adjoining || logProb > -1 : adjoining && logProb < -5)
            findings.push_back(repeatFinding(aligned, target, run, adjoining ? 0.8 : 0.6));
    }

    // Loops within a word, or of punctuation.
    const std::vector<Unit> pieces = spelledPieces(aligned.target);
    for (const Run& run : runsIn(pieces)) {
        const Finding loop = repeatFinding(aligned, pieces, run, 0.95);
        const auto overlaps = [&loop](const Finding& other) { return other.span.overlaps(loop.span); };
        if (run.copies >= 6 && std::ranges::none_of(findings, overlaps) &&
            !aligned.source.text.contains(loop.span.of(aligned.target.text)))
            findings.push_back(loop);
    }
    addEchoes(aligned, source, target, findings);
    return findings;
}

} // namespace beamscope
