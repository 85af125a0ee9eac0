#include "core/model/network/bart_layout.h"

#include "core/model/network/transformer_loader.h"

#include <cmath>

namespace beamscope {

std::unique_ptr<Network> loadBartLayout(const NetworkFiles& files, const BartVariant& variant) {
    const Config& config = files.config;
    const int width = config.integer("d_model", 4, kMaxWidth);
    const int encoderLayers = config.integer("encoder_layers", 1, kMaxLayers);
    const int decoderLayers = config.integer("decoder_layers", 1, kMaxLayers);
    const TransformerLoader load{files, width, true, 1e-5F};

    TransformerWeights weights{.normFirst = variant.normFirst,
                               .activation =
                                   load.activation(config["activation_function"].toString(variant.activation))};
    if (config["scale_embedding"].toBool(variant.scaledEmbedding))
        weights.embeddingScale = std::sqrt(static_cast<float>(width));
    if (variant.positions != BartVariant::Positions::MarianSines) {
        weights.firstPosition = 2; // fairseq counts on from the id of its padding token
        weights.sinesSpanWholeRange = true;
    }

    QStringList sourceProjections;
    int loaded = 0;
    const auto readStack = [&](const QString& name, int layers) {
        const int hidden = config.integer(name + "_ffn_dim", 1, 4 * kMaxWidth);
        const int heads = config.integer(name + "_attention_heads", 1, 128);
        if (width % heads != 0 || width % 2 != 0)
            config.fail("d_model must be even and a multiple of the number of heads");
        load.requireNo(QString("model.%1.layers.%2.fc1.weight").arg(name).arg(layers));
        TransformerStack stack{.heads = heads, .headWidth = width / heads};
        if (variant.normFirst)
            stack.finalNorm = load.norm(QString("model.%1.layer_norm").arg(name));
        if (variant.positions == BartVariant::Positions::Learnt) {
            const int places = config.integer("max_position_embeddings", 1, TransformerStack::kReach, 1024);
            stack.positions =
                load.embedding({QString("model.%1.embed_positions.weight").arg(name)}, weights.firstPosition + places);
            stack.embeddingNorm = load.norm(QString("model.%1.layernorm_embedding").arg(name));
        }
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
    QStringList targetTables{"model.decoder.embed_tokens.weight", "lm_head.weight"};
    if (shared)
        targetTables = QStringList{"model.shared.weight", encoderTable} + targetTables;
    weights.encoder.embedding = load.embedding(shared ? targetTables : QStringList{encoderTable}, sources);
    weights.decoder.embedding = load.embedding(targetTables, targets);

    const Token pad = load.readSpecialTokens(weights);
    // Some checkpoints with tied weights carry a stale lm_head.
    const QStringList outputTables =
        config["tie_word_embeddings"].toBool(true) ? targetTables : QStringList{"lm_head.weight"};
    const std::vector<float> bias = files.weights.has("final_logits_bias")
                                        ? files.weights.tensor("final_logits_bias", {1, targets})
                                        : std::vector<float>();
    weights.output = variant.trainedWithoutPadding
                         ? load.output(outputTables, targets, files.languages->target.size(), bias, pad)
                         : load.output(outputTables, targets, targets, bias, kNoToken);
    return std::make_unique<Transformer>(std::move(weights), files.compute);
}

} // namespace beamscope
