#include "core/model/architecture.h"
#include "core/model/families/t5_prompts.h"
#include "core/model/network/transformer_loader.h"

#include <cmath>

namespace beamscope {
namespace {

/// T5's bucket for key − query: one for each short distance, then ever wider ones.
int relativeBucket(int relative, bool twoSided, int buckets, int furthest) {
    const int perSide = twoSided ? buckets / 2 : buckets;
    const int side = twoSided && relative > 0 ? perSide : 0;
    const int distance = twoSided ? std::abs(relative) : std::max(-relative, 0);
    const int exact = perSide / 2;
    if (distance < exact)
        return side + distance;
    const float part = std::log(static_cast<float>(distance) / static_cast<float>(exact)) /
                       static_cast<float>(std::log(static_cast<double>(furthest) / exact));
    return side + std::min(exact + static_cast<int>(part * static_cast<float>(perSide - exact)), perSide - 1);
}

Matrix relativeBiasOf(const NetworkFiles& files, const QString& stack, int heads) {
    const int buckets = files.config.integer("relative_attention_num_buckets", 4, 1024, 32);
    const int furthest = files.config.integer("relative_attention_max_distance", buckets / 2 + 1, 1 << 20, 128);
    const std::vector<float> table =
        files.weights.tensor(stack + ".block.0.layer.0.SelfAttention.relative_attention_bias.weight", {buckets, heads});
    Matrix bias(heads, 2 * TransformerStack::kReach);
    for (int i = 0; i < bias.width(); ++i) {
        const int bucket = relativeBucket(i - TransformerStack::kReach, stack == "encoder", buckets, furthest);
        for (int head = 0; head < heads; ++head)
            bias[head][i] = table[bucket * heads + head];
    }
    return bias;
}

std::unique_ptr<Network> loadT5(const NetworkFiles& files) {
    const Config& config = files.config;
    const int width = config.integer("d_model", 1, kMaxWidth);
    const int hidden = config.integer("d_ff", 1, 4 * kMaxWidth);
    const int heads = config.integer("num_heads", 1, 128);
    const int headWidth = config.integer("d_kv", 1, 256);
    const int inner = heads * headWidth;
    const int encoderLayers = config.integer("num_layers", 1, kMaxLayers);
    const int decoderLayers = config.integer("num_decoder_layers", 1, kMaxLayers, encoderLayers);
    const int vocabulary = config.integer("vocab_size", 2, kMaxVocabulary);
    const TransformerLoader load{files, width, false, config.epsilon("layer_norm_epsilon", 1e-6)};

    const QString feedForward = feedForwardOfT5(config);
    TransformerWeights weights{.normFirst = true, .gated = feedForward.startsWith("gated-"), .scaledAttention = false};
    weights.activation = load.activation(feedForward == "gated-gelu" ? "gelu_new" : feedForward.section('-', -1));
    const QStringList tables{"shared.weight", "encoder.embed_tokens.weight", "decoder.embed_tokens.weight",
                             "lm_head.weight"};
    const Embedding embedding = load.embedding(tables, vocabulary);

    QStringList sourceProjections;
    int loaded = 0;
    const auto readStack = [&](const QString& name, int layers) {
        load.requireNo(QString("%1.block.%2.layer.0.layer_norm.weight").arg(name).arg(layers));
        TransformerStack stack{.embedding = embedding,
                               .finalNorm = load.norm(name + ".final_layer_norm"),
                               .heads = heads,
                               .headWidth = headWidth,
                               .relativeBias = relativeBiasOf(files, name, heads)};
        for (int depth = 0; depth < layers; ++depth) {
            files.onLayer(loaded++, encoderLayers + decoderLayers);
            int part = 0;
            const auto nextPart = [&] { return QString("%1.block.%2.layer.%3.").arg(name).arg(depth).arg(part++); };
            TransformerLayer& layer = stack.layers.emplace_back();
            QString at = nextPart();
            layer.self = {
                load.norm(at + "layer_norm"),
                load.linear({at + "SelfAttention.q", at + "SelfAttention.k", at + "SelfAttention.v"}, inner, width),
                load.linear({at + "SelfAttention.o"}, width, inner)};
            if (name == "decoder") {
                at = nextPart();
                layer.source = {load.norm(at + "layer_norm"), load.linear({at + "EncDecAttention.q"}, inner, width),
                                load.linear({at + "EncDecAttention.o"}, width, inner)};
                sourceProjections << at + "EncDecAttention.k" << at + "EncDecAttention.v";
            }
            at = nextPart();
            const QString in = at + "DenseReluDense.wi";
            layer.feedForward = {
                load.norm(at + "layer_norm"),
                load.linear(weights.gated ? QStringList{in + "_0", in + "_1"} : QStringList{in}, hidden, width),
                load.linear({at + "DenseReluDense.wo"}, width, hidden)};
        }
        return stack;
    };
    weights.encoder = readStack("encoder", encoderLayers);
    weights.decoder = readStack("decoder", decoderLayers);
    weights.sourceKeysAndValues = load.linear(sourceProjections, inner, width);

    // The first T5 reuses its embedding as the output layer, and scales the decoder's output down to suit.
    const bool scaled = config["model_type"] != "mt5" &&
                        config["scale_decoder_outputs"].toBool(config["tie_word_embeddings"].toBool(true));
    for (float& weight : weights.decoder.finalNorm.weight)
        weight /= scaled ? std::sqrt(static_cast<float>(width)) : 1;
    const bool own = !scaled && files.weights.has("lm_head.weight");
    const Token pad = load.readSpecialTokens(weights);
    // The last rows stand for no text: they are the sentinels of pre-training, and padding.
    const int scored = std::max(files.languages->target.textSize(), weights.end + 1);
    weights.output = load.output(own ? QStringList{"lm_head.weight"} : tables, vocabulary, scored, {}, pad);
    return std::make_unique<Transformer>(std::move(weights), files.compute);
}

const QStringList kT5Vocabularies{"spiece.model", "tokenizer.json"};

std::vector<WantedFile> t5Files(const QDir& /*folder*/) {
    return {{kT5Vocabularies}};
}

Languages t5Languages(const QDir& folder, const Config& config, const ModelOptions& options) {
    return promptT5(Vocabulary(requireFileOf(folder, kT5Vocabularies)), config, options);
}

} // namespace

/// Those with T5's own vocabulary of 32,000 pieces, whose gaps their quirks come from.
Architecture t5Family() {
    return {.name = "t5",
            .title = "T5 and flan-T5",
            .modelTypes = {"t5"},
            .fits = [](const Config& config) { return config["vocab_size"].toInt() <= 32128; },
            .tokenizerFiles = t5Files,
            .languages = t5Languages,
            .network = loadT5,
            .quirks = {"t5"}};
}

Architecture mt5Family() {
    return {.name = "mt5",
            .title = "mT5 and MADLAD-400",
            .modelTypes = {"mt5", "t5"},
            .tokenizerFiles = t5Files,
            .languages = t5Languages,
            .network = loadT5};
}

} // namespace beamscope
