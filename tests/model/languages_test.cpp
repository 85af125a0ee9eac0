#include "refusal.h"

#include "core/model/model.h"
#include "core/search/decoding.h"
#include "tests/support/model_copy.h"

namespace beamscope::languages_test {

using test::tinyModel;

std::shared_ptr<Model> loadFor(const QString& folder, const QString& from, const QString& to) {
    return Model::load(folder, {.threads = 1, .from = from, .to = to});
}

QString refusalOf(const QString& folder, const QString& from, const QString& to) {
    return test::refusalOf<UsageError>([&] { loadFor(folder, from, to); });
}

Measures measuresOf(const QString& folder, const QString& to, const QString& text = "old dog.") {
    return search(loadFor(folder, {}, to)->prepare(text, {}).tree, {}).winner().measures;
}

class LanguagesTest : public QObject {
    Q_OBJECT
private slots:
    void t5HasThoseOfItsPrompts() {
        const ModelInfo info = loadFor(tinyModel("t5"), {}, {})->info();
        QCOMPARE(QStringList({info.architecture, info.from, info.to}), QStringList({"t5", "en", "de"}));
        QCOMPARE(info.targets, QStringList({"de", "fr"}));
        QVERIFY(measuresOf(tinyModel("t5"), "fr") != measuresOf(tinyModel("t5"), "de"));
        VERIFY_SAYS(refusalOf(tinyModel("t5"), "en", "ja"), "into de, fr, not \"ja\"");
        VERIFY_SAYS(refusalOf(tinyModel("t5"), "de", "fr"), "from \"en\", not \"de\"");
    }

    void codesOfThreeLettersMeanTheSame() {
        const ModelInfo info = loadFor(tinyModel("marian-separate"), "eng", "de")->info();
        QCOMPARE(QStringList({info.from, info.to}), QStringList({"en", "de"}));
        VERIFY_SAYS(refusalOf(tinyModel("marian-separate"), {}, "fr"), "into \"de\", not \"fr\"");
    }

    void marianHasThoseOfItsTagsAndStartsOnTheCommonest() {
        const ModelInfo info = loadFor(tinyModel("marian"), {}, {})->info();
        QCOMPARE(info.targets, QStringList({"af", "de", "nl"}));
        QCOMPARE(info.to, "nl");
        QVERIFY(measuresOf(tinyModel("marian"), "deu") == measuresOf(tinyModel("marian"), "de"));
        QVERIFY(measuresOf(tinyModel("marian"), "af") != measuresOf(tinyModel("marian"), "de"));
    }

    /// As in the English-Chinese model, whose tags name varieties of Chinese.
    void aLanguageThatHasOnlyVarietiesMeansTheCommonest() {
        const test::ModelCopy copy(tinyModel("marian"));
        copy.write("vocab.json",
                   copy.read("vocab.json").replace(">>nl<<", ">>cmn_Hans<<").replace(">>de<<", ">>cjy_Hans<<"));
        copy.set("tokenizer_config.json", "target_lang", "zho");
        for (const QString to : {"", "zh"}) {
            QCOMPARE(loadFor(copy.path(), {}, to)->info().to, "zh");
            QVERIFY(measuresOf(copy.path(), to) == measuresOf(copy.path(), "cmn_Hans"));
        }
    }

    void aTypedTagChoosesTheLanguageAndIsNoPartOfTheText() {
        const QString folder = tinyModel("marian");
        QVERIFY(measuresOf(folder, "nl", ">>de<< old dog.") == measuresOf(folder, "de"));
        const SplitText split = loadFor(folder, {}, {})->splitSource(">>de<< old dog.");
        QCOMPARE(split.wordText(0), "old");
        QCOMPARE(loadFor(folder, {}, {})->splitSource(">>xx<< old dog.").pieces.front().span.start, 0);
    }

    void piecesKnowTheirPlaceInTheText() {
        const SplitText split = loadFor(tinyModel("t5"), {}, {})->splitSource("  old 🐈 ﬁnds  水, dog.");
        QStringList words;
        QString unknown;
        for (int word = 0; word < split.words.size(); ++word)
            words << split.wordText(word);
        for (const Piece& piece : split.pieces)
            unknown += piece.unknown ? piece.span.of(split.text) : QString();
        QCOMPARE(words, QStringList({"old", "🐈", "ﬁnds", "水,", "dog", "."}));
        QCOMPARE(unknown, "🐈水,");
    }

    void refusesATextOrAHeadThatItCannotTake() {
        const auto model = loadFor(tinyModel("t5"), {}, {});
        VERIFY_SAYS(test::refusalOf([&] { model->prepare(QString("dog ").repeated(501), {}); }), "at most 500");
        VERIFY_SAYS(test::refusalOf<UsageError>([&] { model->prepare("dog", AttentionChoice::parse("1:3")); }),
                    "heads 0 to 2, not 3");
    }
};

BEAMSCOPE_TEST(LanguagesTest)

} // namespace beamscope::languages_test

#include "languages_test.moc"
