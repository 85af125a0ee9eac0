#include "core/model/network/output_layer.h"

#include "core/common/error.h"
#include "core/model/kernels/rows.h"

#include <cmath>

namespace beamscope {
namespace {

constexpr float kMaskedLogit = -1e30F;

constexpr auto likelier = [](const Candidate& a, const Candidate& b) {
    return a.logProb != b.logProb ? a.logProb > b.logProb : a.token < b.token;
};

void keepLikeliest(std::vector<Candidate>& candidates, int count) {
    if (candidates.size() <= count)
        return;
    std::ranges::nth_element(candidates, candidates.begin() + count, likelier);
    candidates.resize(count);
}

/// The highest logits seen so far, among some more that are weeded out now and then.
struct Shortlist {
    std::vector<Candidate> candidates;
    float threshold = kMaskedLogit / 2;
    float ending = kMaskedLogit; ///< the highest logit of any way to end

    void offer(std::span<const float> logits, Token first, int wanted) {
        for (int i = 0; i < logits.size(); ++i) {
            if (logits[i] <= threshold)
                continue;
            candidates.push_back({first + i, logits[i]});
            if (candidates.size() >= 2 * wanted + 8) {
                keepLikeliest(candidates, wanted);
                threshold = std::ranges::max(candidates, likelier).logProb;
            }
        }
    }
};

/// Those of the tokens, which are in rising order, that lie in first..end.
std::span<const Token> tokensWithin(const std::vector<Token>& tokens, Token first, Token end) {
    return {std::ranges::lower_bound(tokens, first), std::ranges::lower_bound(tokens, end)};
}

/// log Σ exp over a whole row, from each slice's largest logit and its sum relative to that.
float logSumOfSlices(std::span<const float> peaks, std::span<const float> sums) {
    const float peak = rows::largest(peaks);
    double total = 0;
    for (std::size_t slice = 0; slice < peaks.size(); ++slice)
        total += sums[slice] * std::exp(std::max(peaks[slice] - peak, -60.0F));
    return peak + static_cast<float>(std::log(total));
}

} // namespace

OutputLayer::OutputLayer(const StoredMatrix& weight, std::vector<float> bias, Token masked,
                         std::vector<Token> unwritten, const Compute& compute)
    : unwritten_(std::move(unwritten)), pool_(&compute.pool) {
    bias.resize(weight.outputs);
    if (masked != kNoToken && masked < weight.outputs)
        bias[masked] = kMaskedLogit;
    projection_ = Linear(weight, std::move(bias), compute);
}

void OutputLayer::endAlsoAt(Token end, std::vector<Token> endings) {
    end_ = end;
    endings_ = std::move(endings);
    unwritten_.insert(std::ranges::lower_bound(unwritten_, end), end); // it is offered apart
}

void OutputLayer::predict(const Matrix& hidden, std::span<StepQuery> queries) const {
    const int count = hidden.rows();
    const int slices = (vocabulary() + Linear::kSlice - 1) / Linear::kSlice;
    const int parts = std::min(pool_->available(), slices);
    const Linear::Columns project = projection_.columns(hidden);
    const Matrix peaks(count, slices);
    const Matrix sums(count, slices);
    std::vector<std::vector<Shortlist>> shortlists(parts);

    pool_->forEach(parts, [&](int part) {
        const Matrix buffer(count, Linear::kSlice);
        shortlists[part].resize(count);
        for (int slice = slices * part / parts; slice < slices * (part + 1) / parts; ++slice) {
            const Token first = slice * Linear::kSlice;
            const Token end = std::min(first + Linear::kSlice, vocabulary());
            project(first, end, buffer.data(), buffer.width());
            const std::span<const Token> endings = tokensWithin(endings_, first, end);
            const std::span<const Token> unwritten = tokensWithin(unwritten_, first, end);
            for (int row = 0; row < count; ++row) {
                const std::span<float> logits = buffer[row].first(end - first);
                const float peak = peaks[row][slice] = rows::largest(logits);
                sums[row][slice] = rows::sumOfExp(logits, peak);
                for (Candidate& asked : queries[row].asked)
                    if (asked.token >= first && asked.token < end)
                        asked.logProb = logits[asked.token - first];
                Shortlist& shortlist = shortlists[part][row];
                for (const Token token : endings)
                    shortlist.ending = std::max(shortlist.ending, logits[token - first]);
                if (queries[row].wanted > 0 && peak > shortlist.threshold) {
                    for (const Token token : unwritten)
                        logits[token - first] = kMaskedLogit;
                    shortlist.offer(logits, first, queries[row].wanted);
                }
            }
        }
    });

    for (int row = 0; row < count; ++row) {
        StepQuery& query = queries[row];
        const float logSum = logSumOfSlices(peaks[row], sums[row]);
        if (!std::isfinite(logSum))
            throw Error("The model's output is not a number. Its weights may be damaged.");
        std::vector<Candidate> best;
        Candidate ending{end_, kMaskedLogit};
        for (const std::vector<Shortlist>& part : shortlists) {
            best.insert(best.end(), part[row].candidates.begin(), part[row].candidates.end());
            ending.logProb = std::max(ending.logProb, part[row].ending);
        }
        if (end_ != kNoToken)
            best.push_back(ending);
        std::ranges::replace_if(
            query.asked, [this](const Candidate& one) { return one.token == end_; }, ending);
        keepLikeliest(best, query.wanted);
        std::ranges::sort(best, likelier);
        query.best.assign(best.begin(), best.end());
        for (auto* candidates : {&query.best, &query.asked})
            for (Candidate& candidate : *candidates)
                candidate.logProb -= logSum;
    }
}

} // namespace beamscope
