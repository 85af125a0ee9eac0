#include "core/model/architecture.h"
#include "core/model/kernels/rows.h"
#include "core/model/network/lstm_shape.h"
#include "core/model/network/network_files.h"

namespace beamscope {
namespace {

/// Two matrices side by side.
Matrix joined(const Matrix& left, const Matrix& right) {
    Matrix result(left.rows(), left.width() + right.width());
    for (int row = 0; row < left.rows(); ++row)
        std::ranges::copy(right[row], std::ranges::copy(left[row], result.data(row)).out);
    return result;
}

StoredMatrix sideBySide(const StoredMatrix& left, const StoredMatrix& right) {
    const std::vector<float> lefts = left.read();
    const std::vector<float> rights = right.read();
    std::vector<float> both;
    for (std::size_t row = 0; row < left.outputs; ++row) {
        std::copy_n(&lefts[row * left.inputs], left.inputs, std::back_inserter(both));
        std::copy_n(&rights[row * right.inputs], right.inputs, std::back_inserter(both));
    }
    return StoredMatrix::holding(std::move(both), left.inputs + right.inputs);
}

/// The network of LstmShape, one step at a time. A prefix's state is its output, then each layer's hidden and cell.
/// A source position keeps its vector, then its attention key.
class Lstm : public Network {
public:
    explicit Lstm(const NetworkFiles& files) : shape_(LstmShape::read(files.config)), width_(shape_.width) {
        const auto shapes = shape_.tensors();
        const auto read = [&](const QString& name) { return files.weights.tensor(name, shapes.at(name)); };
        const auto matrix = [&](const QString& name) {
            return StoredMatrix::holding(read(name), static_cast<int>(shapes.at(name).back()));
        };
        const auto cell = [&](const QString& name) {
            return Linear(sideBySide(matrix(name + "input"), matrix(name + "hidden")), read(name + "bias"),
                          files.compute);
        };
        for (int layer = 0; layer < shape_.layers; ++layer) {
            files.onLayer(layer, shape_.layers);
            encoder_.push_back({cell(LstmShape::encoderCell(layer, false)), cell(LstmShape::encoderCell(layer, true))});
            decoder_.push_back(cell(LstmShape::decoderCell(layer)));
        }
        sourceEmbedding_ = read("source_embedding");
        targetEmbedding_ = read("target_embedding");
        energy_ = read("attention.energy");
        query_ = Linear(matrix("attention.query"), {}, files.compute);
        key_ = Linear(matrix("attention.key"), {}, files.compute);
        combine_ = Linear(matrix("output"), {}, files.compute);
        output_ = OutputLayer(matrix("target_embedding"), read("logit_bias"), kNoToken, {}, files.compute);
        traits_ = {.stateSize = static_cast<std::size_t>(1 + 2 * shape_.layers) * width_,
                   .sourceVocabulary = shape_.sourceVocabulary,
                   .targetVocabulary = shape_.targetVocabulary,
                   .end = LstmShape::kEnd,
                   .sourceEnds = false};
    }

    std::vector<Encoded> encode(std::span<const std::vector<Token>> sources) const override {
        std::vector<Encoded> results;
        for (const std::vector<Token>& source : sources) {
            const Matrix x(static_cast<int>(source.size()), width_);
            for (int row = 0; row < x.rows(); ++row)
                embed(sourceEmbedding_, source[row], x.data(row));
            for (const auto& [forward, backward] : encoder_) {
                const Matrix input = x.slice(0, x.rows());
                addSweep(forward, input, false, x);
                addSweep(backward, input, true, x);
            }
            const Encoded& encoded = results.emplace_back(joined(x, key_(x)), 1);
            for (int row = 0; row < x.rows(); ++row)
                encoded.valueNorms[0][row] = std::sqrt(rows::dot(x[row], x.data(row)));
        }
        return results;
    }

    Matrix decode(std::span<DecoderRow> batch) const override {
        const auto count = static_cast<int>(batch.size());
        const Matrix states(count, static_cast<int>(traits_.stateSize));
        Matrix x(count, 2 * width_);
        for (int row = 0; row < count; ++row) {
            const StepQuery& query = *batch[row].query;
            loadState(batch[row], states[row]);
            embed(targetEmbedding_, query.prefix.empty() ? LstmShape::kEnd : query.last(), x.data(row));
            std::copy_n(states.data(row), width_, x.data(row) + width_);
        }
        for (int layer = 0; layer < shape_.layers; ++layer) {
            Matrix hidden = stepCell(decoder_[layer], x, states, (1 + 2 * layer) * width_);
            if (layer > 0)
                rows::addScaled(hidden.all(), x.data());
            x = std::move(hidden);
        }
        const Matrix queries = query_(x);
        const Matrix contexts(count, width_);
        for (int row = 0; row < count; ++row)
            attend(queries[row], batch[row], contexts[row]);
        Matrix outputs = combine_(joined(x, contexts));
        rows::activate(outputs.all(), rows::Activation::Tanh);
        for (int row = 0; row < count; ++row) {
            std::ranges::copy(outputs[row], states.data(row));
            if (!batch[row].query->stateKnown)
                std::ranges::copy(states[row], batch[row].query->states.back());
        }
        return outputs;
    }

private:
    void embed(const std::vector<float>& table, Token token, float* out) const {
        const float* row = &table[static_cast<std::size_t>(token) * width_];
        std::transform(row, row + width_, out,
                       [scale = shape_.embeddingScale()](float value) { return value * scale; });
    }

    /// The state that a row's step starts from.
    void loadState(const DecoderRow& row, std::span<float> state) const {
        const std::vector<float*>& states = row.query->states;
        if (states.size() > 1) {
            std::copy_n(states[states.size() - 2], state.size(), state.data());
            return;
        }
        std::ranges::fill(state, 0.0F);
        for (const float* position : row.source->positions)
            rows::addScaled(state.first(width_), position, 1 / static_cast<float>(row.source->positions.size()));
    }

    /// Updates the hidden and cell vectors at `offset` in each row of `states`, and returns the hidden ones.
    Matrix stepCell(const Linear& weights, const Matrix& x, const Matrix& states, int offset) const {
        Matrix hidden(x.rows(), width_);
        for (int row = 0; row < x.rows(); ++row)
            std::copy_n(states.data(row) + offset, width_, hidden.data(row));
        const Matrix gates = weights(joined(x, hidden));
        for (int row = 0; row < x.rows(); ++row) {
            const auto gate = [&](int index, rows::Activation activation = rows::Activation::Sigmoid) {
                const std::span<float> values = gates[row].subspan(index * width_, width_);
                rows::activate(values, activation);
                return values;
            };
            const std::span<float> cell = states[row].subspan(offset + width_, width_);
            const std::span<float> candidate = gate(2, rows::Activation::Tanh);
            rows::multiply(candidate, gate(0).data());
            rows::multiply(cell, gate(1).data());
            rows::addScaled(cell, candidate.data());
            std::ranges::copy(cell, hidden.data(row));
            rows::activate(hidden[row], rows::Activation::Tanh);
            rows::multiply(hidden[row], gate(3).data());
            std::ranges::copy(hidden[row], states.data(row) + offset);
        }
        return hidden;
    }

    void addSweep(const Linear& weights, const Matrix& input, bool backward, const Matrix& sum) const {
        const Matrix state(1, 2 * width_);
        std::ranges::fill(state.all(), 0.0F);
        for (int step = 0; step < input.rows(); ++step) {
            const int row = backward ? input.rows() - 1 - step : step;
            rows::addScaled(sum[row], stepCell(weights, input.slice(row, 1), state, 0).data());
        }
    }

    /// Additive attention: softmax over v · tanh(query + key).
    void attend(std::span<const float> query, const DecoderRow& row, std::span<float> context) const {
        const std::vector<float*>& positions = row.source->positions;
        const std::span<float> weights = row.attention[0];
        for (std::size_t i = 0; i < positions.size(); ++i) {
            std::ranges::copy(query, context.data()); // the context's space serves as scratch until it is summed
            rows::addScaled(context, positions[i] + width_);
            rows::activate(context, rows::Activation::Tanh);
            weights[i] = rows::dot(context, energy_.data());
        }
        rows::softmax(weights);
        std::ranges::fill(context, 0.0F);
        for (std::size_t i = 0; i < positions.size(); ++i)
            rows::addScaled(context, positions[i], weights[i]);
    }

    LstmShape shape_;
    int width_;
    std::vector<float> sourceEmbedding_, targetEmbedding_, energy_;
    std::vector<std::array<Linear, 2>> encoder_; ///< forward and backward
    std::vector<Linear> decoder_;
    Linear query_, key_, combine_;
};

Languages lstmLanguages(const QDir& folder, const Config& config, const ModelOptions& options) {
    return Languages::unprompted(Vocabulary(folder.filePath("source.spm")), Vocabulary(folder.filePath("target.spm")),
                                 config["source_lang"].toString(), config["target_lang"].toString(), options);
}

} // namespace

Architecture lstmFamily() {
    return {
        .name = "lstm",
        .title = "the LSTMs that it trains",
        .modelTypes = {LstmShape::kModelType},
        .tokenizerFiles =
            [](const QDir& /*folder*/) {
                return std::vector<WantedFile>{{{"source.spm"}}, {{"target.spm"}}};
            },
        .languages = lstmLanguages,
        .network = [](const NetworkFiles& files) -> std::unique_ptr<Network> { return std::make_unique<Lstm>(files); },
        .quirks = {"lstm"}};
}

} // namespace beamscope
