#include "core/analysis/calibration.h"
#include "core/text/language_code.h"
#include "core/translation/engine.h"
#include "tests/support/model_copy.h"
#include "tests/support/models.h"
#include "tests/support/refusal.h"

namespace beamscope::calibration_test {

/// The share of target words whose strongest attention is on the source word in the same place.
double alignedShare(const Model& model, const AttentionChoice& choice) {
    const std::map<QString, QString> wordForWord{
        {"My brother drinks cold water.", "Mein Bruder trinkt kaltes Wasser."},
        {"The old dog finds a ball.", "Der alte Hund findet einen Ball."},
        {"We buy bread and fresh milk.", "Wir kaufen Brot und frische Milch."},
        {"Three children sing in the garden.", "Drei Kinder singen in dem Garten."},
        {"Her teacher writes long letters.", "Ihr Lehrer schreibt lange Briefe."}};
    double right = 0;
    int all = 0;
    for (const auto& [english, german] : wordForWord) {
        const SplitText source = model.splitSource(english);
        const SplitText target = model.splitTarget(german);
        const Alignment words = alignWords(model.alignments(source, target.tokens(), {&choice, 1})[0], source, target);
        for (int word = 0; word + 1 < words.targets; ++word, ++all)
            right += words.sourceOf(word) == word ? 1 : 0;
    }
    return right / all;
}

class CalibrationTest : public QObject {
    Q_OBJECT

    const std::shared_ptr<Model> model_ = Model::load(test::tinyModel("marian"), {.threads = 1, .to = "de"});

private slots:
    void findsAttentionThatAligns() {
        REQUIRE_HUB_MODEL();
        const Model& model = *test::engineNamed(test::kHubModel)->model;
        const ModelSettings settings = calibrate(model, {});
        QCOMPARE(std::ssize(settings.headQuality), model.info().layers * model.info().heads);
        QCOMPARE_LT(alignedShare(model, AttentionChoice::parse("0")), 0.5); // so there was something to find
        QCOMPARE_GT(alignedShare(model, settings.attention), 0.9);
    }

    void runsOnceForEachModel() {
        for (const QString& name : test::kTinyModels + test::kTinyFamilies) {
            QStringList stages;
            const Progress progress{[&](const QString& what, qint64 /*done*/, qint64 /*total*/) { stages << what; }};
            const Engine first = Engine::open(test::tinyModel(name), {.threads = 1}, progress);
            QVERIFY(stages.join(' ').contains("Calibrating"));
            stages.clear();
            const test::ModelCopy moved(test::tinyModel(name));
            QVERIFY(Engine::open(moved.path(), {.threads = 1}, progress).settings.attention ==
                    first.settings.attention);
            QVERIFY(!stages.join(' ').contains("Calibrating"));
        }
    }

    void usesSentencesInTheSourceLanguage() {
        const auto firstFor = [](const char* from) {
            return sampleSentences(*Model::load(test::tinyModel("m2m100"), {.threads = 1, .from = from, .to = "de"}))
                .front();
        };
        VERIFY_SAYS(firstFor("fra"), "conseil");
        VERIFY_SAYS(firstFor("no"), "Bystyret");
        for (const QFileInfo& file : QDir(":/calibration").entryInfoList()) {
            QCOMPARE(normalLanguageCode(file.baseName()), file.baseName());
            QCOMPARE_GE(readFile(file.filePath()).count('\n'), 10);
        }
    }

    void findsTheLanguageOfAModelThatDoesNotSay() {
        const test::ModelCopy copy(QDir(":/teaching"));
        copy.set("config.json", "source_lang", "");
        QCOMPARE(sampleSentences(*Model::load(copy.path(), {.threads = 1})),
                 sampleSentences(*Model::load(":/teaching", {.threads = 1})));
    }

    void canBeCancelledAndRefusesSentencesOfNoUse() {
        std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, calibrate(*model_, {}, {.stop = stop.get_token()}));
        VERIFY_SAYS(test::refusalOf([&] { calibrate(*model_, {"dog", ""}); }), "Calibration needs sentences");
    }
};

BEAMSCOPE_TEST(CalibrationTest)

} // namespace beamscope::calibration_test

#include "calibration_test.moc"
