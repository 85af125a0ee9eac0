#include "inspect_driver.h"
#include "tests/support/model_copy.h"
#include "ui/common/banner.h"
#include "ui/inspect/beam_layout.h"
#include "ui/models/prompt_dialog.h"

#include <QPlainTextEdit>
#include <QPointer>
#include <QSpinBox>

namespace beamscope::language_model_test {

class LanguageModelTest : public QObject {
    Q_OBJECT

    static QAction* promptAction(const MainWindow& window) {
        for (QAction* action : window.findChildren<QAction*>())
            if (action->text() == "Prompt…")
                return action;
        return nullptr;
    }

private slots:
    void showsAndChangesThePrompt() {
        test::InspectDriver driver("teaching");
        QVERIFY(!promptAction(driver.window)->isEnabled());
        driver.session.openModel(test::tinyModel("qwen3"), {.from = "en", .to = "de", .reader = false});
        QVERIFY(
            test::InspectDriver::waitFor([&] { return driver.session.engine()->model->info().prompt.has_value(); }));
        driver.type("cat sees green bird.");
        QVERIFY(driver.settle());
        QCOMPARE(driver.translation(), "Katze sieht grün Vogel.");
        const Prompt shipped = driver.session.engine()->model->info().prompt.value_or(Prompt());

        promptAction(driver.window)->trigger();
        QPointer dialog = driver.window.findChild<PromptDialog*>();
        auto* text = dialog->findChild<QPlainTextEdit*>("prompt");
        QCOMPARE(text->toPlainText(), shipped.text);
        text->selectAll();
        QTest::keyClicks(text, "Say it");
        QTest::mouseClick(dialog->findChild<QPushButton*>("use"), Qt::LeftButton);
        QVERIFY(dynamic_cast<Banner*>(dialog->findChild<QFrame*>("banner"))->text().contains("{text}"));
        QTest::keyClicks(text, ": {text} =");
        QTest::keyClick(dialog->findChild<QSpinBox*>("context"), Qt::Key_Up);
        QTest::mouseClick(dialog->findChild<QPushButton*>("use"), Qt::LeftButton);
        QVERIFY(test::InspectDriver::waitFor([&] {
            return !dialog && driver.session.engine()->model->info().prompt == Prompt{"Say it: {text} =", 1};
        }));

        promptAction(driver.window)->trigger();
        QTest::mouseClick(driver.window.findChild<QPushButton*>("reset"), Qt::LeftButton);
        QVERIFY(test::InspectDriver::waitFor([&] { return driver.session.engine()->model->info().prompt == shipped; }));
    }

    void drawsACharacterOfSeveralTokensWhole() {
        test::InspectDriver driver;
        const auto engine = std::make_shared<const Engine>(
            Engine::open(test::tinyModel("qwen3"), {.from = "en", .to = "de", .reader = false}));
        driver.session.setEngine(engine);
        driver.type("water cat.");
        QVERIFY(driver.settle());
        test::InspectDriver::enter(driver.page.findChild<QWidget*>("prefix"), "水");
        QVERIFY(test::InspectDriver::waitFor([&] { return driver.page.inspector().steering().prefix.size() > 2; }));
        QVERIFY(driver.settle());
        QVERIFY(driver.translation().startsWith("水"));
        QStringList labels;
        for (const BeamNode& node : BeamLayout::of(driver.state, {}).nodes)
            labels << node.text;
        QVERIFY(labels.contains("水"));
        QVERIFY(!labels.join(' ').contains("0x"));
    }
};

BEAMSCOPE_TEST(LanguageModelTest)

} // namespace beamscope::language_model_test

#include "language_model_test.moc"
