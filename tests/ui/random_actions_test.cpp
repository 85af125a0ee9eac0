#include "inspect_driver.h"
#include "tests/support/test.h"
#include "ui/inspect/attention_card.h"
#include "ui/inspect/attention_dialog.h"
#include "ui/inspect/hypothesis_list.h"
#include "ui/inspect/map_view.h"
#include "ui/lessons/lessons_page.h"
#include "ui/theme.h"
#include "ui/translate/translate_page.h"

#include <QApplication>
#include <QHelpEvent>
#include <QLineEdit>
#include <QTabBar>
#include <QTreeView>

#include <random>

namespace beamscope::random_actions_test {

using test::InspectDriver;

const QStringList kTexts{"The house is red.",
                         "我喜欢喝茶。",
                         "他明天不来。你呢？",
                         "Good morning. How are you?",
                         "",
                         " ",
                         "<b>&amp; =1+1",
                         "🙂",
                         "12,5 %",
                         "no no no no no no no",
                         "a b c d e f g h i j k l m n o p q r s t u v w",
                         "\u200b"};

/// Does whatever a user could, without waiting for the answers.
class Monkey {
public:
    Monkey(InspectDriver& app, unsigned seed, QStringList models)
        : app_(app), random_(seed), models_(std::move(models)) {}

    void act() {
        const int dice = below(100);
        if (below(40) == 0)
            app_.window.showPage(
                pick<Page*>({&app_.page, &app_.page, &translate_, &translate_, app_.window.page<LessonsPage>()}));
        else if (app_.window.currentPage() == &translate_)
            edit();
        else if ((app_.window.currentPage() != &app_.page && dice < 70) || (dice >= 76 && dice < 93))
            pressButton();
        else if (dice < 12)
            write();
        else if (dice < 32)
            moveSetting();
        else if (dice < 64)
            point();
        else if (dice < 76)
            QTest::keyClick(app_.page.beam()->area(),
                            pick<Qt::Key>({Qt::Key_Left, Qt::Key_Right, Qt::Key_Home, Qt::Key_End, Qt::Key_Space,
                                           Qt::Key_Return, Qt::Key_Down}));
        else
            changeSurroundings();
        if (below(8) == 0)
            QTest::qWait(below(12));
        else
            QCoreApplication::processEvents();
    }

private:
    int below(int limit) { return static_cast<int>(random_() % std::max(1, limit)); }
    template <typename Item>
    Item pick(const QList<Item>& items) {
        return items[below(items.size())];
    }

    void write() {
        if (app_.window.currentPage() != &app_.page) {
            for (auto* pane : app_.window.currentPage()->findChildren<QPlainTextEdit*>())
                if (!pane->isReadOnly())
                    pane->insertPlainText(pick(kTexts));
        } else if (QLineEdit* field = app_.find<QLineEdit>(pick<const char*>({"mine", "prefix", "bans", "", "", ""}));
                   field != nullptr && !field->objectName().isEmpty()) {
            InspectDriver::enter(field, pick(QStringList{"I like tea.", "Das Haus", "the", "茶", ""}));
        } else if (below(4) == 0) {
            QTest::keyClick(app_.page.sentences()->source(),
                            pick<Qt::Key>({Qt::Key_Backspace, Qt::Key_A, Qt::Key_Left}));
        } else {
            app_.type(pick(kTexts));
        }
    }

    void edit() {
        TextPane* pane = pick<TextPane*>({translate_.sourcePane(), translate_.targetPane(), translate_.targetPane()});
        const int dice = below(100);
        pane->setFocus();
        if (dice < 15)
            pane->insertPlainText(pick(kTexts) + pick(QStringList{" ", "\n", "\n\n"}));
        else if (dice < 35)
            QTest::keyClicks(pane, pick(QStringList{"a", "Das ", "I ", ". ", "7"}));
        else if (dice < 55)
            QTest::keyClick(pane,
                            pick<Qt::Key>({Qt::Key_Backspace, Qt::Key_Delete, Qt::Key_Tab, Qt::Key_Return, Qt::Key_Left,
                                           Qt::Key_Up, Qt::Key_End, Qt::Key_Escape}),
                            below(4) == 0 ? Qt::ShiftModifier : Qt::NoModifier);
        else if (dice < 72)
            clickIn(pane->viewport(), {below(300), below(80)});
        else if (dice < 78)
            clickIn(translate_.findChild<QTreeView*>()->viewport(), {below(1400), below(60)});
        else if (dice < 98)
            translate_
                .findChild<QAction*>(
                    pick<const char*>({"undo", "undo", "redo", "otherWords", "confirm", "revert", "keepLines",
                                       "openFind", "findAgain", "copy", "inspect", "clear"}))
                ->trigger();
        else
            app_.session.setEngine(std::make_shared<const Engine>(*test::engineNamed(pick(models_))));
        if (QWidget* popup = QApplication::activePopupWidget())
            QTest::keyClick(popup, pick<Qt::Key>({Qt::Key_Down, Qt::Key_Return, Qt::Key_Return, Qt::Key_Escape}));
    }

    void clickIn(QWidget* view, QPoint place) {
        InspectDriver::hover(view, place);
        QHelpEvent tip(QEvent::ToolTip, place, view->mapToGlobal(place));
        if (below(6) == 0)
            QCoreApplication::sendEvent(view, &tip);
        if (below(2) == 0 && view->rect().contains(place))
            QTest::mouseClick(view, Qt::LeftButton, {}, place);
    }

    void moveSetting() {
        if (below(6) == 0)
            app_.session.setScoring(kScorings[below(kScorings.size())]);
        else if (below(6) == 0)
            InspectDriver::enter(app_.page.findChild<NumberSlider*>("beam")->box(),
                                 pick(QStringList{"1", "2", "5", "30"}));
        else
            QTest::keyClick(
                app_.page.findChild<NumberSlider*>(pick<const char*>({"alpha", "beta", "ln-weight", "cp-weight"}))
                    ->slider(),
                pick<Qt::Key>({Qt::Key_PageUp, Qt::Key_PageDown, Qt::Key_Left, Qt::Key_Home, Qt::Key_End}));
    }

    void point() {
        BeamView* tree = app_.page.beam()->view();
        QWidget* view = pick<QWidget*>({tree->viewport(), app_.page.beam()->area()->viewport(),
                                        app_.page.hypotheses()->viewport(), app_.page.attention()->plot()->canvas(),
                                        app_.page.map(), app_.page.sentences()->source()->viewport(),
                                        app_.page.sentences()->translation()->viewport()});
        QPoint place(1 + below(view->width()), 1 + below(view->height()));
        if (view == tree->viewport() && !tree->tree().nodes.empty() && below(3) > 0)
            place = tree->positionOf(below(tree->tree().nodes.size())) + pick<QPoint>({{0, 0}, {10, 8}});
        clickIn(view, place);
    }

    void pressButton() {
        // The buttons of the other pages ask for files.
        Page* page =
            app_.window.currentPage() == app_.window.page<LessonsPage>() ? app_.window.currentPage() : &app_.page;
        QList<QAbstractButton*> buttons = page->findChildren<QAbstractButton*>();
        buttons.removeIf(
            [](QAbstractButton* button) { return !button->isVisible() || button->objectName().isEmpty(); });
        if (!buttons.isEmpty())
            QTest::mouseClick(pick(buttons), Qt::LeftButton);
        if (auto* dialog = app_.page.findChild<AttentionDialog*>(); dialog != nullptr && below(2) == 0)
            dialog->close();
    }

    void changeSurroundings() {
        auto* tabs = app_.window.findChild<QTabBar*>("tabs");
        const int dice = below(20);
        if (app_.window.currentPage() != &app_.page)
            app_.window.showPage(&app_.page);
        else if (dice < 4)
            QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(below(tabs->count())).center());
        else if (dice < 5)
            app_.session.openModel(pick(models_));
        else if (dice < 8)
            app_.session.setEngine(std::make_shared<const Engine>(*test::engineNamed(pick(models_))));
        else if (dice < 10 && app_.page.inspection())
            app_.page.replay(app_.page.inspection());
        else if (dice < 13)
            app_.window.resize(900 + below(700), 500 + below(500));
        else if (const std::vector<Export> exports = app_.page.exports();
                 dice < 16 && exports.size() > 1) // the first takes ten searches
            exportFrom(exports[1 + below(exports.size() - 1)]);
        else
            pick(app_.page.beam()->actions())->trigger();
    }

    static void exportFrom(const Export& what) { QVERIFY(!what.bytes(what.suffixes.front()).isEmpty()); }

    InspectDriver& app_;
    TranslatePage& translate_ = *app_.window.page<TranslatePage>();
    std::mt19937 random_;
    QStringList models_;
};

/// BEAMSCOPE_WINDOWS sets how many windows are opened, worked and closed; each takes 400 actions.
class RandomActionsTest : public QObject {
    Q_OBJECT
private slots:
    void theWindowSurvivesAndStillAnswers_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < std::max(5, qEnvironmentVariableIntValue("BEAMSCOPE_WINDOWS")); ++seed)
            QTest::addRow("%d", seed) << seed;
    }
    void theWindowSurvivesAndStillAnswers() {
        QFETCH(int, seed);
        QStringList models{kTeachingModel, test::kHubModel};
        models.removeIf([](const QString& name) { return test::engineNamed(name) == nullptr; });
        QVERIFY(!models.isEmpty());
        InspectDriver app(models[seed % models.size()]);
        Monkey monkey(app, seed, models);
        for (int action = 0; action < 400; ++action)
            monkey.act();

        app.session.cancelOpening();
        app.window.showPage(&app.page);
        app.session.setOptions({.beam = 3});
        app.page.setSource(QString("Tea %1.").arg(seed));
        QVERIFY(app.settle());
        QCOMPARE(app.state.inspection()->source.text, QString("Tea %1.").arg(seed));
        QCOMPARE(app.state.trace().options, app.session.options());
        QCOMPARE(app.state.inspection()->attention, app.session.attention());
        QCOMPARE(app.translation(), app.ranking().front());

        app.session.setOptions({.beam = 200}); // so that the window goes while it is decoding
    }
};

BEAMSCOPE_TEST(RandomActionsTest)

} // namespace beamscope::random_actions_test

#include "random_actions_test.moc"
