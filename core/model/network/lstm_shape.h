#pragma once

#include "core/model/config.h"
#include "core/search/step_model.h"

#include <cmath>
#include <map>

namespace beamscope {

/// The network of Li et al., as training and decoding both see it.
///
/// Each encoder layer adds a forward and a backward LSTM to its input. The decoder's first layer reads the last token
/// and the last output; its top queries additive attention; tanh of the top and the context is the output, which the
/// target embedding turns into logits. The output before the first step is the mean of the encoded source.
struct LstmShape {
    static constexpr auto kModelType = "beamscope-lstm";
    static constexpr Token kEnd = 1; ///< also the decoder's first input
    static constexpr int kMostLayers = 4;
    static constexpr int kMostWidth = 1024;

    int layers = 1;
    int width = 256;
    int sourceVocabulary = 5000;
    int targetVocabulary = 3000;

    static LstmShape read(const Config& config) {
        return {config.integer("layers", 1, kMostLayers), config.integer("width", 1, kMostWidth),
                config.integer("source_vocab_size", 2, kMaxVocabulary),
                config.integer("target_vocab_size", 2, kMaxVocabulary)};
    }

    QJsonObject toJson() const {
        return {{"model_type", kModelType},
                {"layers", layers},
                {"width", width},
                {"source_vocab_size", sourceVocabulary},
                {"target_vocab_size", targetVocabulary}};
    }

    /// Embeddings are sized for the output layer, and too small as inputs.
    float embeddingScale() const { return std::sqrt(static_cast<float>(width)) / 4; }

    static QString encoderCell(int layer, bool backward) {
        return QString("encoder.%1.%2.").arg(layer).arg(backward ? "backward" : "forward");
    }
    static QString decoderCell(int layer) { return QString("decoder.%1.").arg(layer); }

    /// Every tensor's name and shape. A cell's gates are in Torch's order: input, forget, candidate, output.
    std::map<QString, std::vector<std::int64_t>> tensors() const {
        std::map<QString, std::vector<std::int64_t>> shapes{{"source_embedding", {sourceVocabulary, width}},
                                                            {"target_embedding", {targetVocabulary, width}},
                                                            {"logit_bias", {targetVocabulary}},
                                                            {"attention.query", {width, width}},
                                                            {"attention.key", {width, width}},
                                                            {"attention.energy", {1, width}},
                                                            {"output", {width, 2 * width}}};
        const auto addCell = [&](const QString& name, int inputs) {
            shapes[name + "input"] = {4 * width, inputs};
            shapes[name + "hidden"] = {4 * width, width};
            shapes[name + "bias"] = {4 * width};
        };
        for (int layer = 0; layer < layers; ++layer) {
            addCell(encoderCell(layer, false), width);
            addCell(encoderCell(layer, true), width);
            addCell(decoderCell(layer), layer == 0 ? 2 * width : width);
        }
        return shapes;
    }
};

} // namespace beamscope
