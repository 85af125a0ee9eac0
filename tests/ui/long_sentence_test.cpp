#include "inspect_driver.h"
#include "legibility.h"
#include "tests/support/test.h"
#include "ui/inspect/attention_card.h"

#include <QAccessible>
#include <QApplication>

namespace beamscope::long_sentence_test {

using test::InspectDriver;
using Part = InspectPage::Part;

const QString kShortest = "The minister said on Monday that the new railway would open two years late, because the "
                          "tunnel under the river had flooded twice during the winter.";
const QString kMiddle = "After a debate that lasted late into the night, the city council voted on Tuesday to close "
                        "the old bridge over the river and to build a new one, although several members warned that "
                        "the cost could double by next spring.";
const QString kLongest = "Researchers at the university, who interviewed more than two thousand teachers in "
                         "fourteen countries, found that children who are read to every evening understand "
                         "considerably more words when they start school, but they cautioned that the difference "
                         "disappears within three years unless libraries and parents continue to encourage reading.";

struct SmallScreen : InspectDriver {
    explicit SmallScreen(const QString& model = {}) : InspectDriver(model) {
        window.showNormal();
        window.resize(1280, 720);
    }

    [[nodiscard]] bool show(const QString& sentence, int beam) const {
        set("beam", QString::number(beam));
        type(sentence);
        const bool settled = settle();
        QCoreApplication::processEvents();
        return settled;
    }

    QPoint centerOf(const std::function<bool(const WrappedBeam::Spot&)>& wanted) const {
        return std::ranges::find_if(page.beam()->wrapped()->beam().spots, wanted)->rect.center().toPoint();
    }
};

/// Hebrew into Arabic, as a list: no model for them is at hand. Hypothesis n has another word at place 4n.
std::shared_ptr<const Inspection> rightToLeftList() {
    const QStringList hebrew = QString("אחרי דיון ארוך החליטה מועצת העיר לסגור את הגשר הישן").split(' ');
    const QStringList arabic = QString("بعد نقاش طويل قرر مجلس المدينة إغلاق الجسر القديم فوق النهر").split(' ');
    NBest list;
    for (int word = 0; word < 40; ++word)
        list.source << ' ' + hebrew[word % hebrew.size()];
    for (int rank = 0; rank < 8; ++rank) {
        NBest::Item& item = list.items.emplace_back(NBest::Item{.logProb = -10.0 - rank});
        for (int word = 0; word < 40; ++word) {
            item.tokens << ' ' + (rank > 0 && word == 4 * rank ? "جلسة" : arabic[word % arabic.size()]);
            item.attention.emplace_back(40)[word] = 1;
        }
        item.attention.emplace_back(40);
    }
    return std::make_shared<const Inspection>(rerank(std::make_shared<const NBest>(list), rerankingOptions()));
}

class LongSentenceTest : public QObject {
    Q_OBJECT
private slots:
    void allOfItIsLegibleOnASmallScreen_data() {
        QTest::addColumn<QString>("sentence");
        QTest::addColumn<int>("beam");
        QTest::newRow("26 words, beam 100") << kShortest << 100;
        QTest::newRow("41 words, beam 10") << kMiddle << 10;
        QTest::newRow("49 words, beam 4") << kLongest << 4;
    }

    void allOfItIsLegibleOnASmallScreen() {
        REQUIRE_HUB_MODEL();
        QFETCH(QString, sentence);
        QFETCH(int, beam);
        SmallScreen app(test::kHubModel);
        QVERIFY(app.show(sentence, beam));
        QCOMPARE(app.window.size(), QSize(1280, 720));
        QCOMPARE(test::legibilityFaults(app.page).join(", "), "");

        // The measure must be able to fail.
        app.window.resize(760, 420);
        QTRY_VERIFY(!test::legibilityFaults(app.page).isEmpty());
    }

    void rightToLeftRunsFromTheRight() {
        const SmallScreen app;
        app.page.replay(rightToLeftList());
        QTRY_COMPARE(test::legibilityFaults(app.page).join(", "), "");
        const auto word = [&](int index) {
            return app.centerOf([=](const auto& spot) { return spot.word == index; }).x();
        };
        QVERIFY(word(0) > word(1) && word(0) > 0.9 * app.page.beam()->wrapped()->width());
        const SentenceEdit* source = app.page.sentences()->source();
        QVERIFY(source->rectOf(source->bars().bars.front().span).right() > 0.98 * source->width());
    }

    void aScreenReaderFindsTheBeamAndTheHypotheses() {
        const SmallScreen app;
        app.page.replay(rightToLeftList());
        QAccessibleInterface* list = QAccessible::queryAccessibleInterface(app.page.hypotheses());
        QCOMPARE(list->role(), QAccessible::List);
        QCOMPARE(list->childCount(), 8);
        QVERIFY(
            list->child(2)->text(QAccessible::Name).startsWith("Hypothesis 3, score −8.40: " + app.ranking().at(2)));
        list->child(2)->actionInterface()->doAction(QAccessibleActionInterface::pressAction());
        QCOMPARE(app.state.selectedRank(), 2);
        QVERIFY(list->child(2)->state().selected && !list->child(0)->state().selected);

        for (BeamArea* view : std::initializer_list<BeamArea*>{app.page.beam()->wrapped(), app.page.beam()->view()}) {
            QAccessibleInterface* beam = QAccessible::queryAccessibleInterface(view);
            QCOMPARE(beam->child(0)->text(QAccessible::Name), "The winner: " + app.ranking().front());
            QCOMPARE(beam->child(1)->text(QAccessible::Name), "Hypothesis 2: “جلسة” instead of “مجلس”.");
            QTest::keyClick(view, Qt::Key_Down);
            QCOMPARE(app.state.selectedRank(), 1);
            QCOMPARE(beam->indexOfChild(beam->focusChild()), 1);
        }
    }

    void theViewsFollowThePointerAndTheStep() {
        REQUIRE_HUB_MODEL();
        const SmallScreen app(test::kHubModel);
        QVERIFY(app.show(kMiddle, 4));
        WrappedView* beam = app.page.beam()->wrapped();
        SentenceEdit* source = app.page.sentences()->source();
        AttentionPlot* plot = app.page.attention()->plot();

        const std::vector<LatticeWord> winner = beam->beam().lattice.winner;
        const int costs = std::ranges::find(winner, "Kosten", &LatticeWord::text) - winner.begin();
        const auto ofCosts = [costs](const WrappedBeam::Spot& spot) { return spot.word == costs; };
        const QPoint place = app.centerOf(ofCosts);
        QVERIFY(!plot->cellsInSight().contains(winner.at(costs).firstSelected, 36));
        InspectDriver::hover(beam->viewport(), place - QPoint(0, 5));
        QCOMPARE(source->lit().of(kMiddle), "cost");
        QVERIFY(plot->cellsInSight().contains(app.state.hover().target, app.state.hover().source));

        app.state.setStep(winner[costs].firstPiece);
        QCOMPARE(beam->beam().lattice.written.size(), costs + 1);
        QCOMPARE(app.centerOf(ofCosts), place);
        QVERIFY(source->bars().bars.at(source->bars().bars.size() - 2).coverage < 0.3);
        QTest::keyClick(beam, Qt::Key_Home);
        QCOMPARE(plot->cellsInSight().topLeft(), QPoint(0, 0));

        QTest::keyClick(beam, Qt::Key_End);
        const Detour detour = beam->beam().lattice.detours.front();
        QTest::mouseClick(beam->viewport(), Qt::LeftButton, {},
                          app.centerOf([](const auto& spot) { return spot.detour == 0; }));
        QCOMPARE(app.state.selectedRank(), detour.ranks.front());
        QVERIFY(app.translation().contains(joinedWords(detour.words)));
        QVERIFY(app.page.hypotheses()->shownText(detour.ranks.front()).contains("…"));

        app.click("tree");
        const int inWords = app.page.beam()->view()->horizontalScrollBar()->maximum();
        app.click("columns");
        QVERIFY(inWords > 0 && app.page.beam()->view()->horizontalScrollBar()->maximum() > 1.5 * inWords);
    }

    void panelsTakeTurnsFoldAndPresent() {
        SmallScreen app;
        app.page.replay(rightToLeftList());
        QVERIFY(QTest::qWaitForWindowActive(&app.window));
        QVERIFY(app.page.card(Part::Attention)->isVisible() && !app.page.card(Part::Map)->isVisible());
        app.click("showMap");
        QVERIFY(!app.page.card(Part::Attention)->isVisible() && app.page.card(Part::Map)->isVisible());

        QTRY_COMPARE(test::legibilityFaults(app.page).join(", "), "");
        QTest::qWait(50); // for the layouts that the new sentence has set going
        const int height = app.page.beam()->height();
        QAbstractButton* fold = app.page.card(Part::Source)->findChild<QAbstractButton*>("fold");
        QTest::mouseClick(fold, Qt::LeftButton);
        QTRY_VERIFY(app.page.beam()->height() > height + 80);
        QTest::mouseClick(fold, Qt::LeftButton);
        QTRY_COMPARE(app.page.beam()->height(), height);

        app.window.resize(1800, 1100);
        QTRY_VERIFY(app.page.card(Part::Attention)->isVisible() && app.page.card(Part::Why)->isVisible());

        QTest::keyClick(app.page.hypotheses(), Qt::Key_F5);
        QVERIFY(app.page.presenting() && app.window.isFullScreen());
        QTest::keyClick(app.page.hypotheses(), Qt::Key_Escape);
        QVERIFY(!app.window.isFullScreen());
        QCOMPARE(app.page.hypotheses()->font().pixelSize(), QApplication::font().pixelSize());
    }
};

BEAMSCOPE_TEST(LongSentenceTest)

} // namespace beamscope::long_sentence_test

#include "long_sentence_test.moc"
