#include "core/model/copying.h"
#include "core/search/decoding.h"
#include "tests/support/models.h"
#include "tests/support/test.h"

namespace beamscope::copying_test {

class CopyingTest : public QObject {
    Q_OBJECT

private slots:
    void knowsACopyFromANameOrASharedWord_data() {
        QTest::addColumn<QString>("prefix");
        QTest::addColumn<bool>("copying");
        const auto row = [](const char* prefix, bool copying) { QTest::newRow(prefix) << prefix << copying; };
        row("", false);
        row("We met", false);
        row("We met the", true);
        row("Wir trafen the mayor", true);
        row("Wir trafen the mayor in New", true);
        row("We met the mayor und", false);
        row("Wir trafen ihn in New York", false);
        row("the met", false);
        row("Siehe example.org/new/york", false);
    }
    void knowsACopyFromANameOrASharedWord() {
        REQUIRE_HUB_MODEL();
        QFETCH(QString, prefix);
        QFETCH(bool, copying);
        const Model& model = *test::engineNamed(test::kHubModel)->model;
        const CopyWatch watch(model.splitTarget("We met the mayor in New York, see example.org/new/york"));
        QCOMPARE(watch.isCopying(model.splitTarget(prefix).tokens()), copying);
    }

    void keepsALargeBeamFromCopying() {
        REQUIRE_HUB_MODEL();
        const Engine& engine = *test::engineNamed(test::kHubModel);
        const QString source =
            "When the storm finally reached the harbour late on Sunday evening, the old fishermen, who had seen far "
            "worse in their youth, quietly tied up their boats and walked home through the empty streets.";
        const auto translation = [&](bool noCopy) {
            AttentionChoice attention = engine.settings.attention;
            attention.noCopy = noCopy;
            SearchOptions options = engine.settings.optionsFor(scoringNamed("cs"));
            options.beam = 100;
            return engine.model->text(search(engine.model->prepare(source, attention).tree, options).winner().tokens);
        };
        QVERIFY(translation(false).contains("the old fishermen"));
        QVERIFY(translation(true).contains("die alten Fischer"));
    }
};

BEAMSCOPE_TEST(CopyingTest)

} // namespace beamscope::copying_test

#include "copying_test.moc"
