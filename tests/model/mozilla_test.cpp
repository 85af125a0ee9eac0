#include "core/model/checkpoint/unpack.h"
#include "core/model/model.h"
#include "core/model/model_files.h"
#include "core/search/decoding.h"
#include "tests/support/model_copy.h"
#include "tests/support/refusal.h"

#include <random>
#include <zlib.h>
#include <zstd.h>

namespace beamscope::mozilla_test {

using test::ModelCopy;

const QString kModelFile = "model.ende.intgemm.alphas.bin";
const QString kVocabularyFile = "vocab.ende.spm";

void pack(const ModelCopy& copy, const QString& file, const QString& suffix) {
    const QByteArray plain = copy.read(file);
    if (suffix == ".zst") {
        QByteArray packed(static_cast<qsizetype>(ZSTD_compressBound(plain.size())), 0);
        packed.resize(
            static_cast<qsizetype>(ZSTD_compress(packed.data(), packed.size(), plain.data(), plain.size(), 1)));
        copy.write(file + suffix, packed);
    } else {
        gzFile packed = gzopen(qPrintable(copy.filePath(file + suffix)), "wb");
        gzwrite(packed, plain.data(), plain.size());
        gzclose(packed);
    }
    QFile::remove(copy.filePath(file));
}

std::shared_ptr<Model> load(const QString& folder) {
    return Model::load(folder, {.threads = 1});
}

Measures measuresOf(const Model& model) {
    return search(model.prepare("old dog.", {}).tree, {}).winner().measures;
}

class MozillaTest : public QObject {
    Q_OBJECT

    const QString folder_ = test::tinyModel("mozilla");

private slots:
    void packedFilesAreTheSameModel() {
        const auto plain = load(folder_);
        for (const QString suffix : {".gz", ".zst"}) {
            const ModelCopy copy(folder_);
            pack(copy, kModelFile, suffix);
            pack(copy, kVocabularyFile, suffix);
            QVERIFY(isTranslationModel(copy.path()));
            const auto packed = load(copy.path());
            QCOMPARE(packed->info().fingerprint, plain->info().fingerprint);
            QVERIFY(measuresOf(*packed) == measuresOf(*plain));

            const QString path = copy.filePath(kModelFile + suffix);
            const QByteArray whole = readFile(path);
            VERIFY_SAYS(test::refusalOf([&] { readUnpacked(path, whole.size()); }), "unpacks to more than the limit");
            for (const QByteArray& damaged : {whole.chopped(1), whole.first(whole.size() / 2), whole.sliced(1)}) {
                writeFile(path, damaged);
                VERIFY_SAYS(test::refusalOf([&] { load(copy.path()); }),
                            kModelFile + suffix + ": it is damaged or cut off");
            }
        }
    }

    void eachSideMayHaveItsOwnVocabulary() {
        const ModelCopy copy(folder_);
        copy.write("src" + kVocabularyFile, copy.read(kVocabularyFile));
        QFile::rename(copy.filePath(kVocabularyFile), copy.filePath("trg" + kVocabularyFile));
        QVERIFY(measuresOf(*load(copy.path())) == measuresOf(*load(folder_)));
        copy.write("trg" + kVocabularyFile, readFile(test::tinyModel("marian/target.spm")));
        VERIFY_SAYS(test::refusalOf([&] { load(copy.path()); }), "vocabular");
    }

    void findsItsLanguages() {
        const ModelCopy copy(folder_);
        const auto pair = [&copy] {
            const ModelInfo info = load(copy.path())->info();
            return info.from + '>' + info.to;
        };
        QCOMPARE(pair(), "en>de");
        QFile::rename(copy.filePath(kModelFile), copy.filePath("model.intgemm.alphas.bin"));
        QCOMPARE(pair(), ">");
        copy.write("model_info.json", R"({"srcTags": {"cs": "Czech"}, "trgTag": "en"})");
        QCOMPARE(pair(), "cs>en");
        copy.write("metadata.json", R"({"sourceLanguage": "zh-Hans", "targetLanguage": "en"})");
        QCOMPARE(pair(), "zh>en");
    }

    void refusesAnotherKindOfMarianModel() {
        const auto with = [this](const char* setting, const char* changed) {
            const ModelCopy copy(folder_);
            copy.write(kModelFile, copy.read(kModelFile).replace(setting, changed));
            return test::refusalOf([&] { load(copy.path()); });
        };
        VERIFY_SAYS(with("dec-cell: ssru", "dec-cell: lstm"), "its dec-cell is not \"ssru\"");
        VERIFY_SAYS(with("postprocess: dan", "postprocess: da "), "transformer-postprocess");
        VERIFY_SAYS(with("layers: []\n", "layers:\n- 1"), "tied layers");
        VERIFY_SAYS(with("dec-depth: 2", "dec-depth: 1"), "more layers than");
    }

    void anyDamageToItsTableIsRefusedOrHarmless() {
        const ModelCopy copy(folder_);
        const QByteArray whole = copy.read(kModelFile);
        const qsizetype table = whole.indexOf("special:model.yml") + 1000;
        std::mt19937 random(1);
        int refused = 0;
        for (int round = 0; round < 150; ++round) {
            QByteArray damaged = whole;
            damaged[static_cast<qsizetype>(random() % table)] = static_cast<char>(random());
            copy.write(kModelFile, damaged);
            refused += test::refusalOf([&] { measuresOf(*load(copy.path())); }).isEmpty() ? 0 : 1;
        }
        QCOMPARE_GT(refused, 75); // and nothing but an Error was thrown
    }

    void writesACharacterThatItKnowsOnlyAsBytes() {
        const auto model = load(folder_);
        const SplitText split = model->splitTarget("grün 水€ Brot");
        QVERIFY(std::ranges::none_of(split.pieces, &Piece::unknown));
        const SplitText joined = model->join(split.tokens());
        QCOMPARE(joined.text, split.text);
        QVERIFY(joined.words == split.words);
    }
};

BEAMSCOPE_TEST(MozillaTest)

} // namespace beamscope::mozilla_test

#include "mozilla_test.moc"
