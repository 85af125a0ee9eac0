#include "core/search/decoding.h"
#include "inspect_driver.h"
#include "tests/support/hub_server.h"
#include "tests/support/test.h"
#include "ui/common/banner.h"
#include "ui/inspect/attention_card.h"
#include "ui/inspect/attention_dialog.h"
#include "ui/inspect/hypothesis_list.h"
#include "ui/theme.h"

#include <QComboBox>

namespace beamscope::inspect_test {

using test::InspectDriver;

const QString kSentence = "Do you know the way to the old station, or should we ask someone?";

/// What a search on a tree of its own ranks, under the session's settings.
QStringList freshRanking(const Session& session, const QString& source) {
    const Engine& engine = *session.engine();
    // The window's worker may be using the model, so the search takes its turn there.
    Channel channel(session.worker());
    QStringList texts;
    channel.run(
        [&engine, source, options = session.options(), attention = session.attention()](const Job&) {
            const Trace trace = search(engine.model->prepare(source, attention).tree, options);
            QStringList found;
            for (const Hypothesis& hypothesis : trace.hypotheses(trace.lastStep()))
                found << engine.model->text(hypothesis.tokens);
            return found;
        },
        [&texts](QStringList found) { texts = std::move(found); });
    return InspectDriver::waitFor([&] { return !channel.busy(); }) ? texts : QStringList();
}

class InspectTest : public QObject {
    Q_OBJECT
private slots:
    void changesThemeAfterOtherWindowsHaveGone() {
        for (const Theme::Mode mode : {Theme::Mode::Dark, Theme::Mode::Light, Theme::Mode::Dark, Theme::Mode::Light}) {
            InspectDriver app;
            Theme::instance().setMode(mode);
            QTRY_COMPARE(app.window.grab().toImage().pixelColor(2, 300), colors().window);
        }
    }

    void init() { REQUIRE_HUB_MODEL(); }

    void typeStepAndMoveAlpha() {
        const InspectDriver app(test::kHubModel);
        app.session.setScoring(scoringNamed("cs"));
        app.set("beam", "8");
        app.set("alpha", "0");
        QTest::keyClicks(app.page.sentences()->source(), kSentence); // no Enter: the pause starts the search
        QVERIFY(app.settle());
        const QStringList before = app.ranking();
        QCOMPARE(before, freshRanking(app.session, kSentence));
        QCOMPARE(app.translation(), before.front());
        QVERIFY(before.front().contains("Weg"));

        BeamView* tree = app.page.beam()->view();
        QTest::keyClick(tree, Qt::Key_Home);
        QTest::keyClick(tree, Qt::Key_Right);
        app.click("forward");
        QCOMPARE(app.state.step(), 2);
        QCOMPARE(app.state.hypothesis().tokens.size(), 3);
        QCOMPARE(app.translation(), app.ranking().front());
        app.click("pieces");
        QCOMPARE(app.page.attention()->plot()->table().columns.size(), 3);
        app.click("play");
        QTRY_VERIFY(app.state.step() > 2);
        QTest::keyClick(tree, Qt::Key_End);
        QVERIFY(app.state.atEnd() && !app.page.beam()->playback()->playing());

        for (int press = 0; press < 12; ++press)
            QTest::keyClick(app.find<NumberSlider>("alpha")->slider(), Qt::Key_PageUp);
        QVERIFY(app.settle());
        QCOMPARE(app.state.trace().options.alpha, 0.6);
        QVERIFY(app.ranking() != before);
        QCOMPARE(app.ranking(), freshRanking(app.session, kSentence));
        QVERIFY(std::ranges::any_of(app.state.rows(), [](const RankedRow& row) { return row.rise != 0 || row.fresh; }));
    }

    void whatIsDrawnAddsUpToWhatIsScored() {
        const InspectDriver app(test::kHubModel);
        app.session.setScoring(scoringNamed("ln+cp+cs"));
        app.type("Unbelievably, the watchmaker overslept.");
        for (const char* attention : {"5", "1:3/later,words", "2:0,4/raw,norm"}) {
            app.session.setAttention(AttentionChoice::parse(attention));
            QVERIFY(app.settle());
            QTest::mouseClick(app.page.hypotheses()->viewport(), Qt::LeftButton, {},
                              app.page.hypotheses()->rowRect(1).center());
            QCOMPARE(app.translation(), app.ranking().at(1));
            for (int grain = 0; grain < 2; ++grain) {
                app.click("pieces");
                const CoverageTable& table = app.page.attention()->plot()->table();
                double coverage = 0;
                double score = 0;
                double penalty = 0;
                for (const CoverageTable::Row& row : table.rows) {
                    coverage += row.coverage;
                    score += row.score.value_or(0);
                    penalty += row.penalty.value_or(0);
                }
                const Hypothesis& scored = app.state.hypothesis();
                QVERIFY(std::abs(coverage - std::accumulate(scored.coverage().begin(), scored.coverage().end(), 0.0)) <
                        1e-6);
                QVERIFY(std::abs(score - scored.measures.coverageScore) < 1e-9);
                QVERIFY(std::abs(penalty - scored.measures.coveragePenalty) < 1e-9);
            }
        }
    }

    void hoverLightsOneWordEverywhere() {
        const InspectDriver app(test::kHubModel);
        app.type("The house is red.");
        QVERIFY(app.settle());
        SentenceEdit* source = app.page.sentences()->source();
        SentenceEdit* translation = app.page.sentences()->translation();
        QTextCursor cursor = source->textCursor();
        cursor.setPosition(6);
        InspectDriver::hover(source->viewport(), source->cursorRect(cursor).center());
        QCOMPARE(translation->lit().of(app.translation()), "Haus");

        AttentionPlot* plot = app.page.attention()->plot();
        InspectDriver::hover(plot->canvas(), plot->cellCenter(3, 3));
        QCOMPARE(source->lit().of(source->toPlainText()), "red");
        QCOMPARE(translation->lit().of(app.translation()), "rot");

        BeamView* tree = app.page.beam()->view();
        InspectDriver::hover(tree->viewport(), tree->positionOf(tree->tree().nodeAt(
                                                   ancestorAt(app.state.trace(), app.state.selected(), 1))));
        QCOMPARE(source->lit().of(source->toPlainText()), "house");
    }

    void aLongerTextIsInspectedSentenceBySentenceOrAsOne() {
        const InspectDriver app(test::kHubModel);
        app.type("The house is red. The dog sleeps.");
        QVERIFY(app.settle());
        QVERIFY(app.translation().contains("Hund"));
        app.click("backSentence");
        QVERIFY(app.settle());
        QCOMPARE(app.state.inspection()->source.text, "The house is red.");
        app.click("asOne");
        QVERIFY(app.settle());
        QCOMPARE(app.state.inspection()->source.text, "The house is red. The dog sleeps.");
    }

    void aRequestBringsItsOwnSearchAndLeavesTheSessionAlone() {
        const InspectDriver app(test::kHubModel);
        const SearchOptions before = app.session.options();
        app.session.inspect(
            {.source = "The house is red.", .options = SearchOptions{.beam = 7}, .steering = {.bans = {"Haus"}}});
        QVERIFY(app.settle());
        QCOMPARE(app.state.trace().options.beam, 7);
        QVERIFY(!app.translation().contains(QRegularExpression("\\bHaus\\b")));
        app.set("alpha", "0.15");
        QVERIFY(app.settle());
        QCOMPARE(app.state.trace().options.alpha, 0.15);
        QCOMPARE(app.session.options(), before);
        app.type("The dog sleeps.");
        QVERIFY(app.settle());
        QCOMPARE(app.state.trace().options, before);
    }

    void eitherLegCanBeChosen() {
        const InspectDriver app(kTeachingModel);
        Engine engine = *app.session.engine();
        engine.onward = std::make_shared<const Engine>(*test::engineNamed(test::kHubModel));
        app.session.setEngine(std::make_shared<const Engine>(engine));
        app.type("我喜欢猫。");
        QVERIFY(app.settle());
        const QString english = app.translation();
        QTest::keyClick(app.find<QComboBox>("leg"), Qt::Key_Down);
        QTRY_COMPARE(app.page.source(), english);
        QVERIFY(app.settle());
        QVERIFY2(app.translation().contains("Katze"), qPrintable(app.translation()));
        QCOMPARE(app.state.inspection()->attention, engine.onward->settings.attention);
        QTest::keyClick(app.find<QComboBox>("leg"), Qt::Key_Up);
        QTRY_VERIFY(app.page.inspector().settled() && app.translation() == english);
    }

    void charactersThatTheModelLacksAreShown() {
        const InspectDriver app(test::kHubModel);
        app.type("Doctors recommend it.");
        QVERIFY(app.settle());
        QVERIFY2(app.translation().contains("Ärzte"), qPrintable(app.translation()));
        app.type("He lives in Łomza.");
        QVERIFY(app.settle());
        QVERIFY2(app.translation().contains("Łomza"), qPrintable(app.translation()));
    }

    void aHeadIsPickedFromTheThumbnails() {
        const InspectDriver app(test::kHubModel);
        app.type("The house is red.");
        QVERIFY(app.settle());
        app.click("more");
        app.click("attention");
        app.click("head 2:5");
        QVERIFY(app.settle());
        QCOMPARE(app.state.inspection()->attention.heads, (std::vector<AttentionChoice::Head>{{2, 5}}));
        app.click("plain");
        QCOMPARE(app.session.attention(), AttentionChoice::parse("5"));
        app.click("calibrated");
        QCOMPARE(app.session.attention(), app.session.engine()->settings.attention);
    }

    void eachFailureGivesOneMessageAndKeepsTheText() {
        const InspectDriver app(test::kHubModel);
        app.type("The house is red.");
        QVERIFY(app.settle());
        test::HubServer hub;
        hub.becomeTheHub();
        hub.addModel("some/cut", "cut off");
        hub.addModel("some/bert", "weights");
        hub.addFile("some/bert", "config.json", R"({"model_type": "bert"})");
        const auto refuses = [&](const QString& model, const QString& cause) {
            app.session.openModel(model);
            QVERIFY(InspectDriver::waitFor([&] { return app.session.opening().isEmpty(); }));
            QVERIFY(app.window.banner()->showsError());
            QVERIFY2(app.window.banner()->text().contains(cause), qPrintable(app.window.banner()->text()));
        };
        refuses("some/typo", "some/typo");
        refuses("some/bert", "bert");
        refuses("some/cut", "some--cut");
        qputenv("HF_HUB_OFFLINE", "1");
        refuses("some/other", "some/other");
        qunsetenv("HF_HUB_OFFLINE");
        app.session.setOptions({.alpha = 2});
        QVERIFY(app.window.banner()->text().contains("between 0 and 1"));

        QCOMPARE(app.page.sentences()->source()->toPlainText(), "The house is red.");
        const QString tooLong = QString("so ").repeated(kMaxSourcePieces + 1);
        app.page.setSource(tooLong);
        QTRY_VERIFY(app.page.banner()->text().contains(QString::number(kMaxSourcePieces)));
        QCOMPARE(app.page.sentences()->source()->toPlainText(), tooLong);
        app.type("The dog sleeps.");
        QVERIFY(app.settle());
        QVERIFY(app.translation().contains("Hund") && app.page.banner()->isHidden());
    }

    void aStalledDownloadDoesNotStopTheModel() {
        const InspectDriver app(test::kHubModel);
        test::HubServer hub;
        hub.becomeTheHub();
        hub.addModel("some/slow", QByteArray(100000, 'w'));
        hub.tamper([](const test::HubRequest& request, test::HubReply& reply) {
            reply.hang = request.gets("model.safetensors");
            reply.sent = reply.hang ? 1000 : -1;
        });
        app.session.openModel("some/slow");
        QTRY_VERIFY(!hub.requests().empty() && hub.requests().back().gets("model.safetensors"));
        app.type("The dog sleeps.");
        QVERIFY(app.settle());
        QCOMPARE(app.session.opening(), "some/slow");
        QTest::mouseClick(app.window.findChild<QWidget*>("opening")->findChild<QPushButton*>(), Qt::LeftButton);
        QTRY_VERIFY(app.session.downloader()->idle());
        QCOMPARE(app.session.engine()->name, test::kHubModel);
        QVERIFY(app.window.banner()->isHidden());
    }
};

BEAMSCOPE_TEST(InspectTest)

} // namespace beamscope::inspect_test

#include "inspect_test.moc"
