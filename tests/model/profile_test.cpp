#include "core/common/files.h"
#include "core/model/model.h"
#include "core/model/model_settings.h"
#include "tests/support/test.h"

#include <QDir>

namespace beamscope::profile_test {

ModelInfo t5Small(const QString& to) {
    return {.architecture = "t5", .fingerprint = "a00c505b9cc54c63", .from = "en", .to = to};
}

double alphaOf(const ModelInfo& model) {
    return ModelSettings::find(model).value_or(ModelSettings()).defaults().alpha;
}

QString saveWithAlpha(const ModelInfo& model, double alpha) {
    ModelSettings settings = ModelSettings::find(model).value_or(ModelSettings());
    settings.tuned[settings.scoring.name] = {.scoring = settings.scoring, .alpha = alpha};
    return settings.save(model);
}

class ProfileTest : public QObject {
    Q_OBJECT
private slots:
    void cleanup() { QDir(dataFolder() + "/settings").removeRecursively(); }

    void tuningOnePairLeavesTheOthers() {
        const double shipped = alphaOf(t5Small("de"));
        const QString french = saveWithAlpha(t5Small("fr"), 0.77);
        QCOMPARE(alphaOf(t5Small("de")), shipped);
        saveWithAlpha(t5Small("de"), 0.66);
        QCOMPARE(alphaOf(t5Small("fr")), 0.77);
        QCOMPARE(alphaOf(t5Small("de")), 0.66);
        QVERIFY(QFile::remove(french));
        QCOMPARE(alphaOf(t5Small("fr")), shipped);
    }

    void settingsOfTheFirstReleaseHoldForEveryPairUntilItIsTuned() {
        writeFile(dataFolder() + "/settings/a00c505b9cc54c63.json", R"({
            "attention": "1:5/later", "head_quality": [0.17], "head_quality_later": [0.782], "scoring": "cs",
            "tuned": [{"alpha": 0.45, "beam": 10, "beta": 0.2, "cp-weight": 0.2, "ln-offset": 5, "ln-weight": 1,
                       "max-length": 0, "scoring": "cs"}],
            "version": 1})");
        saveWithAlpha(t5Small("fr"), 0.77);
        QCOMPARE(alphaOf(t5Small("de")), 0.45);
        QCOMPARE(alphaOf(t5Small("fr")), 0.77);
        for (const char* to : {"de", "fr"}) {
            const ModelSettings settings = ModelSettings::find(t5Small(to)).value_or(ModelSettings());
            QCOMPARE(settings.attention.toString(), "1:5/later");
            QVERIFY(!settings.quirks.leadIns.isEmpty());
        }
    }

    void aModelWithoutAProfileHasTheQuirksOfItsArchitecture() {
        const ModelInfo trained{.architecture = "lstm", .fingerprint = "0123", .from = "zh", .to = "en"};
        QVERIFY(!ModelSettings::find(trained));
        saveWithAlpha(trained, 0.1);
        QVERIFY(ModelSettings::find(trained).value_or(ModelSettings()).quirks.needsStop);
        QVERIFY(!ModelSettings::quirksOf({.architecture = "marian", .fingerprint = "0123"}).needsStop);
    }

    void aLanguageCodeCannotLeadOutOfTheFolder() {
        const QString path = saveWithAlpha({.fingerprint = "0123", .from = "../..", .to = "a/b"}, 0.1);
        QCOMPARE(QFileInfo(path).absolutePath(), dataFolder() + "/settings");
    }
};

BEAMSCOPE_TEST(ProfileTest)

} // namespace beamscope::profile_test

#include "profile_test.moc"
