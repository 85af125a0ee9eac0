#include "ui/terms/terminology.h"

#include "core/terms/glossary_files.h"
#include "tests/support/test.h"
#include "ui/terms/column_dialog.h"
#include "ui/terms/match_list.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QSignalSpy>
#include <QTableView>
#include <QTimer>

namespace beamscope::terms_test {

QPoint centreOf(const QTableView* view, int row, int column) {
    return view->visualRect(view->model()->index(row, column)).center();
}

void deleteRow(QDialog* dialog, int row) {
    auto* view = dialog->findChild<QTableView*>();
    QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, centreOf(view, row, 0));
    QTimer::singleShot(0, dialog, [dialog] {
        QTest::mouseClick(dialog->findChild<QMessageBox*>()->button(QMessageBox::Yes), Qt::LeftButton);
    });
    QTest::mouseClick(dialog->findChild<QPushButton*>("delete"), Qt::LeftButton);
}

class TermsTest : public QObject {
    Q_OBJECT
private slots:
    void aSelectedTermIsAddedChangedAndDeleted() {
        QWidget window;
        Terminology terminology;
        const QSignalSpy changes(&terminology, &Terminology::changed);
        QVERIFY(!terminology.glossary("en", "it"));
        terminology.addTerm(&window, "en", "it", "Agreement ", "Accordo");
        auto* field = window.findChild<QLineEdit*>("translation");
        QTest::keyClicks(field, "Contratto");
        QTest::keyClick(field, Qt::Key_Return);
        QCOMPARE(changes.size(), 1);
        QCOMPARE(terminology.glossary("en", "it")->terms(), std::vector<Term>({{"Agreement", "Contratto"}}));
        QTRY_VERIFY(window.findChild<QDialog*>() == nullptr);

        terminology.showGlossary(&window, "en", "it");
        auto* view = window.findChild<QTableView*>();
        const QAbstractItemModelTester tester(view->model());
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, centreOf(view, 0, 1));
        QTest::keyClick(view, Qt::Key_F2);
        QTest::keyClicks(view->findChild<QLineEdit*>(), "Patto");
        QTest::keyClick(view->findChild<QLineEdit*>(), Qt::Key_Return);
        QTRY_COMPARE(savedTerms("en", "it"), std::vector<Term>({{"Agreement", "Patto"}}));
        deleteRow(window.findChild<QDialog*>(), 0);
        QVERIFY(!terminology.glossary("en", "it"));
    }

    void aRememberedSegmentIsFoundAndDeleted() {
        QWidget window;
        Terminology terminology;
        terminology.memory()->remember(
            {{"en", "it", "Dear <b>Ann</b>,", "Cara Ann,"}, {"en", "it", "Farewell", "Addio"}});
        terminology.showMemory(&window, "en", "it");
        const QAbstractItemModel* rows = window.findChild<QTableView*>()->model();
        QTRY_VERIFY(rows->rowCount() >= 2 && window.findChild<QDialog*>()->isEnabled());
        QTest::keyClicks(window.findChild<QLineEdit*>("search"), "cara");
        QCOMPARE(rows->rowCount(), 1);
        deleteRow(window.findChild<QDialog*>(), 0);
        QTRY_COMPARE(rows->rowCount(), 0);
        const Memory saved(Memory::savedPath());
        QVERIFY(!saved.exact("en", "it", "Dear <b>Ann</b>,"));
        QCOMPARE(saved.exact("en", "it", "Farewell"), "Addio");
    }

    void aMatchShowsItsDifferencesAsText() {
        Memory memory;
        memory.remember({{"en", "de", "We ship the red <b> goods in May.", "Im Mai."}});
        MatchList list;
        const QSignalSpy chosen(&list, &MatchList::chosen);
        const QString source = "We ship the <b> goods in June.";
        list.setMatches(source, memory.similar("en", "de", source));
        QCOMPARE(list.findChildren<QLabel*>()[1]->text().remove(QRegularExpression(" style=\"[^\"]*\"")),
                 "We ship the <s>red</s> &lt;b&gt; goods in <s>May</s> <u>June</u>.");
        QTest::mouseClick(list.findChild<QPushButton*>(), Qt::LeftButton);
        QCOMPARE(chosen.value(0).value(0), "Im Mai.");
        list.setMatches(source, {});
        QVERIFY(list.isHidden());
    }

    void columnsAreChosen() {
        QTimer::singleShot(0, [] {
            QWidget* dialog = QApplication::activeModalWidget();
            QTest::keyClick(dialog->findChildren<QCheckBox*>()[1], Qt::Key_Space);
            QTest::keyClick(dialog, Qt::Key_Return);
        });
        QCOMPARE(chooseColumns(nullptr, {"a.csv", "id,name,text\n1,Lamp,It shines.\n"}), QStringList("3"));
        QCOMPARE(chooseColumns(nullptr, {"a.txt", "One, two\n"}), QStringList());
    }
};

BEAMSCOPE_TEST(TermsTest)

} // namespace beamscope::terms_test

#include "terms_test.moc"
