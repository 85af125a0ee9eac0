#include "core/storage/catalogue.h"

#include "core/common/files.h"
#include "core/storage/hub_cache.h"
#include "core/translation/engine.h"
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
    return model ? model->sizeText() + ", " + model->stateText() : "not listed";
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

    void choosesByLanguagesAndPrefersWhatIsAtHand() {
        QCOMPARE(modelFor("en", "de"), kDefaultModel);
        QCOMPARE(modelFor("", "ro"), kDefaultModel);
        QCOMPARE(modelFor("de", ""), "Helsinki-NLP/opus-mt-de-en");
        QCOMPARE(modelFor("zh", "en"), "Helsinki-NLP/opus-mt-zh-en");
        QVERIFY(!modelFor("", "en") && !modelFor("en", "xx"));
        QCOMPARE(stateOf("Helsinki-NLP/opus-mt-en-de"), "about 300 MB, not downloaded");
        QVERIFY(hub_->requests().empty());

        hub_->addModel("Helsinki-NLP/opus-mt-en-de", QByteArray(2000000, 'w'));
        fetchModel("Helsinki-NLP/opus-mt-en-de");
        QCOMPARE(modelFor("en", "de"), "Helsinki-NLP/opus-mt-en-de");
        QCOMPARE(stateOf("Helsinki-NLP/opus-mt-en-de"), "2 MB, downloaded");
        removeModel("Helsinki-NLP/opus-mt-en-de", false);
        QVERIFY(HubCache::names().isEmpty());
    }

    void listsAFolderAndNeverDeletesIt() {
        const QTemporaryDir folder;
        writeFile(folder.filePath("model.safetensors"), "weights");
        addModel(folder.path() + '/', {.from = "fi", .to = "sv"});
        QCOMPARE(modelFor("fi", "sv"), folder.path());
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
