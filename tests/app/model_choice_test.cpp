#include "core/common/files.h"
#include "core/model/reader/reader.h"
#include "core/storage/model_source.h"
#include "core/storage/routes.h"
#include "tests/support/hub_server.h"
#include "tests/support/model_copy.h"
#include "tests/support/models.h"
#include "tests/support/program.h"

#include <QRandomGenerator>
#include <QtEndian>

namespace beamscope::model_choice_test {

using test::Ended;
using test::runProgram;

constexpr const char* kGerman = "Leider können wir die Lieferung am Montag nicht annehmen.\n";

class ModelChoiceTest : public QObject {
    Q_OBJECT

    /// A tiny Marian model, which says that it is for this pair.
    static void serve(test::HubServer& hub, const QByteArray& from, const QByteArray& to) {
        const test::ModelCopy copy(test::tinyModel("marian-separate"));
        copy.set("tokenizer_config.json", "source_lang", QString(from));
        copy.set("tokenizer_config.json", "target_lang", QString(to));
        hub.addFolder("Helsinki-NLP/opus-mt-" + from + '-' + to, copy.path());
    }
    static Ended translate(const QStringList& flags, const QByteArray& text) {
        return runProgram(QStringList{"translate", "--no-reader", "--max-length", "4"} + flags, text);
    }
    static bool isDownloaded(const QString& name) { return storedModel(name).has_value(); }

private slots:
    void aFirstTranslationTakesTheBestOfTheHub() {
        test::HubServer hub;
        hub.becomeTheHub();
        serve(hub, "en", "de");
        hub.addFolder("google-t5/t5-small", test::tinyModel("t5"));
        const Ended ended = translate({}, "Hello.\n");
        QVERIFY2(ended.status == 0 && !ended.notes.contains("refused"), ended.notes);
        QVERIFY(isDownloaded("Helsinki-NLP/opus-mt-en-de") && !isDownloaded("google-t5/t5-small"));
    }

    void aRefusalIsToldInOneLineAndNotAskedAgain() {
        test::HubServer hub;
        hub.becomeTheHub();
        hub.addFolder("google-t5/t5-small", test::tinyModel("t5"));
        const Ended first = translate({}, "Hello.\n");
        QVERIFY2(first.notes.contains("The hub refused Helsinki-NLP/opus-mt-en-de and google-t5/t5-base, so "
                                      "google-t5/t5-small is used.\n"),
                 first.notes);
        const std::size_t asked = hub.requests().size();
        const Ended second = translate({}, "Hello.\n");
        QCOMPARE(second.out, first.out);
        QVERIFY2(!second.notes.contains("opus-mt"), second.notes);
        QCOMPARE(hub.requests().size(), asked);

        const Ended none = translate({"--to", "uk"}, "Hello.\n");
        QVERIFY2(none.status == 1 && none.notes.contains("refused Helsinki-NLP/opus-mt-en-uk"), none.notes);
    }

    void theTextTellsItsLanguageAndEnglishBridgesAGap() {
        test::HubServer hub;
        hub.becomeTheHub();
        serve(hub, "de", "en");
        serve(hub, "en", "sv");
        const Ended vague = translate({"--to", "en"}, "Hallo!\n");
        QVERIFY2(vague.status == 2 && vague.notes.contains("--from"), vague.notes);
        QCOMPARE(translate({"--to", "en"}, kGerman).status, 0);
        QVERIFY(isDownloaded("Helsinki-NLP/opus-mt-de-en") && !isDownloaded("Helsinki-NLP/opus-mt-en-sv"));
        QCOMPARE(translate({"--to", "sv"}, kGerman).status, 0);

        const Engine engine = Engine::open(routesFor("de", "sv").at(0).name(), {.reader = false});
        QCOMPARE((QStringList{engine.from(), engine.model->info().to, engine.to()}), (QStringList{"de", "en", "sv"}));
    }

    void aModelWithShuffledWeightsIsNotChosenUnasked() {
        REQUIRE_HUB_MODEL();
        if (!test::engineNamed(test::kHubModel)->reader)
            QSKIP("This test needs the second reader.");
        const test::ModelCopy sound(QDir(":/teaching"));
        const test::ModelCopy broken(QDir(":/teaching"));
        QByteArray bytes = broken.read("model.safetensors");
        const qsizetype header = 8 + qFromLittleEndian<qint64>(bytes.constData());
        auto* words = reinterpret_cast<quint32*>(bytes.data() + header);
        std::shuffle(words, words + (bytes.size() - header) / 4, QRandomGenerator(1));
        broken.write("model.safetensors", bytes);

        for (const test::ModelCopy* copy : {&broken, &sound}) {
            const Ended added = runProgram({"models", "add", copy->path()});
            QVERIFY2(added.notes.contains(copy == &sound ? "passed its" : "failed its"), added.notes);
        }
        const std::vector<Route> routes = routesFor("zh", "en");
        QCOMPARE(std::ranges::count(routes, sound.path(), &Route::name), 1);
        QCOMPARE(std::ranges::count(routes, broken.path(), &Route::name), 0);
        const Ended named = runProgram({"translate", "--model", broken.path()}, "你好。\n");
        QVERIFY2(named.status == 0 && named.notes.contains("failed its examination"), named.notes);
        QCOMPARE(runProgram({"models", "examine", broken.path()}).status, 1);
    }
};

BEAMSCOPE_TEST(ModelChoiceTest)

} // namespace beamscope::model_choice_test

#include "model_choice_test.moc"
