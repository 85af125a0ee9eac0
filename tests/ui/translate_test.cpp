#include "core/common/files.h"
#include "core/terms/glossary_files.h"
#include "tests/support/test.h"
#include "translate_driver.h"
#include "ui/inspect/inspect_page.h"
#include "ui/terms/glossary_dialog.h"

#include <QAbstractItemModelTester>
#include <QListWidget>
#include <QMenu>
#include <QSignalSpy>
#include <QTemporaryDir>
#include <QXmlStreamReader>

namespace beamscope::translate_test {

using Rig = test::TranslateDriver;
constexpr int kPatienceMs = Rig::kPatienceMs;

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
        auto* choices = rig.page->findChild<QListWidget*>("choices");
        QTRY_VERIFY_WITH_TIMEOUT(choices->isVisible(), kPatienceMs);
        const QString word = choices->item(0)->data(Qt::UserRole).toString();
        QTest::mouseClick(choices->viewport(), Qt::LeftButton, {}, choices->visualItemRect(choices->item(0)).center());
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
        QVERIFY2(last.startsWith(chosen) && last.contains("dank", Qt::CaseInsensitive), qPrintable(last));

        const QString path = folder_.filePath("house.beamscope");
        Rig::answerDialog(path);
        QTest::keyClick(rig.source, Qt::Key_S, Qt::ControlModifier);
        QTRY_COMPARE(rig.page->keeper().path(), path);
        QVERIFY(!rig.window.isWindowModified());

        Rig without(false);
        Rig::answerDialog(path);
        QTest::keyClick(without.source, Qt::Key_O, Qt::ControlModifier);
        QTRY_COMPARE(without.target->text(), last);
        QCOMPARE(without.document().items().front().state(), SegmentState::Edited);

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

    void choosesByKeyboardAndKeepsEarlierChoices() {
        REQUIRE_HUB_MODEL();
        Rig rig;
        QVERIFY(rig.paste("The house is small."));
        auto* choices = rig.page->findChild<QListWidget*>("choices");
        QStringList chosen;
        for (const char* word : {"klein", "Haus"}) {
            Rig::select(rig.target, word);
            QTest::keyClick(rig.target, Qt::Key_Left);
            QTest::keyClick(rig.target, Qt::Key_Down, Qt::AltModifier);
            QTRY_VERIFY_WITH_TIMEOUT(choices->isVisible(), kPatienceMs);
            chosen << choices->item(0)->data(Qt::UserRole).toString();
            QVERIFY(chosen.back() != word);
            QTest::keyClick(rig.target, Qt::Key_Return);
        }
        QVERIFY2(rig.target->text().startsWith("Das " + chosen[1]) && rig.target->text().contains(chosen[0]),
                 qPrintable(rig.target->text()));
    }

    void typesOnAfterAClick() {
        REQUIRE_HUB_MODEL();
        Rig rig;
        QVERIFY(rig.paste("The house is small."));
        QTest::mouseClick(rig.target->viewport(), Qt::LeftButton, {}, rig.target->rectAt(4).topLeft() + QPoint(1, 5));
        auto* choices = rig.page->findChild<QListWidget*>("choices");
        QTRY_VERIFY_WITH_TIMEOUT(choices->isVisible(), kPatienceMs);
        QTest::keyClicks(QApplication::focusWidget(), "tolle ");
        QCOMPARE(rig.target->text(), "Das tolle Haus ist klein.");
        QVERIFY(!choices->isVisible());
    }

    void goesOnAfterTheUsersOwnWords() {
        REQUIRE_HUB_MODEL();
        Rig rig;
        QVERIFY(rig.paste("The house is small."));
        Rig::retype(rig.target, "Haus ist klein.", "Schloss");
        QTRY_COMPARE_WITH_TIMEOUT(rig.target->completion(), " ist klein.", kPatienceMs);
        QCOMPARE(rig.document().target(), "Das Schloss"); // grey text is no part of it
        QTest::keyClick(rig.target, Qt::Key_Tab);
        QCOMPARE(rig.target->text(), "Das Schloss ist");
        QTest::keyClick(rig.target, Qt::Key_Backtab, Qt::ShiftModifier);
        QCOMPARE(rig.target->toPlainText(), "Das Schloss ist klein.");
        QCOMPARE(rig.document().target(), "Das Schloss ist klein.");
    }

    void completesWithTheCheckedTranslationFirst() {
        REQUIRE_HUB_MODEL();
        Rig rig;
        QVERIFY(rig.paste("The staff weren't friendly.")); // the bare search answers with praise
        const QString checked = rig.target->text();
        Rig::retype(rig.target, checked, checked.left(2));
        QTRY_COMPARE(rig.target->completion(), checked.mid(2));
    }

    void keepsACorrectedAmountAndChecksIt() {
        REQUIRE_HUB_MODEL();
        Rig rig;
        QVERIFY(rig.paste("The ticket costs 120 euros."));
        const QString wanted = rig.target->text().replace("120", "95");
        QTest::keyClick(rig.target, Qt::Key_Escape); // with nothing to stop
        Rig::retype(rig.target, "120", "95");
        QVERIFY(rig.settle());
        QCOMPARE(rig.target->text(), wanted);
        QTRY_VERIFY(rig.remarks(RemarkList::Words).join(' ').contains(QRegularExpression("120|95")));
    }

    void remembersWhatIsConfirmed() {
        REQUIRE_HUB_MODEL();
        Rig rig;
        const QString sentence = "Please send the signed form to our office by Friday.";
        QVERIFY(rig.paste(sentence + "\n\n" + sentence + "\n\n" + QString(sentence).replace("Friday", "Monday")));
        const QString mine = "Bitte das Formular bis Freitag schicken.";
        Rig::retype(rig.target, rig.document().items()[0].text(), mine);
        QTest::keyClick(rig.target, Qt::Key_Return, Qt::ControlModifier);
        QTRY_COMPARE_WITH_TIMEOUT(Rig::marked(rig.target, Mark::Style::Remembered), QStringList{mine}, kPatienceMs);

        rig.target->showCaretAt(rig.document().items()[2].target.start);
        QCoreApplication::processEvents();
        auto* matches = rig.page->findChild<QWidget*>("matches");
        QTRY_VERIFY(matches->isVisible() && matches->isEnabled());
        QVERIFY(matches->findChildren<QLabel*>().at(1)->text().contains("Monday"));
        QTest::mouseClick(matches->findChild<QPushButton*>(), Qt::LeftButton);
        QCOMPARE(rig.document().items()[2].text(), mine);
    }

    void translatesAgainWithATermFromTheSelection() {
        REQUIRE_HUB_MODEL();
        const auto forget = qScopeGuard([] { saveTerms({}, "en", "de"); });
        Rig rig;
        QVERIFY(rig.paste("The house is small."));
        Rig::select(rig.source, "house");
        QTest::keyClick(rig.source, Qt::Key_G, Qt::ControlModifier);
        auto* dialog = rig.window.findChild<GlossaryDialog*>();
        auto* field = dialog->findChild<QLineEdit*>("translation");
        QTest::keyClicks(field, "Schloss");
        QTest::keyClick(field, Qt::Key_Return);
        QTRY_VERIFY_WITH_TIMEOUT(rig.target->text().contains("Schloss"), kPatienceMs);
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
        QVERIFY(!rig.document().items().back().pending() && rig.document().items()[150].pending());
        QVERIFY(rig.target->visibleSpan().end >= rig.document().items().back().target.end);
        QVERIFY_THROWS_EXCEPTION(Error, rig.page->exports().front().bytes("txt"));
    }

    void opensAFindingInInspectAndDismissesIt() {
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
        QTRY_COMPARE(rig.remarks(RemarkList::SecondAction).value(0), "Dismiss");
        const qsizetype found = rig.remarks(RemarkList::Title).size();
        rig.clickRemark(0, RemarkList::SecondAction);
        QCOMPARE(rig.remarks(RemarkList::Title).size(), found - 1);
        QTest::keyClick(rig.target, Qt::Key_Z, Qt::ControlModifier);
        QTRY_COMPARE(rig.remarks(RemarkList::Title).size(), found);
        rig.clickRemark(0, RemarkList::FirstAction);
        QCOMPARE(requests.size(), 1);
        QCOMPARE(requests[0][0].value<InspectRequest>().source, rig.source->text());
    }

    void keepsMarkupAsText() {
        REQUIRE_HUB_MODEL();
        Rig rig;
        QVERIFY(rig.paste("=1+1 is <b>easy</b> &amp; fun.\n\nA bell\a rings."));
        for (const char* kept : {"=1+1", "<b>", "</b>", "&amp;"})
            QVERIFY2(rig.target->text().contains(kept), qPrintable(rig.target->text()));
        const std::vector<Export> exports = rig.page->exports();
        QVERIFY(exports[1].bytes("csv").contains("\n\"'=1+1 is <b>easy</b> &amp; fun.\","));
        QXmlStreamReader svg(exports[2].bytes("svg"));
        svg.readNextStartElement();
        QVERIFY(svg.readElementText(QXmlStreamReader::IncludeChildElements).contains("<b>easy</b> &amp; fun"));
        QVERIFY(!svg.hasError());
    }
};

BEAMSCOPE_TEST(TranslateTest)

} // namespace beamscope::translate_test

#include "translate_test.moc"
