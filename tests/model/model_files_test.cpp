#include "core/model/model.h"
#include "core/model/model_files.h"
#include "tests/support/model_copy.h"
#include "tests/support/refusal.h"

namespace beamscope::model_files_test {

class ModelFilesTest : public QObject {
    Q_OBJECT
private slots:
    /// As a download does it.
    void theWantedFilesMakeAModelAndNoFewerDo() {
        for (const QString& name : test::kTinyModels + test::kTinyFamilies) {
            const QDir hub(test::tinyModel(name));
            if (!hub.exists("config.json"))
                continue;
            const QTemporaryDir folder;
            QVERIFY(QFile::copy(hub.filePath("config.json"), folder.filePath("config.json")));
            for (std::size_t i = 0; i < wantedFiles(folder.path(), name).size(); ++i) {
                QVERIFY(!missingFile(folder.path(), name).isEmpty());
                const WantedFile wanted = wantedFiles(folder.path(), name)[i];
                const bool found = std::ranges::any_of(wanted.names, [&](const QString& file) {
                    return QFile::copy(hub.filePath(file), folder.filePath(file));
                });
                QVERIFY(found || !wanted.needed);
            }
            QCOMPARE(missingFile(folder.path(), name), "");
            QVERIFY(isTranslationModel(folder.path()));
            QCOMPARE(Model::load(folder.path(), {.threads = 1})->info().targets,
                     Model::load(hub.path(), {.threads = 1})->info().targets);
        }
    }

    void anEncoderHasFilesButDoesNotTranslate() {
        const test::ModelCopy copy(test::tinyModel("mbart"));
        copy.set("config.json", "model_type", "bert");
        QCOMPARE(missingFile(copy.path(), "it"), "");
        QVERIFY(!isTranslationModel(copy.path()));
        VERIFY_SAYS(test::refusalOf([&] { Model::load(copy.path()); }), "not a model that translates");
    }
};

BEAMSCOPE_TEST(ModelFilesTest)

} // namespace beamscope::model_files_test

#include "model_files_test.moc"
