// Works the real window as the docs describe it, and saves what it shows. make.sh runs it.
//     screenshots FOLDER SOURCE_FILE TRANSLATION_FILE [PICTURE...]

#include "../ui/inspect_driver.h"
#include "tests/support/test.h"
#include "ui/compare/check_panel.h"
#include "ui/compare/compare_page.h"
#include "ui/inspect/attention_card.h"
#include "ui/inspect/attention_dialog.h"
#include "ui/inspect/findings_panel.h"
#include "ui/inspect/hypothesis_list.h"
#include "ui/theme.h"

#include <QApplication>
#include <QDialog>
#include <QLineEdit>
#include <QTabBar>
#include <QTableView>

namespace beamscope {
namespace {

using test::InspectDriver;
using Part = InspectPage::Part;

QString argument(int index) {
    return QCoreApplication::arguments().at(index);
}

void save(QWidget& widget, const QString& name) {
    for (QLineEdit* field : widget.findChildren<QLineEdit*>())
        field->setCursorPosition(0);
    for (QPlainTextEdit* field : widget.findChildren<QPlainTextEdit*>())
        field->setCursorWidth(0);
    if (QWidget* focus = QApplication::focusWidget())
        focus->clearFocus();
    if (!widget.grab().save(argument(1) + '/' + name + ".png"))
        qFatal("%s could not be saved.", qPrintable(name));
}

/// Until findings, repairs and the map are all there, and nothing moves.
void waitForRest(const InspectDriver& app) {
    for (int calm = 0; calm < 4; calm = app.session.worker()->idle() ? calm + 1 : 0)
        QTest::qWait(150);
}

void saveAtRest(InspectDriver& app, const QString& name) {
    waitForRest(app);
    save(app.window, name);
}

void inspect() {
    InspectDriver app(kTeachingModel);
    app.set("alpha", "0.1");
    app.set("beta", "0.4");
    app.set("beam", "5");
    app.type("我想喝一杯咖啡，再吃一个苹果。");
    app.click("tree");
    saveAtRest(app, "inspect");
}

/// Frames, each named with its place and the hundredths of a second that it is to be shown for.
void alpha() {
    InspectDriver app(kTeachingModel);
    app.page.setVisibleParts({Part::Source, Part::Translation, Part::Search, Part::Beam, Part::Hypotheses});
    app.window.resize(1180, 560);
    app.set("beam", "4");
    app.set("alpha", "0");
    app.type("我想喝一杯咖啡，再吃一个苹果。");
    app.click("tree");
    int frame = 100;
    const auto shoot = [&](int delay) { save(app.page, QString("alpha-%1-%2").arg(frame++).arg(delay)); };
    waitForRest(app);
    shoot(200);
    for (int move = 1; move <= 5; ++move) {
        QTest::keyClick(app.find<NumberSlider>("alpha")->slider(), Qt::Key_PageUp);
        if (!app.settle())
            qFatal("The search did not end.");
        for (QTest::qWait(30); app.page.hypotheses()->sliding(); QTest::qWait(45))
            shoot(7);
        waitForRest(app);
        shoot(move == 5 ? 300 : 45);
    }
}

/// The map of a long sentence takes long, and is not in the picture.
void saveWithFindings(InspectDriver& app, const QString& name) {
    if (!InspectDriver::waitFor([&] { return app.page.findings()->review() != nullptr; }))
        qFatal("The findings did not come.");
    if (!app.page.findings()->review()->findings.empty())
        (void)InspectDriver::waitFor([&] { return app.find<QPushButton>("repair") != nullptr; });
    QTest::qWait(400);
    save(app.window, name);
}

void longSentence() {
    InspectDriver app(test::kHubModel);
    app.window.resize(1280, 720);
    app.set("alpha", "0");
    app.type(
        "Thousands of commuters were stranded on Monday morning after a signal failure outside the main station, "
        "the third this month, brought all trains to a halt for almost two hours, according to the railway company.");
    saveWithFindings(app, "long");
}

void longSentenceAtAWideBeam() {
    InspectDriver app(test::kHubModel);
    Theme::instance().setMode(Theme::Mode::Dark);
    app.set("beam", "20");
    app.type("When the storm finally reached the harbour late on Sunday evening, the old fishermen, who had seen far "
             "worse in their youth, quietly tied up their boats and walked home through the empty streets without "
             "saying a word to anyone.");
    saveWithFindings(app, "long-dark");
}

void heads() {
    InspectDriver app(test::kHubModel);
    app.type("My sister, who hates flying, took the night train to Vienna.");
    waitForRest(app);
    app.click("more");
    app.click("attention");
    waitForRest(app);
    save(*app.page.findChild<AttentionDialog*>(), "heads");
}

void omission() {
    InspectDriver app(kTeachingModel);
    auto* compare = app.window.page<ComparePage>();
    app.window.resize(1280, 720);
    compare->menuActions(Page::Menu::File).front()->trigger();
    compare->checkPanel()->takeFile(argument(2));
    compare->checkPanel()->takeFile(argument(3));
    waitForRest(app);
    const QList<QTableView*> tables = compare->findChildren<QTableView*>(); // the other one has the tallies
    QTableView* lines =
        *std::ranges::max_element(tables, {}, [](QTableView* table) { return table->model()->rowCount(); });
    const QModelIndexList found = lines->model()->match(lines->model()->index(0, RiskTable::Source), Qt::DisplayRole,
                                                        "东京", 1, Qt::MatchContains);
    if (found.isEmpty())
        qFatal("The line is not among the %d checked.", lines->model()->rowCount());
    lines->setCurrentIndex(found.front());
    save(app.window, "check");

    app.window.resize(1440, 900);
    QTest::keyClick(lines, Qt::Key_Return);
    waitForRest(app);
    app.set("alpha", "0");
    InspectDriver::enter(app.find<QLineEdit>("mine"), {});
    saveAtRest(app, "omission");
}

void repetition() {
    InspectDriver app(kTeachingModel);
    app.type("你知道去北京站的路怎么走吗？");
    waitForRest(app);
    InspectDriver::enter(app.find<QLineEdit>("mine"), "Do you know the way to Beijing Station?");
    waitForRest(app);
    QTest::keyClick(app.page.hypotheses(), Qt::Key_Escape);
    saveAtRest(app, "repetition");
}

void compare() {
    InspectDriver app(kTeachingModel);
    app.type("我明天早上想和我妹妹一起去公园。");
    app.window.showPage(app.window.page<ComparePage>());
    saveAtRest(app, "compare");
}

void translate() {
    InspectDriver app(test::kHubModel);
    app.window.resize(1280, 440);
    app.window.findChild<QTabBar*>("tabs")->setCurrentIndex(0);
    app.window.findChild<QPlainTextEdit*>("sourceText")
        ->setPlainText(
            "Dear guests,\n\nThe museum is closed on Mondays. The night train to Vienna leaves at 21:40 from "
            "platform 7. Please write to desk@example.org if you need a ticket.\n\nMy room was cold. The "
            "parcel arrived on time, but sadly two of the glasses were broken.");
    saveAtRest(app, "translate");
}

void lesson() {
    InspectDriver app(kTeachingModel);
    app.window.resize(1280, 720);
    app.window.openFile(":/lessons/5-attention-as-coverage.lesson.json");
    for (int press = 0; press < 3; ++press) {
        waitForRest(app);
        QTest::mouseClick(app.window.findChild<QWidget*>("stepForward"), Qt::LeftButton);
    }
    saveAtRest(app, "lesson");
}

void models() {
    InspectDriver app(test::kHubModel);
    QTest::mouseClick(app.window.findChild<QWidget*>("model"), Qt::LeftButton);
    waitForRest(app);
    save(*QApplication::activeModalWidget(), "models");
}

} // namespace
} // namespace beamscope

int main(int argc, char** argv) {
    using namespace beamscope;
    test::isolateFromUser();
    const QApplication application(argc, argv);
    if (argc < 4)
        qFatal("Run tests/screenshots/make.sh instead.");
    const QStringList wanted = QCoreApplication::arguments().mid(4);
    const std::map<QString, void (*)()> scenes{{"inspect", inspect},       {"alpha", alpha},
                                               {"long", longSentence},     {"long-dark", longSentenceAtAWideBeam},
                                               {"heads", heads},           {"omission", omission},
                                               {"repetition", repetition}, {"compare", compare},
                                               {"translate", translate},   {"models", models},
                                               {"lesson", lesson}};
    for (const auto& [name, scene] : scenes)
        if (wanted.isEmpty() || wanted.contains(name))
            scene();
}
