#include "core/translation/case_file.h"
#include "inspect_driver.h"
#include "tests/support/program.h"
#include "tests/support/second_reader.h"
#include "tests/support/test.h"
#include "ui/inspect/findings_panel.h"
#include "ui/inspect/import_bar.h"
#include "ui/inspect/map_view.h"

#include <QTemporaryDir>

namespace beamscope::import_test {

using test::InspectDriver;

const QString kShort = "mein Nachbar wartet jeden Morgen .";
const QString kWhole = "mein Nachbar wartet jeden Morgen am Bahnhof .";

class ImportTest : public QObject {
    Q_OBJECT
    QString list_ = test::fixture("n_best/marian-soft.nbest");
    QString source_ = test::fixture("n_best/marian.source");

private slots:
    void alphaReranksAListWithoutAModel() {
        const InspectDriver app;
        const SearchOptions before = app.session.options();
        app.page.findChild<ImportBar*>()->open(list_, source_);
        QTRY_VERIFY(app.page.inspection());
        QVERIFY(app.find<QLabel>("importNote")->text().contains("do not search"));
        QVERIFY(!app.find<NumberSlider>("beam")->isEnabled() && !app.page.beam()->playback()->isEnabled());
        app.set("alpha", "0");
        QTRY_COMPARE(app.state.trace().options.alpha, 0.0);
        QCOMPARE(app.translation(), kShort);
        app.set("alpha", "0.9");
        QTRY_COMPARE(app.translation(), kWhole);
        QCOMPARE(app.session.options(), before);

        // The hypotheses begin alike, and so must their tree.
        QCOMPARE(app.page.beam()->view()->tree().nodes.front().children.size(), 1);
        QTRY_VERIFY(app.page.map()->map().winners.size() > 1);
        QTest::mouseClick(app.page.map(), Qt::LeftButton, {}, app.page.map()->cellRect(0, 2).center().toPoint());
        QTRY_COMPARE(app.translation(), kShort);

        QTest::keyClick(app.find<QSpinBox>("importedSentence"), Qt::Key_Up);
        QTRY_COMPARE(app.page.source(), "the cat sleeps today .");
        QCOMPARE(app.translation(), "die Katze schläft heute .");
    }

    void theSecondReaderStandsInForAttentionAndFindsTheOmission() {
        REQUIRE_SECOND_READER();
        const InspectDriver app;
        app.page.findChild<ImportBar*>()->open(test::fixture("n_best/marian-plain.nbest"), source_);
        QVERIFY(InspectDriver::waitFor([&] { return app.page.inspection() != nullptr; }));
        QVERIFY(app.find<QLabel>("importNote")->text().contains("second reader"));
        app.set("alpha", "0");
        QVERIFY(InspectDriver::waitFor([&] { return app.translation() == kShort && app.page.findings()->review(); }));
        const std::vector<double>& coverage = app.state.hypothesis().coverage();
        QVERIFY2(coverage.at(2) > 0.7 && coverage.at(5) < 0.3, "“waits” is translated, and “station” is not");
        const Review& review = *app.page.findings()->review();
        QVERIFY(std::ranges::any_of(review.findings,
                                    [&](const Finding& each) { return review.textOf(each).contains("station"); }));
        app.set("alpha", "0.7");
        QTRY_COMPARE(app.translation(), kWhole);
    }

    void theWindowOpensJsonLikeAnyFile() {
        InspectDriver app;
        app.window.openFile(test::fixture("n_best/transformers.json"));
        QTRY_COMPARE(app.page.source(), "Well, thank you very much, my friend.");
        QCOMPARE(app.window.currentPage(), &app.page);
        QCOMPARE(app.ranking().size(), 4);
    }

    void theCommandWritesACaseThatExportDraws() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("marian.beamscope");
        const test::Ended ended = test::runProgram(
            {"import", list_, "--source", source_, "--alpha", "0.9", "--count", "1", "--output", path});
        QCOMPARE(QString(ended.out), kWhole + '\n');
        QCOMPARE(readCase(path).inspections.at(0)->imported->system, "Marian");
        QCOMPARE(test::runProgram({"export", path, "--view", "map", "--output", folder.filePath("map.svg")}).status, 0);
        QCOMPARE(test::runProgram({"import", list_}).status, 2);

        InspectDriver app;
        app.window.openFile(path);
        QTRY_COMPARE(app.translation(), kWhole);
    }
};

BEAMSCOPE_TEST(ImportTest)

} // namespace beamscope::import_test

#include "import_test.moc"
