#include "core/model/architecture.h"
#include "core/model/byte_pairs.h"
#include "core/model/families/language_model_prompts.h"
#include "core/model/network/decoder_only.h"
#include "core/model/network/transformer_loader.h"

#include <QJsonArray>

#include <cmath>
#include <numbers>

namespace beamscope {
namespace {

constexpr int kMostLanguageModelLayers = 128;

/// Gemma 3 with a vision tower keeps the text model's settings apart, and leaves out those that have the usual value.
Config textSettingsOf(const Config& config) {
    if (!config["model_type"].toString().startsWith("gemma3"))
        return config;
    const QJsonObject usual{{"vocab_size", 262208},
                            {"num_attention_heads", 8},
                            {"num_key_value_heads", 4},
                            {"head_dim", 256},
                            {"rope_theta", 1e6},
                            {"rope_local_base_freq", 1e4},
                            {"sliding_window", 4096},
                            {"sliding_window_pattern", 6},
                            {"query_pre_attn_scalar", 256},
                            {"hidden_activation", "gelu_pytorch_tanh"},
                            {"tie_word_embeddings", true},
                            {"eos_token_id", 1}};
    return config.under(config["text_config"].toObject()).over(usual);
}

/// Transformers 5 has the rotation's settings in one object, or one for each kind of layer.
QJsonObject rotationOf(const Config& config, bool windowed) {
    const QJsonValue all = config["rope_parameters"];
    const QJsonValue own = all[windowed ? "sliding_attention" : "full_attention"];
    const bool local = windowed && config["rope_local_base_freq"].isDouble();
    QJsonObject rotation = (own.isObject()   ? own
                            : all.isObject() ? all
                            : local          ? QJsonValue()
                                             : config["rope_scaling"])
                               .toObject();
    if (!rotation.contains("rope_theta"))
        rotation["rope_theta"] = config[local ? "rope_local_base_freq" : "rope_theta"].toDouble(1e4);
    return rotation;
}

/// Llama 3 slows the waves that were longer than its first training texts, and blends that into the shorter ones.
double llama3Frequency(double frequency, const QJsonObject& rotation) {
    const double waves = rotation["original_max_position_embeddings"].toDouble() * frequency / (2 * std::numbers::pi);
    const double low = rotation["low_freq_factor"].toDouble();
    const double kept = std::clamp((waves - low) / (rotation["high_freq_factor"].toDouble() - low), 0.0, 1.0);
    return frequency * (kept + (1 - kept) / rotation["factor"].toDouble());
}

std::vector<float> frequenciesOf(const Config& config, bool windowed, int headWidth) {
    const QJsonObject rotation = rotationOf(config, windowed);
    const QString kind = rotation["rope_type"].toString(rotation["type"].toString("default"));
    if (!QStringList{"default", "linear", "llama3", "dynamic"}.contains(kind))
        config.fail(QString("rotary positions of the kind \"%1\" are not supported").arg(kind.left(40)));
    // Without Hunyuan's alpha, "dynamic" changes nothing in a text as short as a sentence.
    const double base =
        rotation["rope_theta"].toDouble() * std::pow(rotation["alpha"].toDouble(1), headWidth / (headWidth - 2.0));
    std::vector<float> frequencies;
    for (int i = 0; i < headWidth; i += 2) {
        const double plain = std::pow(base, -static_cast<double>(i) / headWidth);
        frequencies.push_back(static_cast<float>(kind == "llama3"   ? llama3Frequency(plain, rotation)
                                                 : kind == "linear" ? plain / rotation["factor"].toDouble()
                                                                    : plain));
        if (!std::isnormal(frequencies.back()))
            config.fail("the settings of its rotary positions are out of range");
    }
    return frequencies;
}

int windowOf(const Config& config, int depth) {
    const int pattern = config["sliding_window_pattern"].toInt();
    const bool windowed = config["layer_types"].isArray() ? config["layer_types"][depth] == "sliding_attention"
                          : pattern > 0
                              ? (depth + 1) % pattern != 0
                              : config["use_sliding_window"].toBool() && depth >= config["max_window_layers"].toInt();
    return windowed ? config.integer("sliding_window", 1, 1 << 24) : 0;
}

/// Gemma stores each weight less one.
Norm readNorm(const TransformerLoader& load, const QString& name, int width, bool gemma) {
    Norm norm{load.files.weights.tensor(name + ".weight", {width}), {}, load.epsilon};
    for (float& weight : norm.weight)
        weight += gemma ? 1 : 0;
    return norm;
}

/// The optional parts are there if the checkpoint has their tensors.
DecoderOnlyLayer readLayer(const TransformerLoader& load, const QString& at, const DecoderOnlyWeights& shape,
                           int hidden, bool gemma) {
    const auto norm = [&](const QString& name, int width) { return readNorm(load, at + name, width, gemma); };
    const auto headNorm = [&](const QString& name, const QString& hunyuans) {
        const QString own = "self_attn." + (shape.turnsBeforeNorm ? hunyuans : name);
        return load.files.weights.has(at + own + ".weight") ? norm(own, shape.headWidth) : Norm();
    };
    const int queries = shape.heads * shape.headWidth;
    const int keys = shape.keyHeads * shape.headWidth;
    const QString self = at + "self_attn.";
    return {.attention = {norm("input_layernorm", load.width),
                          load.linear({{self + "q_proj", queries}, {self + "k_proj", keys}, {self + "v_proj", keys}},
                                      load.width),
                          load.linear({{self + "o_proj", load.width}}, queries)},
            .feedForward = {norm(gemma ? "pre_feedforward_layernorm" : "post_attention_layernorm", load.width),
                            load.linear({{at + "mlp.gate_proj", hidden}, {at + "mlp.up_proj", hidden}}, load.width),
                            load.linear({{at + "mlp.down_proj", load.width}}, hidden)},
            .queryNorm = headNorm("q_norm", "query_layernorm"),
            .keyNorm = headNorm("k_norm", "key_layernorm"),
            .afterAttention = gemma ? norm("post_attention_layernorm", load.width) : Norm(),
            .afterFeedForward = gemma ? norm("post_feedforward_layernorm", load.width) : Norm()};
}

DecoderOnlyWeights shapeOf(const Config& config, int width) {
    for (const char* key : {"quantization_config", "final_logit_softcapping", "attn_logit_softcapping"})
        if (!config[key].isNull() && !config[key].isUndefined())
            config.fail(QString("models with %1 are not supported").arg(key));
    DecoderOnlyWeights shape{.heads = config.integer("num_attention_heads", 1, 128)};
    shape.keyHeads = config.integer("num_key_value_heads", 1, shape.heads, shape.heads);
    shape.headWidth = config.integer("head_dim", 4, 512, config["model_type"] == "qwen3" ? 128 : width / shape.heads);
    if (shape.heads % shape.keyHeads != 0 || shape.headWidth % 2 != 0)
        config.fail("its heads must share keys evenly, and have an even width");
    shape.attentionScale =
        1 / std::sqrt(static_cast<float>(config.integer("query_pre_attn_scalar", 1, kMaxWidth, shape.headWidth)));
    shape.frequencies = frequenciesOf(config, false, shape.headWidth);
    shape.windowFrequencies = frequenciesOf(config, true, shape.headWidth);
    shape.turnsBeforeNorm = config["model_type"] == "hunyuan_v1_dense";
    return shape;
}

std::unique_ptr<Network> loadLanguageModel(const NetworkFiles& files) {
    const Config config = textSettingsOf(files.config);
    const bool gemma = config["model_type"].toString().startsWith("gemma3");
    const int width = config.integer("hidden_size", 1, kMaxWidth);
    const int hidden = config.integer("intermediate_size", 1, 4 * kMaxWidth);
    const int layers = config.integer("num_hidden_layers", 1, kMostLanguageModelLayers);
    const int vocabulary = config.integer("vocab_size", 2, kMaxVocabulary);
    const TransformerLoader load{files, width, false, config.epsilon("rms_norm_eps", 1e-6)};
    const QString table = load.firstOf({"model.embed_tokens.weight", "language_model.model.embed_tokens.weight",
                                        "model.language_model.embed_tokens.weight"});
    const QString root = table.chopped(QStringView(u"embed_tokens.weight").size());

    DecoderOnlyWeights weights = shapeOf(config, width);
    weights.activation = load.activation(config[gemma ? "hidden_activation" : "hidden_act"].toString("silu"));
    weights.embedding = load.embedding({table}, vocabulary);
    weights.embeddingScale = gemma ? std::sqrt(static_cast<float>(width)) : 1;
    load.requireNo(root + QString("layers.%1.input_layernorm.weight").arg(layers));
    for (int depth = 0; depth < layers; ++depth) {
        files.onLayer(depth, layers);
        weights.layers.push_back(readLayer(load, root + QString("layers.%1.").arg(depth), weights, hidden, gemma));
        weights.layers.back().window = windowOf(config, depth);
    }
    weights.finalNorm = readNorm(load, root + "norm", load.width, gemma);

    const Vocabulary& pieces = files.languages->target;
    weights.end = pieces.end();
    weights.output = load.output(config["tie_word_embeddings"].toBool()
                                     ? QStringList{table}
                                     : QStringList{"lm_head.weight", "language_model.lm_head.weight"},
                                 vocabulary, vocabulary, {}, kNoToken);
    weights.output.endAlsoAt(weights.end, pieces.endings());
    return std::make_unique<DecoderOnly>(std::move(weights), files.languages->prompt, files.compute);
}

std::vector<WantedFile> languageModelFiles(const QDir& /*folder*/) {
    return {{{"tokenizer.json"}}};
}

Languages languageModelLanguages(const QDir& folder, const Config& config, const ModelOptions& options) {
    const Config text = textSettingsOf(config);
    const auto pairs = std::make_shared<const BytePairs>(requireFileOf(folder, {"tokenizer.json"}),
                                                         text.integer("vocab_size", 2, kMaxVocabulary));
    const QJsonValue ends = config["eos_token_id"].isUndefined() ? text["eos_token_id"] : config["eos_token_id"];
    const Token end = (ends.isArray() ? ends[ends.toArray().size() - 1] : ends).toInt(-1);
    if (end < 0 || end >= pairs->size() || !pairs->isControl(end))
        config.fail("eos_token_id must be one of the tokenizer's special tokens");
    // The hub's cache has the name two folders up.
    return promptLanguageModel(
        pairs, end, folder.absolutePath().section('/', folder.path().contains("/snapshots/") ? -3 : -1), options);
}

} // namespace

Architecture languageModelFamily() {
    return {.name = "language-model",
            .title = "the language models Llama, Qwen 2 and 3, Gemma 3 and Hunyuan",
            .modelTypes = {"llama", "qwen2", "qwen3", "gemma3", "gemma3_text", "hunyuan_v1_dense"},
            .tokenizerFiles = languageModelFiles,
            .languages = languageModelLanguages,
            .network = loadLanguageModel};
}

} // namespace beamscope
