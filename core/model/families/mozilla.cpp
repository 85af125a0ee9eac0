// The models of Firefox Translations and translateLocally: Marian's own file, with an SSRU in the decoder.

#include "core/common/error.h"
#include "core/model/architecture.h"
#include "core/model/network/transformer_loader.h"

#include <QRegularExpression>

#include <cmath>

namespace beamscope {
namespace {

/// The file that fits a pattern, plain or else packed.
QString findMozillaFile(const QDir& folder, const QString& pattern) {
    for (const char* packing : {"", ".gz", ".zst"})
        if (const QStringList found = folder.entryList({pattern + packing}, QDir::Files, QDir::Name); !found.isEmpty())
            return folder.filePath(found.front());
    return {};
}

QString findMozillaWeights(const QDir& folder) {
    return findMozillaFile(folder, "model*.bin");
}

/// The model's YAML. Only its plain `key: value` lines matter; a list that has items is read as "items".
Config readMozillaConfig(const Checkpoint& weights) {
    static const QRegularExpression entry(R"(^([\w-]+):[ \t]*("?)(.*)\2(\n *- )?)",
                                          QRegularExpression::MultilineOption);
    const QString yaml = weights.storedBytes("special:model.yml").constData(); // up to its NUL
    QJsonObject settings;
    for (const QRegularExpressionMatch& match : entry.globalMatch(yaml)) {
        const QString text = match.hasCaptured(4) ? "items" : match.captured(3);
        bool isNumber = false;
        const int number = text.toInt(&isNumber);
        settings[match.captured(1)] = isNumber ? QJsonValue(number) : QJsonValue(text);
    }
    return {weights.path(), settings};
}

/// From Mozilla's metadata.json, translateLocally's model_info.json, or a name such as model.ende.intgemm.alphas.bin.
std::pair<QString, QString> mozillaPair(const QDir& folder) {
    if (const QJsonObject metadata = readOptionalJson(folder, "metadata.json"); metadata.contains("sourceLanguage"))
        return {metadata["sourceLanguage"].toString(), metadata["targetLanguage"].toString()};
    if (const QJsonObject info = readOptionalJson(folder, "model_info.json"); info.contains("trgTag")) {
        const QStringList sources = info["srcTags"].toObject().keys();
        return {sources.size() == 1 ? sources.front() : QString(), info["trgTag"].toString()};
    }
    static const QRegularExpression name(R"(^model\.([a-z]{2})([a-z]{2})\.)");
    const QRegularExpressionMatch match = name.match(QFileInfo(findMozillaWeights(folder)).fileName());
    return {match.captured(1), match.captured(2)};
}

Languages mozillaLanguages(const QDir& folder, const Config& /*config*/, const ModelOptions& options) {
    const auto vocabularyOf = [&folder](const QString& side) {
        QString path = findMozillaFile(folder, side + "vocab*.spm");
        if (path.isEmpty())
            path = findMozillaFile(folder, "vocab*.spm");
        if (path.isEmpty())
            throw Error(QString("%1 has neither vocab.*.spm nor %2vocab.*.spm.").arg(folder.path(), side));
        Vocabulary vocabulary(path);
        vocabulary.readPunctuationPlainly();
        return vocabulary;
    };
    const auto [from, to] = mozillaPair(folder);
    return Languages::unprompted(vocabularyOf("src"), vocabularyOf("trg"), from, to, options);
}

/// Marian has many more options. With another value of these the weights would load, and write nonsense.
void requireMozillaShape(const Config& config) {
    const std::map<QString, QJsonValue> required{{"type", "transformer"},
                                                 {"transformer-decoder-autoreg", "rnn"},
                                                 {"dec-cell", "ssru"},
                                                 {"transformer-preprocess", ""},
                                                 {"transformer-postprocess", "dan"},
                                                 {"transformer-postprocess-emb", "d"},
                                                 {"transformer-postprocess-top", ""},
                                                 {"transformer-ffn-depth", 2},
                                                 {"transformer-train-position-embeddings", "false"},
                                                 {"transformer-rnn-projection", "false"},
                                                 {"right-left", "false"}};
    for (const auto& [key, value] : required)
        if (!config[key].isUndefined() && config[key] != value)
            config.fail(QString("its %1 is not \"%2\", as in Mozilla's models").arg(key, value.toVariant().toString()));
    if (config["transformer-tied-layers"] == "items")
        config.fail("it has tied layers, which Mozilla's models have not");
    if (config["tied-embeddings"] != "true" && config["tied-embeddings-all"] != "true")
        config.fail("its output layer is not tied to an embedding, as in Mozilla's models");
}

/// Reads blocks under Marian's names, in which the matrix Wq has the bias bq.
struct MozillaBlocks {
    const TransformerLoader& load;

    Linear linear(const QString& at, const QString& parts, int outputs, int inputs) const {
        QStringList matrices;
        QStringList biases;
        for (const QChar part : parts) {
            matrices << at + 'W' + part;
            biases << at + 'b' + part;
        }
        return {load.matrices(matrices, outputs, inputs), load.vectors(biases, outputs), load.files.compute};
    }

    Norm norm(const QString& name) const {
        return {load.vectors({name + "_ln_scale"}, load.width), load.vectors({name + "_ln_bias"}, load.width),
                load.epsilon};
    }

    Block attention(const QString& at, const QString& parts) const {
        return {norm(at + "Wo"), linear(at, parts, load.width, load.width), linear(at, "o", load.width, load.width)};
    }

    Block recurrence(const QString& at) const {
        std::vector<float> bias = load.vectors({at + "bf"}, load.width);
        bias.insert(bias.begin(), load.width, 0); // W has none
        return {norm(at + "ffn"),
                {load.matrices({at + "W", at + "Wf"}, load.width, load.width), bias, load.files.compute}};
    }

    Block feedForward(const QString& at, int hidden) const {
        return {norm(at + "ffn"), linear(at, "1", hidden, load.width), linear(at, "2", load.width, hidden)};
    }
};

/// The vocabulary must be the one that the model was trained with: nothing else gives the pieces their ids.
Embedding mozillaEmbedding(const TransformerLoader& load, const QString& side, const Vocabulary& vocabulary) {
    const QString name = load.firstOf({"Wemb", side + "_Wemb"});
    const std::vector<std::int64_t>& shape = load.files.weights.placeOf(name).shape;
    if (shape.size() != 2 || shape[0] != vocabulary.size())
        load.files.config.fail(QString("it was not trained with a vocabulary of %1 pieces, as the one beside it has")
                                   .arg(vocabulary.size()));
    return load.embedding({name}, vocabulary.size());
}

std::unique_ptr<Network> loadMozilla(const NetworkFiles& files) {
    const Config& config = files.config;
    requireMozillaShape(config);
    const int width = config.integer("dim-emb", 4, kMaxWidth);
    const int heads = config.integer("transformer-heads", 1, 128);
    const int hidden = config.integer("transformer-dim-ffn", 1, 4 * kMaxWidth);
    const int decoderHidden = config.integer("transformer-decoder-dim-ffn", 0, 4 * kMaxWidth, 0);
    const int encoderLayers = config.integer("enc-depth", 1, kMaxLayers);
    const int decoderLayers = config.integer("dec-depth", 1, kMaxLayers);
    if (width % heads != 0 || width % 2 != 0)
        config.fail("dim-emb must be even and a multiple of the number of heads");
    const TransformerLoader load{files, width, true, 1e-6F};
    const MozillaBlocks blocks{load};
    const Vocabulary& target = files.languages->target;
    if (target.end() == kNoToken || target.end() != files.languages->source.end())
        config.fail("its vocabularies do not agree on an end token");

    TransformerWeights weights{
        .encoder = {.embedding = mozillaEmbedding(load, "encoder", files.languages->source),
                    .heads = heads,
                    .headWidth = width / heads},
        .decoder = {.embedding = mozillaEmbedding(load, "decoder", target), .heads = heads, .headWidth = width / heads},
        .activation = load.activation(config["transformer-ffn-activation"].toString("relu")),
        .embeddingScale = std::sqrt(static_cast<float>(width)),
        .sinesSpanWholeRange = true,
        .recurrent = true,
        .start = {kNoToken},
        .end = target.end()};
    load.requireNo(QString("encoder_l%1_ffn_W1").arg(encoderLayers + 1));
    load.requireNo(QString("decoder_l%1_ffn_W1").arg(decoderLayers + 1));
    for (int depth = 1; depth <= encoderLayers; ++depth) {
        files.onLayer(depth - 1, encoderLayers + decoderLayers);
        const QString at = QString("encoder_l%1_").arg(depth);
        weights.encoder.layers.push_back(
            {.self = blocks.attention(at + "self_", "qkv"), .feedForward = blocks.feedForward(at + "ffn_", hidden)});
    }
    QStringList sourceMatrices;
    QStringList sourceBiases;
    for (int depth = 1; depth <= decoderLayers; ++depth) {
        files.onLayer(encoderLayers + depth - 1, encoderLayers + decoderLayers);
        const QString at = QString("decoder_l%1_").arg(depth);
        weights.decoder.layers.push_back({blocks.recurrence(at + "rnn_"), blocks.attention(at + "context_", "q"),
                                          blocks.feedForward(at + "ffn_", decoderHidden > 0 ? decoderHidden : hidden)});
        sourceMatrices << at + "context_Wk" << at + "context_Wv";
        sourceBiases << at + "context_bk" << at + "context_bv";
    }
    weights.sourceKeysAndValues = {load.matrices(sourceMatrices, width, width), load.vectors(sourceBiases, width),
                                   files.compute};
    const std::vector<float> bias = config["output-omit-bias"] == "true"
                                        ? std::vector<float>()
                                        : load.vectors({"decoder_ff_logit_out_b"}, target.size());
    weights.output = load.output({"Wemb", "decoder_Wemb"}, target.size(), target.size(), bias, kNoToken);
    return std::make_unique<Transformer>(std::move(weights), files.compute);
}

} // namespace

Architecture mozillaFamily() {
    return {.name = "mozilla",
            .title = "Mozilla's models",
            .languages = mozillaLanguages,
            .network = loadMozilla,
            .ownLayout = {{findMozillaWeights, readMozillaConfig}}};
}

} // namespace beamscope
