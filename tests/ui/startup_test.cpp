#include "ui/startup.h"

#include "core/common/files.h"
#include "inspect_driver.h"
#include "tests/support/hub_server.h"
#include "tests/support/test.h"
#include "ui/common/banner.h"
#include "ui/translate/translate_page.h"

#include <QClipboard>
#include <QMessageBox>
#include <QProcess>
#include <QTabBar>
#include <QTemporaryDir>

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

    void theClipboardGoesToTheOpenWindow() {
        MainWindow window;
        startUp(window, {.model = kTeachingModel});
        window.show();
        auto* page = window.page<TranslatePage>();
        const auto send = [](const QString& text) {
            QGuiApplication::clipboard()->setText(text);
            QProcess process;
            process.start(test::program(), {"--clipboard"});
            return process.waitForFinished() && process.exitCode() == 0;
        };
        for (const auto& [text, word] : {std::pair("我喜欢猫。", "cat"), std::pair("他有一只狗。", "dog")}) {
            QVERIFY(send(text));
            QVERIFY(test::InspectDriver::waitFor(
                [page, word = word] { return page->targetPane()->toPlainText().contains(word); }));
            QCOMPARE(page->sourcePane()->toPlainText(), text);
            QCOMPARE(window.currentPage(), page);
        }

        // What the user has typed is not replaced unasked.
        QTest::keyClicks(page->targetPane(), "Mine: ");
        QTimer refuser;
        bool asked = false;
        connect(&refuser, &QTimer::timeout, this, [&asked] {
            if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
                asked = true;
                QTest::mouseClick(box->button(QMessageBox::Cancel), Qt::LeftButton);
            }
        });
        refuser.start(10);
        QVERIFY(send("你好。"));
        QTRY_VERIFY(asked);
        QVERIFY(page->targetPane()->toPlainText().contains("Mine: "));
    }

    void aFileDoesNotGoToTheTeachingModelOfTheLastStart() {
        test::HubServer hub;
        hub.becomeTheHub();
        QSettings().setValue("model/name", kTeachingModel);
        const QTemporaryDir folder;
        writeFile(folder.filePath("letter.txt"), "The house is small.");
        MainWindow window;
        startUp(window, {.file = folder.filePath("letter.txt")});
        QVERIFY(window.session().opening() != kTeachingModel);
        QTRY_VERIFY(window.banner()->text().contains("opus-mt-en-de"));
    }

    void everyIconDraws() {
        const QFileInfoList icons = QDir(":/icons").entryInfoList();
        QVERIFY(!icons.isEmpty());
        for (const QFileInfo& icon : icons)
            QVERIFY2(!QIcon(icon.filePath()).pixmap(16).isNull() && !QImage(icon.filePath()).isNull(),
                     qPrintable(icon.fileName()));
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
