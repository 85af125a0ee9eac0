#include "core/model/network/decoder_only.h"

#include <cmath>

namespace beamscope {
namespace {

/// Layers × width², which is about a twelfth of the weights.
constexpr std::size_t kLargeNetwork = 5'000'000;

/// Rotary positions (Su et al. 2021): each head's two halves are the two coordinates of points that turn.
void turnHeads(std::span<float> heads, int headWidth, const float* turns) {
    const int half = headWidth / 2;
    for (float* head = heads.data(); head < heads.data() + heads.size(); head += headWidth) {
        for (int i = 0; i < half; ++i) {
            const float x = head[i];
            const float y = head[half + i];
            head[i] = x * turns[i] - y * turns[half + i];
            head[half + i] = y * turns[i] + x * turns[half + i];
        }
    }
}

} // namespace

DecoderOnly::DecoderOnly(DecoderOnlyWeights weights, std::vector<Token> opening, const Compute& compute)
    : weights_(std::move(weights)), pool_(compute.pool), storage_(compute.storage()) {
    traits_ = {.layers = static_cast<int>(weights_.layers.size()),
               .heads = weights_.heads,
               .stateSize = rows::floatsFor(weights_.layers.size() * keptPerLayer(), storage_),
               .sourceVocabulary = weights_.embedding.rows,
               .targetVocabulary = weights_.embedding.rows,
               .end = weights_.end,
               .sourceEnds = false,
               .takesChains = true,
               .large = weights_.layers.size() * weights_.embedding.width * weights_.embedding.width > kLargeNetwork};
    output_ = std::move(weights_.output);
    opening.push_back(0); // which encode() leaves
    encodedOpening_ = std::move(DecoderOnly::encode({&opening, 1}).front());
    opening.pop_back();
    opening_ = std::move(opening);
}

/// A prompt's last token is left for the first step, which reads it.
std::vector<Encoded> DecoderOnly::encode(std::span<const std::vector<Token>> prompts) const {
    std::vector<Encoded> results(prompts.size());
    std::vector<Row> batch;
    for (auto encoded = results.begin(); const std::vector<Token>& prompt : prompts) {
        const int length = static_cast<int>(prompt.size()) - 1;
        const auto shared =
            static_cast<int>(std::ranges::mismatch(opening_, std::span(prompt).first(length)).in1 - opening_.begin());
        encoded->memory = Matrix(length - shared, static_cast<int>(traits_.stateSize));
        encoded->valueNorms = Matrix(traits_.layers * traits_.heads, length);
        for (int head = 0; head < encoded->valueNorms.rows() && shared > 0; ++head)
            std::copy_n(encodedOpening_.valueNorms.data(head), shared, encoded->valueNorms.data(head));
        for (int position = 0; position < length; ++position)
            encoded->positions.push_back(position < shared ? encodedOpening_.positions[position]
                                                           : encoded->memory.data(position - shared));
        for (int position = shared; position < length; ++position)
            batch.push_back(
                {prompt[position], std::span(encoded->positions).first(position + 1), false, &encoded->valueNorms});
        ++encoded;
    }
    for (std::size_t first = 0; first < batch.size(); first += kMostRowsAtOnce)
        run(std::span(batch).subspan(first, std::min<std::size_t>(kMostRowsAtOnce, batch.size() - first)));
    return results;
}

Matrix DecoderOnly::decode(std::span<DecoderRow> batch) const {
    std::vector<std::vector<float*>> positions;
    std::vector<Row> steps;
    for (DecoderRow& row : batch) {
        std::vector<float*>& all = positions.emplace_back(row.source->positions);
        all.insert(all.end(), row.query->states.begin(), row.query->states.end());
        const Token input = row.query->prefix.empty() ? row.lastOfSource : row.query->last();
        steps.push_back({input, all, row.query->stateKnown, nullptr, &row.attention});
    }
    return weights_.finalNorm(run(steps));
}

Matrix DecoderOnly::run(std::span<const Row> batch) const {
    Matrix x(static_cast<int>(batch.size()), weights_.embedding.width);
    for (int row = 0; row < x.rows(); ++row) {
        weights_.embedding.read(batch[row].input, x.data(row));
        for (float& value : x[row])
            value *= weights_.embeddingScale;
    }
    const Matrix turns = turnsOf(batch, weights_.frequencies);
    const Matrix windowTurns = turnsOf(batch, weights_.windowFrequencies);
    const auto add = [&x](const Matrix& change, const Norm& norm) {
        norm.applyTo(change.all());
        rows::addScaled(x.all(), change.data());
    };

    for (int depth = 0; depth < traits_.layers; ++depth) {
        const DecoderOnlyLayer& layer = weights_.layers[depth];
        const Matrix projected = layer.attention.in(layer.attention.norm(x));
        // All rows keep their keys before any attends, since a row may follow another of the batch.
        pool_.forRanges(x.rows(), pool_.available(), [&](int begin, int end) {
            for (int row = begin; row < end; ++row)
                keep(batch[row], depth, projected[row], (layer.window > 0 ? windowTurns : turns).data(row));
        });
        if (depth + 1 == traits_.layers && batch.front().attention == nullptr)
            break;
        const Matrix attended =
            attendEach(x.rows(), weights_.heads * weights_.headWidth, pool_,
                       [&](int row, float* out) { attend(batch[row], depth, projected.data(row), out); });
        add(layer.attention.out(attended), layer.afterAttention);
        Matrix inner = layer.feedForward.in(layer.feedForward.norm(x));
        add(layer.feedForward.out(activated(std::move(inner), weights_.activation, true, pool_)),
            layer.afterFeedForward);
    }
    return x;
}

/// `projected` holds the queries, the keys and the values. The first two are made ready in place.
void DecoderOnly::keep(const Row& row, int depth, std::span<float> projected, const float* turns) const {
    const DecoderOnlyLayer& layer = weights_.layers[depth];
    const int width = weights_.headWidth;
    const std::span<float> kept = projected.last(keptPerLayer());
    const std::span<float> turned = projected.first(projected.size() - kept.size() / 2);
    if (weights_.turnsBeforeNorm)
        turnHeads(turned, width, turns);
    layer.queryNorm.applyTo(projected.first(projected.size() - kept.size()));
    layer.keyNorm.applyTo(kept.first(kept.size() / 2));
    if (!weights_.turnsBeforeNorm)
        turnHeads(turned, width, turns);
    if (!row.known)
        rows::store(kept, row.positions.back(), depth * keptPerLayer(), storage_);
    for (int head = 0; head < weights_.heads && row.valueNorms != nullptr; ++head) {
        const auto value = kept.subspan((weights_.keyHeads + head * weights_.keyHeads / weights_.heads) * width, width);
        (*row.valueNorms)[depth * weights_.heads + head][row.positions.size() - 1] =
            std::sqrt(rows::dot(value, value.data()));
    }
}

void DecoderOnly::attend(const Row& row, int depth, const float* query, float* out) const {
    const int window = weights_.layers[depth].window;
    const auto count = static_cast<int>(row.positions.size());
    const int first = window > 0 ? std::max(0, count - window) : 0;
    const rows::Attention attention{.heads = weights_.heads,
                                    .headWidth = weights_.headWidth,
                                    .scale = weights_.attentionScale,
                                    .positions = row.positions.subspan(first),
                                    .offset = depth * keptPerLayer(),
                                    .storage = storage_,
                                    .headsPerKey = weights_.heads / weights_.keyHeads};
    float* weights = spareWeights(attention);
    rows::attend(attention, query, weights, out);
    for (int head = 0; head < weights_.heads && row.attention != nullptr; ++head, weights += count - first) {
        const std::span<float> onPrompt = (*row.attention)[depth * weights_.heads + head];
        const int unseen = std::min(first, row.attention->width());
        std::copy_n(weights, onPrompt.size() - unseen, std::fill_n(onPrompt.begin(), unseen, 0.0F));
    }
}

Matrix DecoderOnly::turnsOf(std::span<const Row> batch, const std::vector<float>& frequencies) {
    Matrix turns(static_cast<int>(batch.size()), 2 * static_cast<int>(frequencies.size()));
    for (int row = 0; row < turns.rows(); ++row) {
        for (std::size_t i = 0; i < frequencies.size(); ++i) {
            const float angle = frequencies[i] * static_cast<float>(batch[row].positions.size() - 1);
            turns[row][i] = std::cos(angle);
            turns[row][frequencies.size() + i] = std::sin(angle);
        }
    }
    return turns;
}

} // namespace beamscope
