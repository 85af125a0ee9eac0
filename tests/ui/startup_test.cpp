#include "ui/startup.h"

#include "inspect_driver.h"
#include "tests/support/hub_server.h"
#include "tests/support/test.h"
#include "ui/common/banner.h"

#include <QProcess>
#include <QTabBar>

namespace beamscope::startup_test {

class StartupTest : public QObject {
    Q_OBJECT
private slots:
    void cleanup() { QSettings().clear(); }

    void aFirstStartDecodesAnExampleAndOffersTheDownload() {
        test::HubServer hub;
        hub.becomeTheHub();
        MainWindow window;
        startUp(window);
        window.show();
        auto* page = window.page<InspectPage>();
        QCOMPARE(window.currentPage(), page);
        QVERIFY(test::InspectDriver::waitFor([page] { return page->inspector().settled(); }));
        QCOMPARE(window.session().engine()->name, kTeachingModel);
        QCOMPARE(page->source().front().script(), QChar::Script_Han);
        QVERIFY(window.banner()->text().contains("short everyday sentences"));
        QVERIFY(hub.requests().empty());
        const auto* tabs = window.findChild<QTabBar*>("tabs");
        QVERIFY(tabs->rect().contains(tabs->tabRect(tabs->count() - 1)));

        QTest::mouseClick(window.banner()->findChild<QPushButton*>(), Qt::LeftButton);
        QCOMPARE(window.session().opening(), "Helsinki-NLP/opus-mt-en-de");
        QTRY_VERIFY(window.banner()->text().startsWith("The hub refused")); // this one has no models
        QVERIFY(window.banner()->text().contains("t5-base (892 MB, Apache-2.0)"));
        QCOMPARE(window.session().engine()->name, kTeachingModel);
    }

    void theTeachingModelNeverStandsInForAnother() {
        test::HubServer hub;
        hub.becomeTheHub();
        MainWindow window;
        startUp(window, {.model = test::kHubModel});
        QTRY_VERIFY(window.banner()->showsError());
        QVERIFY(!window.session().engine());
    }

    void aLaterStartHasTheLastModelAndSettings() {
        REQUIRE_HUB_MODEL();
        const SearchOptions mine{.scoring = scoringNamed("cp"), .beam = 7};
        {
            MainWindow window;
            startUp(window, {.model = test::kHubModel, .modelOptions = {.to = "fr"}});
            QVERIFY(test::InspectDriver::waitFor([&] { return window.session().engine() != nullptr; }));
            window.session().setOptions(mine);
            QVERIFY(window.close());
        }
        MainWindow window;
        startUp(window);
        QCOMPARE(window.currentPage()->title(), "Translate");
        QVERIFY(test::InspectDriver::waitFor([&] { return window.session().engine() != nullptr; }));
        QCOMPARE(window.session().engine()->model->info().to, "fr");
        QCOMPARE(window.session().options(), mine);
    }

    void aMistypedSubcommandIsNamed() {
        QProcess process;
        process.start(test::program(), {"tranlsate", "--raw"});
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 2);
        const QByteArray message = process.readAllStandardError();
        QVERIFY(message.contains("\"tranlsate\"") && message.contains("export"));
    }
};

BEAMSCOPE_TEST(StartupTest)

} // namespace beamscope::startup_test

#include "startup_test.moc"
