#include "core/model/network/stepper.h"

#include "core/model/kernels/rows.h"

#include <numeric>

namespace beamscope {
namespace {

NetworkSource& sourceOf(const StepQuery& query) {
    return *static_cast<NetworkSource*>(query.source);
}

/// Adds to `row`, [pieces of the user's text], the attention that a choice counts as coverage.
void readAttention(const DecoderRow& step, const AttentionChoice& choice, int headsPerLayer, std::span<float> row) {
    if (choice.later && step.query->prefix.empty())
        return; // the decoder's first input is no part of the translation
    const NetworkSource& source = sourceOf(*step.query);
    double total = 0;
    std::vector<float> weights;
    for (const AttentionChoice::Head& head : choice.heads) {
        const int index = head.layer * headsPerLayer + head.head;
        weights.assign(step.attention[index].begin(), step.attention[index].end());
        double factor = head.weight;
        if (choice.valueNorm) {
            rows::multiply(weights, step.source->valueNorms.data(index));
            factor /= std::accumulate(weights.begin(), weights.end(), 1e-30);
        }
        rows::addScaled(row, weights.data() + source.textStart, static_cast<float>(factor));
        total += head.weight;
    }
    if (!choice.leaveEnd)
        total = std::max(std::accumulate(row.begin(), row.end(), 0.0), 1e-10 * total);
    if (source.credit)
        total /= source.credit(choice, step.query->prefix);
    for (float& weight : row)
        weight = static_cast<float>(weight / total);
}

} // namespace

/// With few rows, the threads share each matrix product, and every weight is read from memory once. With many, each
/// thread takes blocks of rows through the whole network, which keeps them in its cache and needs no waiting.
int Stepper::blocksFor(int rows) const {
    constexpr int fewest = 18;
    const int threads = pool_->available();
    if (rows < fewest * threads || network_->traits().large)
        return 1;
    return (rows + kMostRowsAtOnce * threads - 1) / (kMostRowsAtOnce * threads) * threads;
}

void Stepper::step(std::span<StepQuery> queries) {
    encodeNew(queries);
    const auto count = static_cast<int>(queries.size());
    // A row that follows another needs that one's keys, so such a batch is taken in order.
    const int blocks = std::ranges::any_of(queries, &StepQuery::chained) ? 1 : blocksFor(count);
    pool_->forRanges(count, blocks, [&](int begin, int end) {
        const std::span<StepQuery> block = queries.subspan(begin, end - begin);
        const std::size_t parts = (block.size() + kMostRowsAtOnce - 1) / kMostRowsAtOnce;
        for (std::size_t part = 0; part < parts; ++part)
            decode({block.begin() + block.size() * part / parts, block.begin() + block.size() * (part + 1) / parts});
    });
}

void Stepper::encodeNew(std::span<const StepQuery> queries) {
    std::vector<NetworkSource*> sources;
    std::vector<std::vector<Token>> tokens;
    int rows = 0;
    for (const StepQuery& query : queries) {
        NetworkSource& source = sourceOf(query);
        if (source.encoded || std::ranges::count(sources, &source) > 0)
            continue;
        sources.push_back(&source);
        tokens.push_back(source.tokens);
        rows += static_cast<int>(source.tokens.size());
    }
    pool_->forRanges(static_cast<int>(sources.size()), blocksFor(rows), [&](int begin, int end) {
        for (Encoded& encoded : network_->encode(std::span(tokens).subspan(begin, end - begin)))
            sources[begin++]->encoded = std::move(encoded);
    });
}

void Stepper::decode(std::span<StepQuery> queries) const {
    const Network::Traits& traits = network_->traits();
    std::vector<DecoderRow> batch;
    for (const StepQuery& query : queries) {
        const Encoded& encoded = *sourceOf(query).encoded;
        batch.push_back({&query, &encoded,
                         Matrix(traits.layers * traits.heads, static_cast<int>(encoded.positions.size())),
                         sourceOf(query).tokens.back()});
    }
    const Matrix hidden = network_->decode(batch);
    if (std::ranges::any_of(queries, [](const StepQuery& query) { return query.wanted > 0 || !query.asked.empty(); }))
        network_->output().predict(hidden, queries);

    for (std::size_t i = 0; i < queries.size(); ++i) {
        const NetworkSource& source = sourceOf(queries[i]);
        queries[i].attention.assign(source.choices.size() * source.textLength, 0);
        for (std::size_t choice = 0; choice < source.choices.size(); ++choice)
            readAttention(batch[i], source.choices[choice], traits.heads,
                          std::span(queries[i].attention).subspan(choice * source.textLength, source.textLength));
    }
}

} // namespace beamscope
