#include "core/search/trace.h"

#include <algorithm>
#include <numeric>

namespace beamscope {
namespace {

/// The entries that added each token of a hypothesis, first to last.
std::vector<const Entry*> history(const Trace& trace, int step, int slot) {
    std::vector<const Entry*> entries(trace.steps[step]->beam[slot].length);
    for (; step >= 0; --step) {
        const Entry& entry = trace.steps[step]->beam[slot];
        entries[entry.length - 1] = &entry;
        slot = entry.parent;
    }
    return entries;
}

} // namespace

Terms Trace::termsAt(int step) const {
    return done && step == lastStep() ? options.scoring.final : options.scoring.step;
}

std::vector<int> Trace::ranking(int step) const {
    const std::vector<Entry>& beam = steps[step]->beam;
    std::vector<int> slots(beam.size());
    std::iota(slots.begin(), slots.end(), 0);
    if (!done || step != lastStep())
        return slots;

    struct Ranked {
        int slot;
        double score;
        double logProb;
    };
    const auto ranked = [&](int slot) {
        const Measures& measures = beam[slot].measures;
        return Ranked{slot, scoreOf(measures, options.scoring.final, options).total(), measures.logProb};
    };
    std::ranges::sort(slots, [&](int a, int b) {
        if (beam[a].finished != beam[b].finished)
            return beam[a].finished;
        return ranksBefore(ranked(a), ranked(b), [&](const Ranked& item) { return tokens(step, item.slot); });
    });
    return slots;
}

std::vector<Token> Trace::tokens(int step, int slot) const {
    std::vector<Token> result;
    for (const Entry* entry : history(*this, step, slot))
        result.push_back(entry->token);
    return result;
}

Hypothesis Trace::hypothesis(int step, int slot) const {
    const Entry& last = steps[step]->beam[slot];
    Hypothesis result{.slot = slot,
                      .finished = last.finished,
                      .measures = last.measures,
                      .score = scoreOf(last.measures, termsAt(step), options)};
    double before = 0;
    for (const Entry* entry : history(*this, step, slot)) {
        result.tokens.push_back(entry->token);
        result.tokenLogProbs.push_back(entry->measures.logProb - before);
        result.foci.push_back(entry->focus);
        before = entry->measures.logProb;
    }
    return result;
}

std::vector<Hypothesis> Trace::hypotheses(int step) const {
    std::vector<Hypothesis> result;
    for (const int slot : ranking(step))
        result.push_back(hypothesis(step, slot));
    return result;
}

Hypothesis Trace::winner() const {
    return hypothesis(lastStep(), ranking(lastStep()).front());
}

Trace reranked(Trace trace, const SearchOptions& options) {
    if (options.scoring.final.cs && options.beta != trace.options.beta) {
        auto last = std::make_shared<Step>(*trace.steps.back());
        for (Entry& entry : last->beam)
            entry.measures.coverageScore = entry.focus->score(options.beta);
        trace.steps.back() = last;
    }
    trace.options = options;
    return trace;
}

} // namespace beamscope
