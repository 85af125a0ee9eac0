#include "core/common/files.h"
#include "tests/support/models.h"
#include "tests/support/test.h"
#include "ui/common/banner.h"
#include "ui/inspect/inspect_page.h"
#include "ui/main_window.h"
#include "ui/translate/translate_page.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QPushButton>
#include <QScrollBar>
#include <QSignalSpy>
#include <QTemporaryDir>
#include <QTreeView>
#include <QXmlStreamReader>

namespace beamscope::translate_test {

constexpr int kPatienceMs = 120'000;

/// The real window, on the Translate page.
struct Rig {
    explicit Rig(bool withModel = true) {
        window.showPage(page);
        window.resize(1280, 720);
        window.show();
        window.activateWindow();
        std::ignore = QTest::qWaitForWindowActive(&window);
        if (withModel)
            window.session().setEngine(std::make_shared<const Engine>(*test::engineNamed(kDefaultModel)));
    }

    const Document& document() const { return page->live().document(); }
    bool settle() const {
        return QTest::qWaitFor(
            [this] { return document().source() == source->text() && !page->live().busy() && !page->keeper().busy(); },
            kPatienceMs);
    }
    bool paste(const QString& text) const {
        QApplication::clipboard()->setText(text);
        QTest::keyClick(source, Qt::Key_V, Qt::ControlModifier);
        return settle();
    }
    static QPoint on(const TextPane* pane, const QString& word) {
        return pane->rectAt(static_cast<int>(pane->text().indexOf(word)) + 1).center();
    }
    static QStringList marked(const TextPane* pane, Mark::Style style) {
        QStringList words;
        for (const Mark& mark : pane->marks())
            if (mark.style == style)
                words << mark.span.of(pane->text());
        return words;
    }
    /// Types a name into the file dialog that is about to open.
    static void answerDialog(const QString& path) {
        QTimer::singleShot(0, [path] {
            auto* name = QApplication::activeModalWidget()->findChild<QLineEdit*>("fileNameEdit");
            name->setText(path);
            QTest::keyClick(name, Qt::Key_Return);
        });
    }
    void refocus() {
        window.activateWindow();
        std::ignore = QTest::qWaitForWindowActive(&window);
    }

    MainWindow window;
    TranslatePage* page = window.page<TranslatePage>();
    TextPane* source = page->sourcePane();
    TextPane* target = page->targetPane();
};

class TranslateTest : public QObject {
    Q_OBJECT
    QTemporaryDir folder_;

private slots:
    void translatesChoosesUndoesSavesReopensAndExports() {
        REQUIRE_HUB_MODEL();
        Rig rig;
        const QAbstractItemModelTester tester(rig.page->findChild<QTreeView*>("remarks")->model());
        QTest::keyClicks(rig.source, "The house is small. The dog is old.");
        QVERIFY(rig.settle());
        const QString first = "Das Haus ist klein. Der Hund ist alt.";
        QCOMPARE(rig.target->text(), first);

        QTest::mouseMove(rig.target->viewport(), Rig::on(rig.target, "Hund"));
        QTRY_COMPARE(Rig::marked(rig.source, Mark::Style::Counterpart), QStringList{"dog"});

        QTest::mouseClick(rig.target->viewport(), Qt::LeftButton, {}, Rig::on(rig.target, "Haus"));
        auto* menu = rig.page->findChild<QMenu*>("choices");
        QTRY_VERIFY_WITH_TIMEOUT(menu->actions().front()->data().isValid(), kPatienceMs);
        const QString word = menu->actions().front()->data().toString();
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions().front()).center());
        const QString chosen = rig.target->text();
        QVERIFY2(word != "Haus" && chosen.startsWith("Das " + word) && chosen.endsWith(". Der Hund ist alt."),
                 qPrintable(chosen));

        rig.refocus();
        QTest::keyClick(rig.target, Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(rig.target->text(), first);
        QTest::keyClick(rig.target, Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        QTest::keyClicks(rig.source, " Thank you.");
        QVERIFY(rig.settle());
        const QString last = rig.target->text();
        QVERIFY(last.startsWith(chosen) && last.contains("Dank"));

        const QString path = folder_.filePath("house.beamscope");
        Rig::answerDialog(path);
        QTest::keyClick(rig.source, Qt::Key_S, Qt::ControlModifier);
        QTRY_COMPARE(rig.page->keeper().path(), path);
        QVERIFY(!rig.window.isWindowModified());

        Rig without(false);
        Rig::answerDialog(path);
        QTest::keyClick(without.source, Qt::Key_O, Qt::ControlModifier);
        QTRY_COMPARE(without.target->text(), last);
        QVERIFY(without.document().items().front().translation->chosen);

        auto* button = without.window.findChild<QPushButton*>("export");
        button->menu()->popup({});
        Rig::answerDialog(folder_.filePath("house.txt"));
        QTest::mouseClick(button->menu(), Qt::LeftButton, {},
                          button->menu()->actionGeometry(button->menu()->actions().front()).center());
        QCOMPARE(readFile(folder_.filePath("house.txt")), last.toUtf8());
    }

    void replaysAnInspectedSearchWithoutTheModel() {
        REQUIRE_HUB_MODEL();
        const QString path = folder_.filePath("search.beamscope");
        Rig rig;
        QVERIFY(rig.paste("The house is small."));
        auto* inspect = rig.window.page<InspectPage>();
        QSignalSpy ended(inspect, &InspectPage::shown);
        QTest::keyClick(rig.source, Qt::Key_I, Qt::ControlModifier);
        QVERIFY(ended.wait(kPatienceMs));
        rig.page->keeper().save(path);
        QTRY_COMPARE(rig.page->keeper().path(), path);

        Rig without(false);
        without.window.openFile(path);
        QTRY_COMPARE(without.target->text(), "Das Haus ist klein.");
        QTest::keyClick(without.source, Qt::Key_I, Qt::ControlModifier);
        auto* replay = without.window.page<InspectPage>();
        QCOMPARE(without.window.currentPage(), replay);
        QCOMPARE(replay->inspection()->trace.winner().score.total(),
                 inspect->inspection()->trace.winner().score.total());
        QCOMPARE(replay->inspection()->text(replay->inspection()->trace.winner().tokens), "Das Haus ist klein.");
    }

    void choosesByKeyboard() {
        REQUIRE_HUB_MODEL();
        Rig rig;
        QVERIFY(rig.paste("The house is small."));
        rig.target->setFocus();
        QTest::keyClick(rig.target, Qt::Key_Home);
        QTest::keyClick(rig.target, Qt::Key_Right, Qt::ControlModifier);
        QTest::keyClick(rig.target, Qt::Key_Return);
        auto* menu = rig.page->findChild<QMenu*>("choices");
        QTRY_VERIFY_WITH_TIMEOUT(menu->actions().front()->data().isValid(), kPatienceMs);
        QTest::keyClick(menu, Qt::Key_Return);
        QVERIFY(rig.target->text().startsWith("Das ") && !rig.target->text().startsWith("Das Haus "));
    }

    void goesOnAfterTheUsersOwnWords() {
        REQUIRE_HUB_MODEL();
        Rig rig;
        QVERIFY(rig.paste("The house is small."));
        QTest::mouseClick(rig.target->viewport(), Qt::LeftButton, {}, Rig::on(rig.target, "Haus"));
        QTimer::singleShot(0, [] {
            auto* words = QApplication::activeModalWidget()->findChild<QLineEdit*>();
            QTest::keyClicks(words, "Schloss");
            QTest::keyClick(words, Qt::Key_Return);
        });
        QTest::keyClick(rig.page->findChild<QMenu*>("choices"), Qt::Key_T);
        QTRY_COMPARE_WITH_TIMEOUT(rig.target->text(), "Das Schloss ist klein.", kPatienceMs);
    }

    void translatesWhatIsOnScreenFirstAndStops() {
        REQUIRE_HUB_MODEL();
        Rig rig;
        QString text;
        for (int i = 1; i <= 300; ++i)
            text += QString("Room %1 is free.\n").arg(i);
        QApplication::clipboard()->setText(text);
        QTest::keyClick(rig.source, Qt::Key_V, Qt::ControlModifier);
        QTRY_COMPARE(rig.document().items().size(), 300);
        QVERIFY(QTest::qWaitFor([&rig] { return rig.document().pendingCount() < 300; }, kPatienceMs));
        QTest::keyClick(rig.source, Qt::Key_Escape);
        QVERIFY(!rig.page->live().busy());
        QVERIFY(!rig.document().items().back().pending && rig.document().items()[150].pending);
        QVERIFY(rig.target->visibleSpan().end >= rig.document().items().back().target.end);
        QVERIFY_THROWS_EXCEPTION(Error, rig.page->exports().front().bytes("txt"));
    }

    void opensAFindingInInspect() {
        REQUIRE_HUB_MODEL();
        Rig rig;
        QVERIFY(rig.paste("We took the night train to Lyon and slept well."));
        // One token can hold no translation, so the sentence is left as it is and flagged.
        SearchOptions options = rig.window.session().options();
        options.maxLength = 1;
        rig.window.session().setOptions(options);
        QVERIFY(rig.settle());
        QTRY_VERIFY(!Rig::marked(rig.target, Mark::Style::Finding).isEmpty());
        const QSignalSpy requests(&rig.window.session(), &Session::inspectRequested);
        auto* list = rig.page->findChild<QTreeView*>("remarks");
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualRect(list->model()->index(0, 0)).center());
        QCOMPARE(requests.size(), 1);
        QCOMPARE(requests[0][0].value<InspectRequest>().source, rig.source->text());
    }

    void keepsMarkupAsText() {
        REQUIRE_HUB_MODEL();
        Rig rig;
        QVERIFY(rig.paste("=1+1 is <b>easy</b> &amp; fun."));
        for (const char* kept : {"=1+1", "<b>", "</b>", "&amp;"})
            QVERIFY2(rig.target->text().contains(kept), qPrintable(rig.target->text()));
        const std::vector<Export> exports = rig.page->exports();
        QVERIFY(exports[1].bytes("csv").contains("\n\"'=1+1 is <b>easy</b> &amp; fun.\","));
        QXmlStreamReader svg(exports[2].bytes("svg"));
        svg.readNextStartElement();
        QVERIFY(svg.readElementText(QXmlStreamReader::IncludeChildElements).contains("<b>easy</b> &amp; fun"));
        QVERIFY(!svg.hasError());
    }

    void opensADroppedFileAndRefusesADamagedOne() {
        Rig rig(false);
        writeFile(folder_.filePath("notes.txt"), "\xEF\xBB\xBFOne.\r\nTwo.");
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(folder_.filePath("notes.txt"))});
        QDragEnterEvent enter({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(rig.source->viewport(), &enter);
        QApplication::sendEvent(rig.source->viewport(), &drop);
        QTRY_COMPARE(rig.source->text(), "One.\nTwo.");

        writeFile(folder_.filePath("bad.beamscope"), "{\"format\":");
        rig.window.openFile(folder_.filePath("bad.beamscope"));
        QTRY_VERIFY(rig.window.banner()->showsError());
        QCOMPARE(rig.source->text(), "One.\nTwo.");
    }

    void bringsBackUnsavedText() {
        QDir(dataFolder() + "/unsaved").removeRecursively();
        {
            const Rig rig(false);
            QTest::keyClicks(rig.source, "Never saved.");
            QTRY_VERIFY(!QDir(dataFolder() + "/unsaved").entryList({"*.beamscope"}).isEmpty());
        }
        const Rig next(false);
        next.page->keeper().recover();
        QTRY_COMPARE(next.source->text(), "Never saved.");
        QDir(dataFolder() + "/unsaved").removeRecursively();
    }
};

BEAMSCOPE_TEST(TranslateTest)

} // namespace beamscope::translate_test

#include "translate_test.moc"
