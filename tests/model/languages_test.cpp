#include "core/model/model.h"
#include "core/search/decoding.h"
#include "tests/support/model_copy.h"
#include "tests/support/refusal.h"

#include <QRegularExpression>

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

    void aGatedT5WithoutPrefixesOfItsOwnIsToldInWords() {
        const test::ModelCopy copy(tinyModel("flan"));
        const auto withPrefix = [&](const QJsonValue& tasks) {
            copy.set("config.json", "task_specific_params", tasks);
            return measuresOf(copy.path(), "de");
        };
        const auto task = [](const char* prefix) {
            return QJsonObject{{"translation_en_to_de", QJsonObject{{"prefix", prefix}}}};
        };
        const Measures told = withPrefix(task("translate English to  German: ")); // the same pieces, as its own prefix
        QCOMPARE(loadFor(copy.path(), {}, {})->info().sources, QStringList{"en"});
        QVERIFY(withPrefix(task("")) != told);
        for (const QJsonValue& tasks : {QJsonValue(task("translate English to German: ")), QJsonValue()}) {
            QVERIFY(withPrefix(tasks) == told);
            QCOMPARE(loadFor(copy.path(), "de", {})->info().to, "en");
            VERIFY_SAYS(refusalOf(copy.path(), "en", "zh"), "into de, en, fr, ro, not \"zh\"");
        }
    }

    void tagsAreFoundHoweverALanguageIsSpelt_data() {
        QTest::addColumn<QString>("model");
        QTest::addColumn<QString>("wanted");
        QTest::addColumn<QString>("code");
        const auto row = [](const char* model, const char* wanted, const char* code) {
            QTest::addRow("%s %s", model, wanted) << model << wanted << code;
        };
        row("nllb", "de-AT", "de");
        row("nllb", "deu_Latn", "de");
        row("nllb", "zh", "zh");
        row("nllb", "zh-CN", "zh");
        row("nllb", "zh_TW", "zh-Hant");
        row("nllb", "ar", "ar");
        row("nllb", "fa", "fa");
        row("nllb", "sw", "sw");
        row("nllb", "no", "nb");
        row("nllb", "yue", "yue");
        row("m2m100", "nb", "nb");
        row("m2m100", "tl", "fil");
        row("mbart", "pt-BR", "pt");
        row("mbart", "zh_CN", "zh");
        row("madlad", "fr-CA", "fr-CA");
        row("madlad", "fr-CH", "fr");
        row("madlad", "zh-Hant", "zh-Hant");
    }
    void tagsAreFoundHoweverALanguageIsSpelt() {
        QFETCH(QString, model);
        QFETCH(QString, wanted);
        QFETCH(QString, code);
        const ModelInfo info = loadFor(tinyModel(model), "en", wanted)->info();
        QCOMPARE(info.to, code);
        QVERIFY(info.targets.contains(code));
        QVERIFY((measuresOf(tinyModel(model), wanted) == measuresOf(tinyModel(model), "de")) == (code == "de"));
    }

    void refusesALanguageThatHasNoTag() {
        VERIFY_SAYS(refusalOf(tinyModel("m2m100"), "en", "eo"), "into 100 languages, not \"eo\"");
        VERIFY_SAYS(refusalOf(tinyModel("m2m100"), "en", "zh-TW"), "not \"zh-TW\"");
        QCOMPARE(loadFor(tinyModel("m2m100"), "zh-TW", {})->info().from, "zh");
        VERIFY_SAYS(refusalOf(tinyModel("mbart"), "eo", "de"), "from 52 languages");
        VERIFY_SAYS(refusalOf(tinyModel("nllb"), {}, "en"), "must be told which language");
        QCOMPARE(loadFor(tinyModel("madlad"), {}, {})->info().targets,
                 QStringList({"de", "en", "fr", "fr-CA", "zh", "zh-Hant"}));
    }

    void neverWritesATagOrALineBreak() {
        for (const QString& name : test::kTinyFamilies) {
            const auto model = loadFor(tinyModel(name), {}, "de");
            const std::vector<Candidate> all = alternatives(*model->prepare("old dog.", {}).tree, {}, 1000);
            QCOMPARE_GT(all.size(), 50);
            for (const auto& [token, logProb] : all)
                if (token != model->endToken() && token != model->unknownTarget())
                    QVERIFY2(model->pieceText(token).contains(QRegularExpression(R"(\A(<0x..>|[^<_\n]+)\z)")),
                             qPrintable(name));
        }
    }

    void marianReadsPunctuationThatItLacksAsThePlainKind() {
        const auto model = loadFor(tinyModel("marian"), {}, {});
        const QString text = "“old” «\u00a0dog\u202f» cat’s—bird – bread";
        const SplitText split = model->splitSource(text);
        QCOMPARE(split.tokens(), model->splitSource("\"old\" \"dog\" cat's - bird - bread").tokens());
        QString covered;
        for (int word = 0; word < split.words.size(); ++word)
            covered += split.wordText(word);
        QCOMPARE(covered, QString(text).remove(QRegularExpression(R"(\h)")));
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
