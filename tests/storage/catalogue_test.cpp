#include "core/storage/catalogue.h"

#include "core/common/files.h"
#include "core/storage/hub_cache.h"
#include "core/wording/models.h"
#include "tests/support/hub_server.h"
#include "tests/support/test.h"

namespace beamscope::catalogue_test {

std::optional<ListedModel> listed(const QString& name) {
    const std::vector<ListedModel> models = listModels();
    const auto found = std::ranges::find(models, name, &ListedModel::name);
    return found == models.end() ? std::nullopt : std::optional(*found);
}

QString stateOf(const QString& name) {
    const std::optional<ListedModel> model = listed(name);
    return model ? sizeText(*model) + ", " + stateText(*model) : "not listed";
}

QString firstRoute(const QString& from, const QString& to) {
    const std::vector<Route> routes = routesFor(from, to);
    return routes.empty() ? QString() : routes.front().name().remove("Helsinki-NLP/");
}

class CatalogueTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::HubServer> hub_;

private slots:
    void init() {
        hub_ = std::make_unique<test::HubServer>();
        hub_->becomeTheHub();
    }
    void cleanup() { hub_.reset(); }

    void choosesByLanguages() {
        QCOMPARE(firstRoute("en", "de"), "opus-mt-en-de");
        QCOMPARE(firstRoute("en", "ro"), "google-t5/t5-base");
        QCOMPARE(firstRoute("zh", "en"), "opus-mt-zh-en");
        QCOMPARE(firstRoute("ja", "zh"), "opus-mt-ja-en + opus-mt-en-zh");
        QCOMPARE(firstRoute("tr", "en"), "facebook/m2m100_418M");
        QVERIFY(firstRoute("en", "en").isEmpty() && firstRoute("en", "xx").isEmpty());
        QCOMPARE(stateOf("Helsinki-NLP/opus-mt-en-de"), "about 300 MB, not downloaded");
        QVERIFY(hub_->requests().empty());

        hub_->addModel("Helsinki-NLP/opus-mt-en-de", QByteArray(2000000, 'w'));
        fetchModel("Helsinki-NLP/opus-mt-en-de");
        QCOMPARE(stateOf("Helsinki-NLP/opus-mt-en-de"), "2 MB, downloaded");
        removeModel("Helsinki-NLP/opus-mt-en-de", false);
        QVERIFY(HubCache::names().isEmpty());
    }

    void prefersTheComputersModelsAndNamesABetterOne() {
        for (const char* name : {"google-t5/t5-small", "Helsinki-NLP/opus-mt-de-en"}) {
            hub_->addModel(name, "weights");
            fetchModel(name);
        }
        QCOMPARE(firstRoute("en", "de"), "google-t5/t5-small");
        QCOMPARE(betterThan(routesFor("en", "de")[0]).value().name, "Helsinki-NLP/opus-mt-en-de");
        QCOMPARE(firstRoute("de", "fr"), "opus-mt-de-en + google-t5/t5-small");
        QCOMPARE(betterThan(routesFor("de", "fr")[0]).value().name, "Helsinki-NLP/opus-mt-de-fr");
        QVERIFY(!betterThan(routesFor("de", "en")[0]));

        ModelRecords().setExamination("google-t5/t5-small", "en", "de", "any", {.sentences = 8, .sound = 3});
        QCOMPARE(firstRoute("en", "de"), "opus-mt-en-de");
        QCOMPARE(firstRoute("en", "fr"), "google-t5/t5-small");
    }

    void passesOverWhatTheHubRefusedUntilItComes() {
        QVERIFY_THROWS_EXCEPTION(HubRefusal, fetchModel("Helsinki-NLP/opus-mt-en-de"));
        QCOMPARE(firstRoute("en", "de"), "google-t5/t5-base");
        QVERIFY_THROWS_EXCEPTION(HubRefusal, fetchModel("google-t5/t5-base"));
        QCOMPARE(firstRoute("en", "de"), "google-t5/t5-small");
        hub_->addModel("google-t5/t5-base", "weights");
        fetchModel("google-t5/t5-base");
        QVERIFY(!ModelRecords().refused("google-t5/t5-base"));
    }

    void takesTheLicenceFromTheCard() {
        hub_->addModel("Helsinki-NLP/opus-mt-en-de", "weights");
        hub_->addFile("Helsinki-NLP/opus-mt-en-de", "README.md", "---\ntags:\n- translation\nlicense: mit\n---\n");
        fetchModel("Helsinki-NLP/opus-mt-en-de");
        QCOMPARE(listed("Helsinki-NLP/opus-mt-en-de").value().licence, "mit");
    }

    void countsAndDeletesWeightsInTheCommonStore() {
        const QString weights = hub_->cache() + "/blobs/ab/abc";
        writeFile(weights, QByteArray(3000000, 'w'));
        for (const char* name : {"maker/one", "maker/two"}) {
            hub_->addModel(name, "weights");
            const QString blob = QFile::symLinkTarget(fetchModel(name).path + "/model.safetensors");
            QVERIFY(QFile::remove(blob) && QFile::link("../../blobs/ab/abc", blob));
        }
        QCOMPARE(stateOf("maker/one"), "3 MB, downloaded");
        removeModel("maker/one", true);
        QCOMPARE(stateOf("maker/two"), "3 MB, downloaded");
        removeModel("maker/two", true);
        QVERIFY(!QFile::exists(weights));
    }

    void listsAFolderAndNeverDeletesIt() {
        const QTemporaryDir folder;
        writeFile(folder.filePath("model.safetensors"), "weights");
        addModel(folder.path() + '/', {.from = "fi", .to = "sv"});
        QCOMPARE(firstRoute("fi", "sv"), folder.path());
        removeModel(folder.path(), true);
        QCOMPARE(stateOf(folder.path()), "not listed");
        QCOMPARE(readFile(folder.filePath("model.safetensors")), "weights");
        QVERIFY_THROWS_EXCEPTION(Error, removeModel(folder.path(), true));
    }

    void keepsOtherProgramsFilesUnlessTold() {
        hub_->addModel("maker/model", "weights");
        fetchModel("maker/model");
        writeFile(HubCache("maker/model").blob("theirs"), "a tokenizer");
        QVERIFY_THROWS_EXCEPTION(Error, removeModel("maker/model", false));
        QCOMPARE(stateOf("maker/model"), "1 MB, downloaded");
        removeModel("maker/model", true);
        QCOMPARE(stateOf("maker/model"), "not listed");

        writeFile(HubCache("maker/bert").snapshot("one") + "/config.json", R"({"model_type": "bert"})");
        QCOMPARE(stateOf("maker/bert"), "not listed");
    }
};

BEAMSCOPE_TEST(CatalogueTest)

} // namespace beamscope::catalogue_test

#include "catalogue_test.moc"
