// How long one very long paragraph holds the window's thread, while it is pasted, translated, edited, saved and opened:
//
//   paragraph_benchmark SENTENCES [--model NAME] [--size CHARACTERS]
//
// A timer ticks every millisecond, and the longest time between two ticks is reported: by the clock, and as the
// thread's own processor time, which other programs do not disturb.

#include "core/common/files.h"
#include "core/text/language.h"
#include "core/text/text_file.h"
#include "translate_window.h"

#include <QClipboard>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollBar>

#include <ctime>

namespace beamscope {
namespace {

QString paragraphOf(QStringList sentences, int size) {
    sentences.removeAll(QString());
    if (sentences.isEmpty())
        throw Error("The file has no sentences.");
    QString text;
    for (qsizetype i = 0; text.size() < size; ++i) {
        text += sentences[i % sentences.size()];
        if (!isUnspaced(text.back()))
            text += ' ';
    }
    return text.left(size);
}

double threadMilliseconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e3 * static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e6;
}

void reportLongestHold(const char* what, const std::function<void()>& act) {
    QElapsedTimer all;
    all.start();
    QElapsedTimer sinceTick = all;
    double workAtTick = threadMilliseconds();
    double longest = 0;
    double mostWork = 0;
    QTimer tick;
    tick.setTimerType(Qt::PreciseTimer);
    QObject::connect(&tick, &QTimer::timeout, [&] {
        longest = std::max(longest, millisecondsOf(sinceTick));
        mostWork = std::max(mostWork, threadMilliseconds() - workAtTick);
        sinceTick.start();
        workAtTick = threadMilliseconds();
    });
    tick.start(1);
    act();
    QTest::qWait(200); // for what follows on timers
    std::printf("%-28s %10.0f %10.0f %10.1f\n", what, longest, mostWork, millisecondsOf(all) / 1000);
    std::fflush(stdout);
}

void typeInTheMiddle(TextPane* pane) {
    pane->setFocus();
    pane->showCaretAt(static_cast<int>(pane->text().size() / 2));
    for (const QChar character : QString("and more. So ")) {
        QTest::qWait(60);
        TranslateWindow::type(pane, character);
    }
}

void measure(const QCommandLineParser& parser) {
    const QString text = paragraphOf(readLines(parser.positionalArguments().front()), parser.value("size").toInt());
    const QTemporaryDir folder;
    writeFile(folder.filePath("long.txt"), text.toUtf8());
    TranslateWindow app(parser);
    const auto rest = [&app] {
        app.waitUntil([&] { return !app.page.editor().behind() && !app.page.keeper().busy(); });
    };
    const auto press = [&app](Qt::Key key) { QTest::keyClick(app.window.focusWidget(), key, Qt::ControlModifier); };

    std::printf("%-28s %10s %10s %10s\n", "Longest hold", "clock, ms", "thread, ms", "in all, s");
    QApplication::clipboard()->setText(text);
    reportLongestHold("Paste and undo at once", [&] { press(Qt::Key_V), QTest::qWait(2), press(Qt::Key_Z); });
    reportLongestHold("Paste", [&] { press(Qt::Key_V), rest(); });
    reportLongestHold("The model translates", [] { QTest::qWait(3000); });
    reportLongestHold("The rest arrives", [&] {
        // As many at a time as the page asks of the model, except in a text too long to wait for that.
        const int batch = std::max(64, app.document.pendingCount() / 100);
        for (; app.document.pendingCount() > 0; QTest::qWait(2))
            app.copyPending(batch);
    });
    reportLongestHold("Type in the source", [&] { typeInTheMiddle(app.source); });
    reportLongestHold("Type in the translation", [&] { typeInTheMiddle(app.target); });
    reportLongestHold("Undo", [&] {
        for (int step = 0; step < 5; ++step, QTest::qWait(20))
            press(Qt::Key_Z);
    });
    reportLongestHold("Scroll", [&] {
        for (QScrollBar* bar : {app.source->verticalScrollBar(), app.target->verticalScrollBar()})
            for (int step = 0; step < 30; ++step, QTest::qWait(5))
                bar->setValue(static_cast<int>(qint64{bar->maximum()} * (step * 7 % 30) / 29));
    });
    reportLongestHold("Resize", [&] { app.window.resize(1100, 700); });
    reportLongestHold("Select all and copy", [&] { press(Qt::Key_A), QTest::qWait(20), press(Qt::Key_C); });
    reportLongestHold("Find and replace all", [&] {
        app.target->showCaretAt(0);
        press(Qt::Key_F);
        QTest::keyClicks(app.page.findChild<QLineEdit*>("find"), "20", {}, 20);
        QTest::qWait(20);
        app.page.findChild<QPushButton*>("replaceAll")->click();
        QTest::qWait(20);
        app.page.findChild<QPushButton*>("closeFind")->click();
    });
    QApplication::clipboard()->setText(text);
    reportLongestHold("Paste over the translation", [&] {
        app.target->setFocus();
        app.target->selectAll();
        press(Qt::Key_V), QTest::qWait(200), press(Qt::Key_Z);
    });
    reportLongestHold("Save", [&] { app.page.keeper().save(folder.filePath("long.beamscope")), rest(); });
    reportLongestHold("New", [&] { app.page.keeper().startAnew(); });
    reportLongestHold("Open the case", [&] { app.window.openFile(folder.filePath("long.beamscope")), rest(); });
    reportLongestHold("Open the text", [&] { app.window.openFile(folder.filePath("long.txt")), rest(); });
    if (app.source->text() != text)
        throw Error("The window does not hold the text.");
}

} // namespace
} // namespace beamscope

int main(int argc, char** argv) {
    return beamscope::runInWindow(argc, argv, {"SENTENCES"}, {{"size", "The paragraph's length.", "N", "200000"}},
                                  beamscope::measure);
}
