#include "core/model/network/transformer_loader.h"

#include <cmath>

namespace beamscope {

std::unique_ptr<Network> loadMarian(const NetworkFiles& files) {
    const Config& config = files.config;
    const int width = config.integer("d_model", 2, kMaxWidth);
    const int encoderLayers = config.integer("encoder_layers", 1, kMaxLayers);
    const int decoderLayers = config.integer("decoder_layers", 1, kMaxLayers);
    const TransformerLoader load{files, width, true, 1e-5F};

    TransformerWeights weights{.activation = load.activation(config["activation_function"].toString("gelu"))};
    if (config["scale_embedding"].toBool())
        weights.embeddingScale = std::sqrt(static_cast<float>(width));

    QStringList sourceProjections;
    int loaded = 0;
    const auto readStack = [&](const QString& name, int layers) {
        const int hidden = config.integer(name + "_ffn_dim", 1, 4 * kMaxWidth);
        const int heads = config.integer(name + "_attention_heads", 1, 128);
        if (width % heads != 0 || width % 2 != 0)
            config.fail("d_model must be even and a multiple of the number of heads");
        load.requireNo(QString("model.%1.layers.%2.fc1.weight").arg(name).arg(layers));
        TransformerStack stack{.heads = heads, .headWidth = width / heads};
        for (int depth = 0; depth < layers; ++depth) {
            files.onLayer(loaded++, encoderLayers + decoderLayers);
            const QString at = QString("model.%1.layers.%2.").arg(name).arg(depth);
            TransformerLayer& layer = stack.layers.emplace_back();
            layer.self = {
                load.norm(at + "self_attn_layer_norm"),
                load.linear({at + "self_attn.q_proj", at + "self_attn.k_proj", at + "self_attn.v_proj"}, width, width),
                load.linear({at + "self_attn.out_proj"}, width, width)};
            if (name == "decoder") {
                layer.source = {load.norm(at + "encoder_attn_layer_norm"),
                                load.linear({at + "encoder_attn.q_proj"}, width, width),
                                load.linear({at + "encoder_attn.out_proj"}, width, width)};
                sourceProjections << at + "encoder_attn.k_proj" << at + "encoder_attn.v_proj";
            }
            layer.feedForward = {load.norm(at + "final_layer_norm"), load.linear({at + "fc1"}, hidden, width),
                                 load.linear({at + "fc2"}, width, hidden)};
        }
        return stack;
    };
    weights.encoder = readStack("encoder", encoderLayers);
    weights.decoder = readStack("decoder", decoderLayers);
    weights.sourceKeysAndValues = load.linear(sourceProjections, width, width);

    const bool shared = config["share_encoder_decoder_embeddings"].toBool(true);
    const int sources = config.integer("vocab_size", 2, kMaxVocabulary);
    const int targets = shared ? sources : config.integer("decoder_vocab_size", 2, kMaxVocabulary, sources);
    const QString encoderTable = "model.encoder.embed_tokens.weight";
    const QStringList decoderTables{"model.decoder.embed_tokens.weight", "lm_head.weight"};
    weights.encoder.embedding = load.table(
        shared ? QStringList{"model.shared.weight", encoderTable} + decoderTables : QStringList{encoderTable}, sources);
    weights.decoder.embedding = shared ? weights.encoder.embedding : load.table(decoderTables, targets);

    // Some checkpoints with tied weights carry a stale lm_head.
    const bool tied = config["tie_word_embeddings"].toBool(true);
    const at::Tensor bias = files.weights.has("final_logits_bias")
                                ? files.weights.tensor("final_logits_bias", {1, targets})[0]
                                : at::Tensor();
    load.finish(weights, tied ? weights.decoder.embedding : load.table({"lm_head.weight"}, targets), bias);
    return std::make_unique<Transformer>(std::move(weights), files.compute.pool);
}

} // namespace beamscope
