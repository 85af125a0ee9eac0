#include "core/common/files.h"
#include "inspect_driver.h"
#include "tests/support/test.h"
#include "ui/common/banner.h"
#include "ui/inspect/hypothesis_list.h"
#include "ui/inspect/wording.h"
#include "ui/lessons/lesson_player.h"
#include "ui/lessons/lessons_page.h"
#include "ui/lessons/narration_label.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QTemporaryDir>

namespace beamscope::lessons_test {

using test::InspectDriver;

/// The real window on its Lessons page. No model is open on the other pages.
struct Classroom {
    Classroom() {
        window.resize(1440, 900);
        window.showPage(&page);
        window.show();
        (void)QTest::qWaitForWindowActive(&window);
    }
    ~Classroom() { QSettings().clear(); }

    [[nodiscard]] bool settle() const {
        return InspectDriver::waitFor([this] { return player.step() != nullptr && inspect.inspector().settled(); });
    }
    void click(const QString& name) const { QTest::mouseClick(page.findChild<QPushButton*>(name), Qt::LeftButton); }
    void press(Qt::Key key) { QTest::keyClick(window.focusWidget() != nullptr ? window.focusWidget() : &window, key); }
    QString verdict() const {
        const auto* label = page.findChild<QLabel*>("verdict");
        return label->isVisible() ? label->text() : QString();
    }

    /// Works the real controls until they show the step's outcome.
    void solve() const {
        const Scene& outcome = player.step()->task.outcome;
        const SearchOptions wanted = player.lesson()->searches.at(outcome.search).options;
        auto* scorings = inspect.card(InspectPage::Part::Search)->findChild<QComboBox*>();
        while (inspect.session().options().scoring != wanted.scoring) {
            QVERIFY(scorings->isVisible());
            const bool last = scorings->currentIndex() + 1 == scorings->count();
            QTest::keyClick(scorings, last ? Qt::Key_Home : Qt::Key_Down);
        }
        const auto set = [this](const char* name, double now, double value) {
            auto* slider = inspect.findChild<NumberSlider*>(name);
            QVERIFY(now == value || slider->isVisible());
            if (now != value)
                InspectDriver::enter(slider->box(), QString::number(value));
        };
        const SearchOptions now = inspect.session().options();
        set("alpha", now.alpha, wanted.alpha);
        set("beta", now.beta, wanted.beta);
        set("beam", now.beam, wanted.beam);
        if (const auto& attention = player.lesson()->searches.at(outcome.search).attention;
            attention && attention != inspect.session().attention()) {
            if (!inspect.findChild<QPushButton*>("attention")->isVisible())
                click("more");
            click("attention");
            auto* dialog = inspect.findChild<QDialog*>();
            const AttentionChoice::Head head = attention->heads.front();
            QTest::mouseClick(dialog->findChild<QWidget*>(QString("head %1:%2").arg(head.layer).arg(head.head)),
                              Qt::LeftButton);
            if (attention->later)
                QTest::keyClick(dialog->findChild<QCheckBox*>(), Qt::Key_Space);
            delete dialog;
        }
        QVERIFY(settle());
        const int step = outcome.step > 0 ? outcome.step - 1 : inspect.state().trace().lastStep();
        while (inspect.state().step() != step)
            QTest::keyClick(inspect.beam(), inspect.state().step() < step ? Qt::Key_Right : Qt::Key_Left);
        for (int rank = 1; rank < outcome.rank; ++rank)
            QTest::keyClick(inspect.hypotheses(), Qt::Key_Down);
    }

    /// Counts the claims on screen, and gathers those that fail.
    int readClaims(QStringList& faults) const {
        int claims = 0;
        for (const NarrationLabel* label : page.findChildren<NarrationLabel*>()) {
            claims += label->narration().claims;
            faults += label->narration().faults;
        }
        return claims;
    }

    MainWindow window;
    LessonsPage& page = *window.page<LessonsPage>();
    LessonPlayer& player = page.player();
    InspectPage& inspect = page.inspect();
};

class LessonsTest : public QObject {
    Q_OBJECT

private slots:
    void everyLessonPlaysAndEveryClaimHolds() {
        Classroom room;
        const QStringList paths = lessonPaths();
        QCOMPARE(paths.size(), 8);
        for (const QString& path : paths) {
            if (room.player.needsConsent()) {
                REQUIRE_HUB_MODEL();
                room.click("stepForward");
            }
            QVERIFY(room.settle());
            QCOMPARE(room.player.lesson()->path, path);
            for (std::size_t index = 0, count = room.player.lesson()->steps.size(); index < count; ++index) {
                QVERIFY(room.settle());
                const LessonStep& step = *room.player.step();
                const QByteArray place = (path + ": " + step.title).toUtf8();
                QCoreApplication::processEvents();
                QVERIFY2(!room.player.solved(), place);
                QCOMPARE(room.inspect.inspection()->source.text, room.player.lesson()->sentenceOf(step.scene).text);
                const bool glossed = room.player.lesson()->model == kTeachingModel;
                for (int word = 0; glossed && word < room.inspect.inspection()->source.words.size(); ++word)
                    QVERIFY2(std::ranges::count(room.player.lesson()->sentenceOf(step.scene).words,
                                                room.inspect.inspection()->source.wordText(word), &Gloss::word) > 0,
                             place);

                if (step.task.until) {
                    room.solve();
                    QTRY_VERIFY2(room.verdict().startsWith("✓"), place);
                } else {
                    room.click("choice0");
                    const QList<QPushButton*> buttons = room.page.findChildren<QPushButton*>();
                    const auto right = [](const QPushButton* button) { return button->property("answer") == "right"; };
                    QVERIFY2(std::ranges::count_if(buttons, right) == 1, place);
                    QCOMPARE(room.verdict().startsWith("✓"), right(room.page.findChild<QPushButton*>("choice0")));
                }
                QVERIFY(room.settle());
                QStringList faults;
                QVERIFY2(room.readClaims(faults) > 0, place);
                QCOMPARE(faults.join('\n'), "");
                room.click("stepForward");
            }
        }
        QVERIFY(!room.window.session().engine());
    }

    void presentsWithLargeTypeAndStepKeys() {
        Classroom room;
        QVERIFY(room.settle());
        const auto typeSize = [&room] { return room.page.findChild<QLabel*>("explanation")->font().pixelSize(); };
        const int usual = typeSize();
        room.press(Qt::Key_F5);
        QVERIFY(room.page.presenting() && room.window.isFullScreen());
        QVERIFY(typeSize() > usual);
        room.press(Qt::Key_PageDown);
        QVERIFY(room.player.solved());
        room.press(Qt::Key_PageDown);
        QCOMPARE(room.player.stepIndex(), 1);
        room.press(Qt::Key_PageUp);
        QVERIFY(room.player.stepIndex() == 0 && !room.player.solved());
        room.press(Qt::Key_Escape);
        QVERIFY(!room.window.isFullScreen());
        QCOMPARE(typeSize(), usual);
    }

    void aTeachersLessonStaysTextAndIsChecked() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("mine.lesson.json");
        const QByteArray lesson = R"({"title": "Mine", "sentences": {"s": {"text": "我喜欢猫。"}},
            "searches": {"a": {"sentence": "s", "settings": "base@2"}},
            "steps": [{"title": "One", "text": "<img src=x> [[It is certain|a.p > 1]].", "show": "a", "views": ["beam"],
                       "watch": "beam", "ask": "Well?", "then": "So.",
                       "choices": [{"text": "No", "if": "a.p > 1"}, {"text": "Yes", "if": "a.p < 1"}]}]})";
        writeFile(path, "\xEF\xBB\xBF" + lesson);
        Classroom room;
        room.window.openFile(path);
        QVERIFY(room.settle());
        QCOMPARE(room.page.findChild<QComboBox*>("lessons")->currentText(), "9. Mine");
        QStringList faults;
        room.readClaims(faults);
        QCOMPARE(faults.size(), 1);
        const QString html = room.page.findChild<NarrationLabel*>("stepText")->text();
        QVERIFY(html.contains("&lt;img") && html.contains("line-through"));
        room.press(Qt::Key_B);
        QCOMPARE(room.verdict(), "✓ Right.");

        writeFile(path, QByteArray(lesson).replace("base@2", "base@0"));
        room.window.openFile(path);
        QVERIFY(room.window.banner()->text().contains("search a"));

        writeFile(path, QByteArray(lesson).replace("\"Mine\"", R"("Mine", "model": "some/model")"));
        room.window.openFile(path);
        QVERIFY(room.player.needsConsent() && room.inspect.session().opening().isEmpty());
    }
};

BEAMSCOPE_TEST(LessonsTest)

} // namespace beamscope::lessons_test

#include "lessons_test.moc"
