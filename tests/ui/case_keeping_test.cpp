#include "core/common/files.h"
#include "tests/support/test.h"
#include "translate_driver.h"
#include "ui/common/banner.h"

#include <QMenu>
#include <QMimeData>
#include <QTemporaryDir>

namespace beamscope::case_keeping_test {

using Rig = test::TranslateDriver;

class CaseKeepingTest : public QObject {
    Q_OBJECT
    QTemporaryDir folder_;

private slots:
    void init() { QDir(dataFolder() + "/unsaved").removeRecursively(); }
    void cleanup() { init(); }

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
        rig.shout();
        QCOMPARE(rig.page->exports().front().bytes("txt"), "ONE.\r\nTWO.");

        writeFile(folder_.filePath("bad.beamscope"), "{\"format\":");
        rig.window.openFile(folder_.filePath("bad.beamscope"));
        QTRY_VERIFY(rig.window.banner()->showsError());
        QCOMPARE(rig.source->text(), "One.\nTwo.");
    }

    void editsADocumentAndSavesItInItsFormat() {
        const QString path = folder_.filePath("page.html");
        const QByteArray page = "<h1>Tea</h1><p>Drink <b>green</b> tea.</p><script>tea()</script>";
        writeFile(path, page);
        Rig rig(false);
        rig.window.openFile(path);
        QVERIFY(rig.settle());
        rig.shout();
        QTRY_COMPARE(Rig::marked(rig.target, Mark::Style::Code), (QStringList{"<1>", "</1>"}));
        const QString source = rig.source->text();
        Rig::retype(rig.source, "Drink", "x");
        QCOMPARE(rig.source->text(), source);

        // What stands between the paragraphs is the document's.
        Rig::retype(rig.target, "GREEN", "Jasmin");
        rig.target->select({2, static_cast<int>(rig.target->text().indexOf("RINK"))});
        QTest::keyClicks(rig.target, "E");
        QCOMPARE(rig.target->text(), rig.document().target());
        rig.page->keeper().save(folder_.filePath("page.beamscope"));
        rig.page->keeper().saveTranslation(path);
        QVERIFY(rig.settle());
        QVERIFY(rig.window.banner()->text().contains("never replaced"));
        QCOMPARE(readFile(path), page);

        Rig later(false);
        later.window.openFile(folder_.filePath("page.beamscope"));
        QVERIFY(later.settle());
        Rig::answerDialog(folder_.filePath("page.de.html"));
        QTest::keyClick(later.target, Qt::Key_E, Qt::ControlModifier);
        QVERIFY(later.settle());
        QCOMPARE(readFile(folder_.filePath("page.de.html")),
                 "<h1>TEE</h1><p>RINK <b>Jasmin</b> TEA.</p><script>tea()</script>");
    }

    void bringsBackUnsavedText() {
        {
            const Rig rig(false);
            QTest::keyClicks(rig.source, "Never saved.");
            QTRY_VERIFY(!QDir(dataFolder() + "/unsaved").entryList({"*.beamscope"}).isEmpty());
        }
        const Rig next(false);
        next.page->keeper().recover();
        QTRY_COMPARE(next.source->text(), "Never saved.");
    }

    void offersEveryUnsavedCopyOfEitherVersion() {
        writeFile(dataFolder() + "/unsaved/old.beamscope",
                  readFile(test::fixture("cases/version-1-choices.beamscope")));
        {
            Rig first(false);
            const Rig second(false);
            QTest::keyClicks(first.source, "First text.");
            QTest::keyClicks(second.target, "Only a note.");
            QVERIFY(first.page->mayClose() && second.page->mayClose());
        }
        Rig rig(false);
        auto* menu = rig.page->findChild<QMenu*>("unsaved");
        QTRY_COMPARE(menu->actions().size(), 3);
        QVERIFY(std::ranges::any_of(rig.page->findChildren<QLabel*>(), [](const QLabel* label) {
            return label->isVisible() && label->text().contains("3 other texts");
        }));
        QStringList shown;
        for (int left = 3; left > 0; --left) {
            QTRY_COMPARE(menu->actions().size(), left);
            QCOMPARE(rig.isAsked([menu] { menu->actions().front()->trigger(); }, QMessageBox::DestructiveRole),
                     left < 3);
            shown << rig.target->text().left(17);
        }
        shown.sort();
        QCOMPARE(shown, (QStringList{"First text.", "Ich bin 40, und e", "Only a note."}));
    }

    void asksBeforeSavingOverAChangedFile() {
        const QString path = folder_.filePath("shared.beamscope");
        Rig rig(false);
        QTest::keyClicks(rig.source, "Mine.");
        rig.page->keeper().save(path);
        QVERIFY(rig.settle());
        const auto save = [&rig] { QTest::keyClick(rig.source, Qt::Key_S, Qt::ControlModifier); };
        QVERIFY(!rig.isAsked(save, QMessageBox::RejectRole));

        const QByteArray theirs = readFile(path).replace("Mine", "Ours");
        writeFile(path, theirs);
        QTest::keyClicks(rig.source, " More.");
        QVERIFY(rig.isAsked(save, QMessageBox::RejectRole));
        QCOMPARE(readFile(path), theirs);
        QVERIFY(rig.window.isWindowModified());
        QVERIFY(rig.isAsked(save, QMessageBox::DestructiveRole));
        QCOMPARE(readCase(path).document.source(), "Mine. More.");
    }

    void asksBeforeDroppingATextWithoutWords() {
        Rig rig(false);
        QTest::keyClicks(rig.source, "4711 0815");
        const auto startAnew = [&rig] { QTest::keyClick(rig.source, Qt::Key_N, Qt::ControlModifier); };
        QVERIFY(rig.isAsked(startAnew, QMessageBox::RejectRole));
        QCOMPARE(rig.source->text(), "4711 0815");
    }

    void givesANewTextNoPathOfAnEarlierSave() {
        Rig rig(false);
        QTest::keyClicks(rig.source, "Old.");
        rig.page->keeper().save(folder_.filePath("slow.beamscope"));
        rig.page->keeper().startAnew(); // before the save is heard of
        QVERIFY(rig.settle());
        QCOMPARE(readCase(folder_.filePath("slow.beamscope")).document.source(), "Old.");
        QCOMPARE(rig.page->keeper().path(), QString());
    }

    void asksAboutWhatWasTypedWhileAFileWasRead() {
        writeFile(folder_.filePath("slow.txt"), "From the file.");
        Rig rig(false);
        const auto openAndType = [&] {
            rig.window.openFile(folder_.filePath("slow.txt"));
            rig.source->insertPlainText("Typed.");
        };
        QVERIFY(rig.isAsked(openAndType, QMessageBox::RejectRole));
        QCOMPARE(rig.source->text(), "Typed.");
    }
};

BEAMSCOPE_TEST(CaseKeepingTest)

} // namespace beamscope::case_keeping_test

#include "case_keeping_test.moc"
