#include "core/model/model.h"
#include "core/search/decoding.h"
#include "tests/support/model_copy.h"
#include "tests/support/refusal.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QtEndian>

namespace beamscope::damage_test {

using test::ModelCopy;
using test::tinyModel;

QString refusalOf(const ModelCopy& copy) {
    return test::refusalOf([&] { Model::load(copy.path(), {.threads = 1}); });
}

/// A safetensors file, taken apart.
struct Safetensors {
    QJsonObject table;
    QByteArray data;

    explicit Safetensors(const QByteArray& file) {
        const auto size = qFromLittleEndian<qint64>(file.data());
        table = QJsonDocument::fromJson(file.mid(8, size)).object();
        data = file.mid(8 + size);
    }
    QByteArray bytes() const {
        const QByteArray header = QJsonDocument(table).toJson();
        QByteArray size(8, 0);
        qToLittleEndian<qint64>(header.size(), size.data());
        return size + header + data;
    }
};

double logProbOf(const QString& folder) {
    return search(Model::load(folder, {.threads = 1})->prepare("old dog.", {}).tree, {}).winner().measures.logProb;
}

class DamageTest : public QObject {
    Q_OBJECT
private slots:
    void namesAFileThatIsMissingOrCutOff() {
        for (const QString& model : test::kTinyModels + test::kTinyFamilies) {
            const ModelCopy copy(tinyModel(model));
            for (const QString& file : QDir(copy.path()).entryList(QDir::Files)) {
                if (file == "tokenizer_config.json" && (model == "mt5" || model == "nllb"))
                    continue; // only Transformers reads these
                const QByteArray whole = copy.read(file);
                const QByteArray ink = whole.trimmed(); // JSON is whole without its last line end
                for (const qsizetype size : {qsizetype{0}, qsizetype{5}, ink.size() / 9, ink.size() - 1}) {
                    copy.write(file, whole.first(size));
                    VERIFY_SAYS(refusalOf(copy), file);
                }
                QFile::remove(copy.filePath(file));
                if (model == "mozilla") // its files have no fixed names
                    VERIFY_SAYS(refusalOf(copy), file.startsWith("vocab") ? "vocab.*.spm" : "config.json");
                else if (file != "tokenizer_config.json")
                    VERIFY_SAYS(refusalOf(copy), QString(file).remove(".index.json"));
                copy.write(file, whole);
            }
        }
    }

    void saysThatWeightsAreCutOff() {
        for (const QString path :
             {"t5/model.safetensors", "marian/pytorch_model.bin", "marian-separate/pytorch_model.bin"}) {
            const ModelCopy copy(tinyModel(path.section('/', 0, 0)));
            const QByteArray whole = readFile(tinyModel(path));
            for (qsizetype size = 3; size < whole.size(); size += whole.size() / 23) {
                copy.write(path.section('/', 1), whole.first(size));
                VERIFY_SAYS(refusalOf(copy), "cut off");
            }
        }
    }

    void saysThatWeightsAreOnlyAPointer() {
        for (const char* file : {"pytorch_model.bin", "model.safetensors"}) {
            const ModelCopy copy(tinyModel("marian"));
            copy.write(file, "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 300000000\n");
            VERIFY_SAYS(refusalOf(copy), "git lfs pull");
        }
    }

    void refusesAWrongConfiguration_data() {
        QTest::addColumn<QString>("model");
        QTest::addColumn<QString>("key");
        QTest::addColumn<QJsonValue>("value");
        QTest::addColumn<QString>("message");
        const auto add = [](const char* model, const char* key, const QJsonValue& value, const char* message) {
            QTest::addRow("%s %s: %s", model, key, message) << model << key << value << message;
        };
        add("t5", "model_type", "bart", "has the architecture \"bart\". Beamscope runs T5");
        add("t5", "d_model", QJsonValue::Undefined, "\"d_model\" should be a whole number");
        add("t5", "d_model", 17, "where config.json implies");
        add("t5", "d_ff", 1e12, "\"d_ff\" should be a whole number");
        add("t5", "num_heads", "3", "\"num_heads\" should be a whole number");
        add("t5", "num_layers", 3, "it has no tensor encoder.block.2");
        add("t5", "num_decoder_layers", 1, "more layers than");
        add("t5", "feed_forward_proj", "gated-mish", "the activation \"mish\" is not supported");
        add("t5", "eos_token_id", 100'000, "\"eos_token_id\" should be a whole number");
        add("t5", "eos_token_id", 0, "must differ from pad_token_id");
        add("t5", "layer_norm_epsilon", -1, "layer_norm_epsilon must be");
        add("flan", "relative_attention_max_distance", 0,
            "\"relative_attention_max_distance\" should be a whole number");
        add("marian", "decoder_attention_heads", 3, "a multiple of the number of heads");
        add("marian", "encoder_layers", 1, "more layers than");
        add("marian", "decoder_start_token_id", -1, "\"decoder_start_token_id\" should be a whole number");
        add("marian-separate", "decoder_vocab_size", 9, "where config.json implies");
    }
    void refusesAWrongConfiguration() {
        QFETCH(QString, model);
        QFETCH(QString, key);
        QFETCH(QJsonValue, value);
        QFETCH(QString, message);
        const ModelCopy copy(tinyModel(model));
        copy.set("config.json", key, value);
        VERIFY_SAYS(refusalOf(copy), message);
    }

    void refusesAVocabularyThatDoesNotFit() {
        const ModelCopy copy(tinyModel("marian"));
        const int rows = readJson(copy.filePath("config.json")).value("vocab_size").toInt();
        copy.set("vocab.json", "extra", rows);
        VERIFY_SAYS(refusalOf(copy), "more pieces than the weights have rows");
        copy.set("vocab.json", "extra", 2'000'000'000);
        VERIFY_SAYS(refusalOf(copy), "out of range");
        copy.write("vocab.json", "{}");
        VERIFY_SAYS(refusalOf(copy), "has no <unk>");
    }

    void refusesAConversionThatLostManyPieces() {
        const ModelCopy copy(tinyModel("marian"));
        copy.write("vocab.json", copy.read("vocab.json").replace("▁", "_"));
        VERIFY_SAYS(refusalOf(copy), "wrongly converted");
    }

    void refusesShardsOutsideItsFolder() {
        const ModelCopy copy(tinyModel("madlad"));
        for (const QString name : {"../model.safetensors", "/model.safetensors", "config.json", ""}) {
            copy.set("model.safetensors.index.json", "weight_map", QJsonObject{{"shared.weight", name}});
            VERIFY_SAYS(refusalOf(copy), "does not list files of weights in its own folder");
        }
    }

    void refusesATokenizerOfAnotherKind() {
        const auto with = [](const char* key, const QJsonObject& value) {
            const ModelCopy copy(tinyModel("mt5"));
            copy.set("tokenizer.json", key, value);
            return refusalOf(copy);
        };
        VERIFY_SAYS(with("pre_tokenizer", {{"type", "ByteLevel"}}), "does not mark words as SentencePiece does");
        VERIFY_SAYS(with("normalizer", {{"type", "Lowercase"}}), "\"Lowercase\" is not supported");
        VERIFY_SAYS(with("model", {{"type", "WordPiece"}}), "neither Unigram nor BPE");
        const ModelCopy first(tinyModel("mbart"));
        first.set("tokenizer_config.json", "tokenizer_class", "MBartTokenizer");
        VERIFY_SAYS(refusalOf(first), "the first mBART");
    }

    void refusesWrongTensors() {
        const ModelCopy copy(tinyModel("t5"));
        const Safetensors sound(copy.read("model.safetensors"));
        const auto with = [&](const char* key, const QJsonValue& value) {
            Safetensors file = sound;
            QJsonObject entry = file.table["shared.weight"].toObject();
            entry[key] = value;
            file.table["shared.weight"] = entry;
            copy.write("model.safetensors", file.bytes());
            return refusalOf(copy);
        };
        VERIFY_SAYS(with("dtype", "I8"), "shared.weight is not of type float32");
        VERIFY_SAYS(with("data_offsets", QJsonArray{0, 4}), "shared.weight does not fit the data");
        VERIFY_SAYS(with("data_offsets", QJsonArray{8, 4}), "damaged");

        Safetensors file = sound;
        file.data.replace(400, 4, "\xff\xff\xff\xff");
        copy.write("model.safetensors", file.bytes());
        VERIFY_SAYS(refusalOf(copy), "not finite");
    }

    void refusesAPickleThatCallsAnythingElse() {
        const ModelCopy copy(tinyModel("marian"));
        copy.write("pytorch_model.bin",
                   copy.read("pytorch_model.bin").replace("collections\nOrderedDict", "builtins\nprint"));
        VERIFY_SAYS(refusalOf(copy), "it asks to run builtins.print");
    }

    void findsTiedWeightsUnderAnyOfTheirNames() {
        const ModelCopy copy(tinyModel("t5"));
        const Safetensors sound(copy.read("model.safetensors"));
        for (const char* name : {"encoder.embed_tokens.weight", "decoder.embed_tokens.weight", "lm_head.weight"}) {
            Safetensors file = sound;
            file.table.insert(name, file.table.take("shared.weight"));
            copy.write("model.safetensors", file.bytes());
            QCOMPARE(logProbOf(copy.path()), logProbOf(tinyModel("t5")));
        }
    }

    void readsTheOlderWayToSayUntied() {
        const ModelCopy copy(tinyModel("flan"));
        copy.set("config.json", "scale_decoder_outputs", QJsonValue::Undefined);
        copy.set("config.json", "tie_word_embeddings", false);
        QCOMPARE(logProbOf(copy.path()), logProbOf(tinyModel("flan")));
    }
};

BEAMSCOPE_TEST(DamageTest)

} // namespace beamscope::damage_test

#include "damage_test.moc"
