#include "core/wording/findings.h"
#include "tests/support/test.h"
#include "translate_driver.h"

#include <QCheckBox>
#include <QTextBlock>

namespace beamscope::editor_test {

using Rig = test::TranslateDriver;

/// A window without a model, with a text and its translation into capitals.
struct Shouted : Rig {
    explicit Shouted(const QString& text) : Rig(false) {
        paste(text);
        shout();
    }
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = Qt::ControlModifier) {
        QTest::keyClick(window.focusWidget(), key, modifiers);
    }
};

class EditorTest : public QObject {
    Q_OBJECT
private slots:
    void undoesBothPanesAWordAtATime() {
        Shouted rig("One. Two.");
        Rig::retype(rig.target, "TWO", "Zwei mal");
        Rig::retype(rig.source, "One. ", "");
        QCOMPARE(rig.target->text(), "Zwei mal.");
        for (const char* before : {"ONE. Zwei mal.", "ONE. Zwei .", "ONE. TWO."}) {
            rig.press(Qt::Key_Z);
            QCOMPARE(rig.target->text(), before);
        }
        QVERIFY(rig.target->hasFocus());
        rig.press(Qt::Key_Y);
        QCOMPARE(rig.target->text(), "ONE. Zwei .");
        QCOMPARE(rig.source->text(), "One. Two.");
    }

    void confirmsAndMarksWhatGoesOutOfDate() {
        Shouted rig("Pay 40. Thanks. Bye.");
        rig.target->setFocus();
        rig.target->showCaretAt(0);
        rig.press(Qt::Key_Return);
        rig.press(Qt::Key_Return);
        QTRY_COMPARE(Rig::marked(rig.target, Mark::Style::Confirmed), (QStringList{"PAY 40.", "THANKS."}));
        QCOMPARE(rig.page->findChild<QLabel*>("state")->text(), "2 of 3 confirmed");

        Rig::retype(rig.source, "40", "50");
        rig.shout();
        QTRY_COMPARE(Rig::marked(rig.target, Mark::Style::OutOfDate), QStringList{"PAY 40."});
        QTRY_COMPARE(rig.remarks(RemarkList::Title), QStringList{"Out of date"});
        rig.clickRemark(0, RemarkList::SecondAction);
        rig.shout();
        QCOMPARE(rig.target->text(), "PAY 50. THANKS. BYE.");
    }

    void sortsFindingsAndClaimsOnlyWhatWasChecked() {
        Rig rig(false);
        QVERIFY(rig.paste("One. Two."));
        Review first{"One.", "Eins.", {}, {{{0, 4}, {0, 3}, 0, 0.4F}}};
        Review second{"Two.", "Zwei."};
        first.checked.add(FindingKind::Negation);
        for (Review* review : {&first, &second})
            review->checked.add(FindingKind::Number);
        rig.page->editor().deliver({{first}, {second}});
        QTRY_COMPARE(rig.page->findChild<QLabel*>("allClear")->text(), allClear(second.checked));
        QCOMPARE(Rig::marked(rig.target, Mark::Style::Unsure), QStringList{"Eins"});

        first.add({FindingKind::Repetition, false, {0, 4}, {"twice", {"Eins"}}, 0.6});
        second.add({FindingKind::Number, false, {0, 4}, {"invented-quantity", {"2"}}, 0.9});
        rig.page->editor().translateWith({.model = "another", .revision = "2"});
        rig.page->editor().deliver({{first}, {second}});
        QTRY_COMPARE(rig.remarks(RemarkList::Words), (QStringList{"Zwei", "Eins"}));
        QCOMPARE(rig.page->findChild<QLabel*>("allClear")->text(), QString());
    }

    void listsWhatIsSetAside() {
        Shouted rig("One. Two.");
        Rig::retype(rig.target, "ONE", "Eins");
        Rig::retype(rig.source, "One. ", "");
        QTRY_COMPARE(rig.remarks(RemarkList::Words), QStringList{"Eins."});
        rig.clickRemark(0, RemarkList::FirstAction);
        QCOMPARE(QApplication::clipboard()->text(), "Eins.");
        rig.clickRemark(0, RemarkList::SecondAction);
        QCOMPARE(rig.remarks(RemarkList::Words), QStringList());
        rig.press(Qt::Key_Z);
        rig.press(Qt::Key_Z);
        QCOMPARE(rig.target->text(), "Eins. TWO.");
    }

    void findsAndReplacesInEitherPane() {
        Shouted rig("A cat. Two cats. No dog. The cat.");
        Rig::select(rig.target, "CAT");
        rig.press(Qt::Key_F);
        QCOMPARE(rig.page->findChild<QLabel*>("matchCount")->text(), "1 of 3 in the translation");
        rig.press(Qt::Key_Return, {});
        QCOMPARE(rig.target->selection(), (Span{11, 14}));
        for (QCheckBox* box : rig.page->findChildren<QCheckBox*>())
            box->click();
        QTest::keyClicks(rig.page->findChild<QLineEdit*>("replacement"), "Katze");
        rig.page->findChild<QPushButton*>("replaceAll")->click();
        QCOMPARE(rig.document().target(), "A Katze. TWO CATS. NO DOG. THE Katze.");
        QCOMPARE(rig.document().items()[2].state(), SegmentState::Machine);
        rig.press(Qt::Key_Escape, {});
        QVERIFY(rig.target->hasFocus());
        rig.press(Qt::Key_Z);
        QCOMPARE(rig.target->text(), "A CAT. TWO CATS. NO DOG. THE CAT.");

        Rig::select(rig.source, "cat");
        rig.press(Qt::Key_H);
        rig.page->findChild<QPushButton*>("replaceAll")->click();
        QCOMPARE(rig.document().source(), "A Katze. Two cats. No dog. The Katze.");
        QCOMPARE(rig.document().pendingCount(), 2);
    }

    void takesAnInputMethodsText() {
        Shouted rig("One. Two.");
        Rig::select(rig.target, "TWO");
        QInputMethodEvent composing("er", {});
        QApplication::sendEvent(rig.target, &composing);
        QInputMethodEvent commit;
        commit.setCommitString("二");
        QApplication::sendEvent(rig.target, &commit);
        QCOMPARE(rig.document().target(), "ONE. 二.");
        QCOMPARE(rig.document().items()[0].state(), SegmentState::Machine);
    }

    void showsALongParagraphInBlocksThatAreNoPartOfIt_data() {
        QTest::addColumn<QString>("paragraph");
        QTest::newRow("English") << QString("The road goes on. ").repeated(700);
        QTest::newRow("Chinese") << QString("我喜欢喝茶。").repeated(700);
        QTest::newRow("no breaks") << QString("x🎉").repeated(1500);
    }

    void showsALongParagraphInBlocksThatAreNoPartOfIt() {
        QFETCH(QString, paragraph);
        Shouted rig(paragraph);
        QVERIFY(rig.source->blockCount() > 1 && rig.target->blockCount() > 1);
        QCOMPARE(rig.target->text(), rig.document().target());
        rig.source->selectAll();
        rig.source->copy();
        QCOMPARE(QApplication::clipboard()->text(), paragraph);

        // Backspace at the start of a block takes a character, and Enter there makes a real line.
        rig.source->setTextCursor(QTextCursor(rig.source->document()->findBlockByNumber(1)));
        const int seam = rig.source->caret();
        QTest::keyClick(rig.source, Qt::Key_Return);
        QCOMPARE(rig.document().source(), QString(paragraph).insert(seam, '\n'));
        QTest::keyClick(rig.source, Qt::Key_Backspace);
        QTest::keyClick(rig.source, Qt::Key_Backspace);
        const int taken = paragraph[seam - 1].isLowSurrogate() ? 2 : 1;
        QCOMPARE(rig.document().source(), paragraph.remove(seam - taken, taken));
    }

    void refusesTextPastTheLimit() {
        Shouted rig("One.");
        QString message;
        connect(&rig.window.session(), &Session::failed, this, [&message](const QString& text) { message = text; });
        Rig::paste(rig.source, QString(kMaxCaseText, 'x'));
        QVERIFY(message.contains("holds up to"));
        QCOMPARE(rig.source->text(), "One.");
    }
};

BEAMSCOPE_TEST(EditorTest)

} // namespace beamscope::editor_test

#include "editor_test.moc"
