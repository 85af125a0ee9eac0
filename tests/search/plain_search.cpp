#include "plain_search.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <sstream>

namespace beamscope::test {
namespace {

double plainScore(const PlainHypothesis& hypothesis, Terms terms, const SearchOptions& options) {
    constexpr double least = 1e-10;
    double floored = 0;
    double capped = 0;
    for (const double coverage : hypothesis.coverage) {
        floored += std::log(std::max({coverage, options.beta, least}));
        capped += std::log(std::clamp(coverage, least, 1.0));
    }
    const auto length = static_cast<double>(hypothesis.tokens.size());
    double score = hypothesis.logProb;
    if (terms.ln)
        score /= std::pow((options.lnOffset + length) / (options.lnOffset + 1), options.lnWeight);
    if (terms.cs)
        score = (1 - options.alpha) * score + options.alpha * floored;
    if (terms.cp)
        score += options.cpWeight * capped;
    return score;
}

void rankPlainly(std::vector<PlainHypothesis>& hypotheses, Terms terms, const SearchOptions& options) {
    for (PlainHypothesis& hypothesis : hypotheses)
        hypothesis.score = plainScore(hypothesis, terms, options);
    std::ranges::sort(hypotheses, [](const PlainHypothesis& a, const PlainHypothesis& b) {
        return std::tie(b.score, b.logProb, a.tokens) < std::tie(a.score, a.logProb, b.tokens);
    });
}

} // namespace

std::vector<PlainHypothesis> plainSearch(const Scripted& model, int sourceLength, const SearchOptions& options) {
    std::vector<PlainHypothesis> beam{{.coverage = std::vector<double>(sourceLength)}};
    const int limit = options.maxLength > 0 ? options.maxLength : 3 * sourceLength + 10;
    for (int step = 0; step < limit && !std::ranges::all_of(beam, &PlainHypothesis::finished); ++step) {
        std::vector<PlainHypothesis> next;
        for (PlainHypothesis& hypothesis : beam) {
            if (hypothesis.finished()) {
                next.push_back(hypothesis);
                continue;
            }
            const Script script = model(hypothesis.tokens);
            for (int piece = 0; piece < sourceLength; ++piece)
                hypothesis.coverage[piece] += script.attention[piece];
            for (const Candidate candidate : script.next) {
                PlainHypothesis& longer = next.emplace_back(hypothesis);
                longer.tokens.push_back(candidate.token);
                longer.logProb += candidate.logProb;
            }
        }
        rankPlainly(next, options.scoring.step, options);
        next.resize(std::min<std::size_t>(next.size(), options.beam));
        beam = std::move(next);
    }
    rankPlainly(beam, options.scoring.final, options);
    std::stable_partition(beam.begin(), beam.end(), std::mem_fn(&PlainHypothesis::finished));
    return beam;
}

Scripted coarseScript(unsigned seed, int sourceLength, int vocabulary) {
    return [=](const std::vector<Token>& prefix) {
        std::seed_seq mixed{std::accumulate(prefix.begin(), prefix.end(), seed,
                                            [](unsigned hash, Token token) { return hash * 8191U + token; })};
        std::minstd_rand random(mixed);
        Script script{.attention = std::vector<float>(sourceLength)};
        for (int half = 0; half < 2; ++half)
            script.attention[random() % sourceLength] += 0.5F;
        for (Token token = 0; token < vocabulary; ++token)
            script.next.push_back({token, -0.5F * static_cast<float>(1 + random() % 6)});
        return script;
    };
}

SearchOptions randomOptions(std::mt19937& random, int largestBeam) {
    const auto upTo = [&random](double most) {
        return most * std::clamp(static_cast<double>(random() % 15) - 2, 0.0, 10.0) / 10;
    };
    return {.scoring = kScorings[random() % kScorings.size()],
            .beam = 1 + static_cast<int>(random() % (random() % 2 == 0 ? 4 : largestBeam)),
            .alpha = upTo(1),
            .beta = upTo(1),
            .lnWeight = upTo(2),
            .lnOffset = upTo(5),
            .cpWeight = upTo(1),
            .maxLength = random() % 3 == 0 ? 1 + static_cast<int>(random() % 8) : 0};
}

QString fingerprint(const Trace& trace) {
    std::ostringstream text;
    text << std::hexfloat << trace.done;
    for (const auto& step : trace.steps) {
        for (const std::vector<Entry>* entries : {&step->beam, &step->losers}) {
            text << '\n';
            for (const Entry& entry : *entries) {
                text << " [" << entry.parent << ' ' << entry.token << ' ' << entry.length << ' ' << entry.score << ' '
                     << entry.measures.logProb << ' ' << entry.measures.coverageScore << ' '
                     << entry.measures.coveragePenalty << ' ' << entry.focus->attention.front() << ']';
            }
        }
    }
    return QString::fromStdString(text.str());
}

} // namespace beamscope::test
