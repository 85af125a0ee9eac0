#include "core/analysis/winner_groups.h"

#include "core/model/alignment.h"
#include "core/text/words.h"

#include <algorithm>

namespace beamscope {
namespace {

constexpr double kLeastExpected = 0.6; ///< a word that no winner covers this much needs no translation
constexpr double kLeftOutShare = 0.45; ///< of what the best winner gives a word
constexpr double kLongerShare = 1.15;

/// What the best winner gives each word, up to 1. Winners at the highest α pad their output until every word has
/// attention, so they set no standard.
std::vector<double> expectedCoverage(const WinnerMap& map, const std::vector<std::vector<double>>& coverages) {
    std::vector<double> expected = coverages.front();
    for (std::size_t cell = 0; cell < map.cells.size(); ++cell)
        if (const int winner = map.cells[cell]; winner >= 0 && 2 * (cell % map.alphas.size()) < map.alphas.size())
            std::ranges::transform(expected, coverages[winner], expected.begin(), std::ranges::max);
    for (double& coverage : expected)
        coverage = std::min(1.0, coverage);
    return expected;
}

/// Runs of neglected words. One short word alone is a matter of wording, such as an article that is fused or not.
std::vector<Span> neglectedRuns(const std::vector<double>& coverage, const std::vector<double>& expected,
                                const SplitText& source) {
    constexpr int kLeastBytes = 6; // in UTF-8, which weighs a Chinese character as three letters
    std::vector<Span> runs;
    bool open = false;
    for (int word = 0; word < coverage.size(); ++word) {
        if (expected[word] < kLeastExpected || !hasLetterOrDigit(source.wordText(word)))
            continue;
        const bool neglected = coverage[word] < kLeftOutShare * expected[word];
        if (std::exchange(open, neglected) && neglected)
            runs.back().end = source.words[word].span.end;
        else if (neglected)
            runs.push_back(source.words[word].span);
    }
    std::erase_if(runs, [&source](Span run) { return run.of(source.text).toUtf8().size() < kLeastBytes; });
    return runs;
}

/// Whether they share at least half of what either has.
bool muchTheSame(const std::vector<Span>& a, const std::vector<Span>& b) {
    int shared = 0;
    int both = 0;
    for (const Span one : a)
        for (const Span other : b)
            shared += std::max(0, std::min(one.end, other.end) - std::max(one.start, other.start));
    for (const auto* runs : {&a, &b})
        for (const Span run : *runs)
            both += run.length();
    return 2 * shared >= both - shared;
}

} // namespace

std::vector<WinnerGroup> groupWinners(const WinnerMap& map, const SplitText& source, const AttentionChoice& attention) {
    if (map.winners.empty())
        return {};
    std::vector<std::vector<double>> coverages;
    for (const std::vector<double>& units : map.coverages)
        coverages.push_back(sumByWord(units, source, attention));
    const std::vector<double> expected = expectedCoverage(map, coverages);
    std::vector<std::vector<Span>> leftOut;
    std::size_t usual = kMaxOutputTokens; // the length of the whole winner that has most cells
    std::ptrdiff_t mostCells = -1;
    for (int winner = 0; winner < coverages.size(); ++winner) {
        const std::ptrdiff_t cells = std::ranges::count(map.cells, winner);
        if (leftOut.emplace_back(neglectedRuns(coverages[winner], expected, source)).empty() && cells > mostCells) {
            usual = map.winners[winner].size();
            mostCells = cells;
        }
    }

    std::vector<WinnerGroup> groups;
    for (int winner = 0; winner < coverages.size(); ++winner) {
        const bool longer = std::ssize(map.winners[winner]) > kLongerShare * static_cast<double>(usual) + 1;
        const std::vector<Span> runs = longer ? std::vector<Span>() : leftOut[winner];
        auto group = std::ranges::find_if(
            groups, [&](const WinnerGroup& each) { return each.longer == longer && muchTheSame(each.leftOut, runs); });
        if (group == groups.end())
            group = groups.insert(group, {runs, longer});
        group->winners.push_back(winner);
    }
    return groups;
}

} // namespace beamscope
