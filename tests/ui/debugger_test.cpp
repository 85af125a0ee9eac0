#include "inspect_driver.h"
#include "tests/support/test.h"
#include "ui/inspect/findings_panel.h"
#include "ui/inspect/hypothesis_list.h"
#include "ui/inspect/map_filler.h"
#include "ui/inspect/why_card.h"

#include <QLineEdit>

namespace beamscope::debugger_test {

using test::InspectDriver;

class DebuggerTest : public QObject {
    Q_OBJECT
private slots:
    void init() { REQUIRE_HUB_MODEL(); }

    void theBarsOfTheChartAddUpToTheLead() {
        const InspectDriver app(test::kHubModel);
        app.set("beam", "4");
        app.type("The old man opened the door slowly.");
        QVERIFY(app.settle());
        QTest::mouseClick(app.page.hypotheses()->viewport(), Qt::LeftButton, {},
                          app.page.hypotheses()->rowRect(2).center());
        QCOMPARE(app.page.why()->caption()->text(), "Why 1 beats 3");
        double sum = 0;
        for (const MarginTerm& term : app.page.why()->chart()->terms())
            sum += term.value;
        QVERIFY(std::abs(sum - (app.state.trace().winner().score.total() - app.state.hypothesis().score.total())) <
                1e-9);
    }

    void myTranslationIsDrawnIntoTheTree() {
        const InspectDriver app(test::kHubModel);
        app.type("The house is red.");
        QVERIFY(app.settle());
        InspectDriver::enter(app.find<QLineEdit>("mine"), "Das Boot ist blau.");
        QVERIFY(InspectDriver::waitFor([&] { return app.state.mine() != nullptr; }));
        QCOMPARE(app.state.mine()->answer.verdict, WhyNot::Verdict::ScoresLower);
        QCOMPARE(app.page.why()->answer(), "In the search of t5-small: " + app.state.mine()->answer.summary);

        BeamView* view = app.page.beam()->view();
        std::vector<Token> drawn;
        for (const BeamNode& node : view->tree().nodes)
            if (node.mine)
                drawn.push_back(node.token);
        QCOMPARE(drawn, app.state.mine()->answer.mine.tokens);
        QCOMPARE(app.translation(), "Das Boot ist blau.");
        QTest::keyClick(view, Qt::Key_Escape);
        QCOMPARE(app.translation(), app.ranking().front());
        view->zoomToFit();
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->positionOf(view->tree().nodes.size() - 1));
        QCOMPARE(app.translation(), "Das Boot ist blau.");

        InspectDriver::enter(app.find<QLineEdit>("mine"), "房子");
        QTRY_VERIFY_WITH_TIMEOUT(app.page.why()->answer().contains("房"), 60000);
        QVERIFY(!app.state.mine());
        InspectDriver::enter(app.find<QLineEdit>("mine"), "Das Haus 房 ist alt.");
        QVERIFY(InspectDriver::waitFor([&] { return app.state.mine() != nullptr; }));
        QCOMPARE(app.state.mine()->answer.mineText, "Das Haus ist alt.");
        QVERIFY(app.page.why()->answer().contains("房"));
    }

    void aCellOfTheMapLeadsToItsWinner() {
        const InspectDriver app(test::kHubModel);
        app.set("beam", "3");
        app.type("Well, thank you very much.");
        MapView* view = app.page.map();
        QVERIFY(InspectDriver::waitFor([&] { return view->map().winners.size() > 1; }));
        const WinnerMap map = view->map();
        const int cell = std::ranges::find(map.cells, 1) - map.cells.begin();
        const int columns = map.alphas.size();
        QTest::mouseClick(view, Qt::LeftButton, {}, view->cellRect(cell % columns, cell / columns).center().toPoint());
        QVERIFY(app.settle());
        QCOMPARE(app.state.trace().winner().tokens, map.winners[1]);
        QCOMPARE(app.find<NumberSlider>("alpha")->value(), map.alphas[cell % columns]);
    }

    void steeringForcesBansAndIsUndone() {
        const InspectDriver app(test::kHubModel);
        app.type("The house is red.");
        QVERIFY(app.settle());
        const QString unsteered = app.translation();
        BeamView* view = app.page.beam()->view();
        const auto clickSecondWord = [&] {
            const Place place = ancestorAt(app.state.trace(), app.state.selected(), 1);
            QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->positionOf(view->tree().nodeAt(place)));
            return InspectDriver::waitFor([&] { return app.find<QPushButton>("ban") != nullptr; });
        };
        QVERIFY(clickSecondWord());
        QPushButton* other = app.page.findChildren<QPushButton*>("alternative").at(1);
        const QString word = other->text().section(' ', 0, 0);
        QTest::mouseClick(other, Qt::LeftButton);
        QVERIFY(app.settle());
        QVERIFY2(app.translation().startsWith("Das " + word), qPrintable(app.translation()));
        app.click("undo");
        QVERIFY(app.settle());
        QCOMPARE(app.translation(), unsteered);

        QVERIFY(clickSecondWord());
        app.click("ban");
        QVERIFY(app.settle());
        QVERIFY(app.ranking().filter(QRegularExpression("\\bHaus\\b")).isEmpty());
        InspectDriver::enter(app.find<QLineEdit>("prefix"), "Rot ist");
        QTRY_VERIFY(app.page.inspector().settled() && app.translation().startsWith("Rot ist"));
        app.click("undo");
        app.click("redo");
        QVERIFY(app.settle());
        QVERIFY(app.translation().startsWith("Rot ist"));
        app.click("clear");
        QVERIFY(app.settle());
        QCOMPARE(app.translation(), unsteered);
    }

    void anOmissionIsMendedByTheAlphaThatIsOffered() {
        const InspectDriver app(kTeachingModel);
        app.set("alpha", "0");
        app.type("我需要一张去东京的票。");
        QVERIFY(InspectDriver::waitFor([&] { return app.find<QPushButton>("repair") != nullptr; }));
        QVERIFY(!app.translation().contains("Tokyo"));
        QVERIFY(app.page.sentences()->source()->findings().at(0).span.of(app.page.source()).contains("东京"));
        const QList<QPushButton*> repairs = app.page.findChildren<QPushButton*>("repair");
        const auto alpha = std::ranges::find_if(repairs, [](QPushButton* b) { return b->text().contains("α"); });
        QVERIFY(alpha != repairs.end());
        QTest::mouseClick(*alpha, Qt::LeftButton);
        QVERIFY(app.settle());
        QVERIFY(app.translation().contains("Tokyo"));
        app.page.inspector().history().undo();
        QCOMPARE(app.session.options().alpha, 0.0);
    }

    void aFindingIsUnderlinedAndItsRepairRemovesIt() {
        const InspectDriver app(test::kHubModel);
        app.session.setOptions({.scoring = scoringNamed("base"), .beam = 4, .maxLength = 4});
        app.type("The old man opened the door slowly.");
        FindingsPanel* panel = app.page.findings();
        QVERIFY(InspectDriver::waitFor([&] { return app.find<QPushButton>("repair") != nullptr; }));
        const Finding finding = panel->review()->findings.front();
        QVERIFY(!(finding.inSource ? app.page.sentences()->source() : app.page.sentences()->translation())
                     ->findings()
                     .empty());
        const QString faulty = app.translation();
        app.click("repair");
        QVERIFY(InspectDriver::waitFor([&] { return panel->review() && panel->review()->target != faulty; }));
        QCOMPARE(std::ranges::count(panel->review()->findings, finding), 0);
    }
};

BEAMSCOPE_TEST(DebuggerTest)

} // namespace beamscope::debugger_test

#include "debugger_test.moc"
