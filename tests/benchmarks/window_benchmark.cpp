// Times the real window on a file of sentences, one a line:
//     window_benchmark SENTENCES [--model NAME] [--count N]
// Without a display it paints off screen, which leaves out only the copy to the X server.
#include "core/text/text_file.h"
#include "ui/common/number_slider.h"
#include "ui/inspect/beam_card.h"
#include "ui/inspect/findings_panel.h"
#include "ui/inspect/inspect_page.h"
#include "ui/inspect/map_filler.h"
#include "ui/inspect/sentence_bar.h"
#include "ui/main_window.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QDoubleSpinBox>
#include <QSlider>
#include <QTemporaryDir>
#include <QTest>

#include <cstdio>
#include <fstream>
#include <random>
#include <unistd.h>

namespace beamscope {
namespace {

using Times = std::vector<double>; ///< milliseconds

double millisecondsOf(const QElapsedTimer& clock) {
    return clock.nsecsElapsed() / 1e6;
}

void report(const char* what, Times times) {
    std::ranges::sort(times);
    std::printf("%-58s median %7.1f   p95 %7.1f   most %7.1f ms   n %zu\n", what, times[times.size() / 2],
                times[times.size() * 95 / 100], times.back(), times.size());
    std::fflush(stdout);
}

double residentMegabytes() {
    std::ifstream file("/proc/self/statm");
    double size = 0;
    double resident = 0;
    file >> size >> resident;
    return resident * sysconf(_SC_PAGESIZE) / 1e6;
}

void waitUntil(const std::function<bool()>& done) {
    while (!done())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

class WindowBenchmark : public QObject {
public:
    WindowBenchmark(MainWindow& window, QStringList sentences)
        : session_(window.session()), page_(*window.page<InspectPage>()), sentences_(std::move(sentences)) {
        page_.beam()->view()->viewport()->installEventFilter(this);
        page_.beam()->wrapped()->viewport()->installEventFilter(this);
        connect(&page_, &InspectPage::shown, this, [this] {
            painted_ = false;
            untilResult_ = millisecondsOf(sinceAct_);
        });
        connect(&page_.inspector(), &Inspector::failed, this,
                [](const QString& why) { qFatal("%s", qPrintable(why)); });
    }

    void typing() {
        setBeam(10);
        Times results;
        Times findings;
        Times maps;
        for (const QString& sentence : sentences_) {
            results.push_back(enter(sentence));
            QElapsedTimer clock;
            clock.start();
            std::optional<double> found;
            std::optional<double> mapped;
            waitUntil([&] {
                if (!found && page_.findings()->review())
                    found = millisecondsOf(clock);
                if (!mapped && page_.mapFiller().nearbyDone())
                    mapped = millisecondsOf(clock);
                return found && mapped;
            });
            findings.push_back(*found);
            maps.push_back(*mapped);
        }
        report("New sentence to painted result, beam 10", results);
        report("Painted result to findings", findings);
        report("Painted result to the map around the setting", maps);
    }

    /// Each sentence starts with a fresh tree at the model's own setting, and takes six moves of 0.05 from there.
    void sliders(int idleMs, const char* what) {
        Times times;
        Times results;
        for (const QString& sentence : sentences_) {
            setBeam(10);
            enter(sentence);
            for (int move = 0; move < 6; ++move) {
                idle(idleMs);
                times.push_back(nudge(move % 2 == 0 ? "alpha" : "beta", move < 4 ? 1 : -1));
                results.push_back(untilResult_);
            }
        }
        report(what, times);
        report("  of which until the views have the result", results);
    }

    void wideBeam() {
        Times gaps;
        QElapsedTimer sinceTick;
        QTimer tick;
        tick.setTimerType(Qt::PreciseTimer);
        connect(&tick, &QTimer::timeout, this, [&] {
            gaps.push_back(millisecondsOf(sinceTick));
            sinceTick.start();
        });
        setBeam(500);
        sinceTick.start();
        tick.start(1);
        enter(sentences_.front());
        nudge("alpha", 1);
        nudge("beta", 1);
        for (int step = 0; step <= page_.state().trace().lastStep(); ++step) {
            page_.state().setStep(step);
            idle(15);
        }
        page_.state().selectRank(499);
        idle(300);
        report("Window's thread between 1 ms ticks, beam 500", gaps);
    }

    void memory() {
        setBeam(10);
        enter(sentences_.front());
        std::printf("Resident MB after 0, 250, 500, 750 and 1,000 slider moves: %.0f", residentMegabytes());
        std::mt19937 random(1);
        for (int move = 1; move <= 1000; ++move) {
            const bool alpha = random() % 2 == 0;
            const double value = alpha ? session_.options().alpha : session_.options().beta;
            nudge(alpha ? "alpha" : "beta", value < 0.05 || (value < 0.55 && random() % 2 == 0) ? 1 : -1);
            if (move % 250 == 0)
                std::printf(" %.0f", residentMegabytes());
        }
        std::printf("\n");
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        painted_ = painted_ || event->type() == QEvent::Paint;
        return false;
    }

private:
    static void idle(int milliseconds) {
        QEventLoop loop;
        QTimer::singleShot(milliseconds, Qt::PreciseTimer, &loop, &QEventLoop::quit);
        loop.exec();
    }

    void setBeam(int beam) {
        page_.setSource({});
        SearchOptions options = session_.engine()->settings.defaults();
        options.beam = beam;
        session_.setOptions(options);
    }

    double timeToPaint(const std::function<void()>& act) {
        sinceAct_.start();
        act();
        waitUntil([this] { return page_.inspector().settled() && painted_; });
        QCoreApplication::processEvents(); // a plot that was redrawn by a timer is painted after the other views
        return millisecondsOf(sinceAct_);
    }

    /// The line may hold several sentences, which typing would split, so it goes in as a whole.
    double enter(const QString& sentence) {
        return timeToPaint([&] { page_.setSource(sentence); });
    }

    double nudge(const char* name, int direction) {
        auto* slider = page_.findChild<NumberSlider*>(name);
        const double moved = slider->value() + 0.05 * direction;
        const bool up = (direction > 0 && moved <= 1) || moved < 0;
        return timeToPaint([=] { QTest::keyClick(slider->slider(), up ? Qt::Key_PageUp : Qt::Key_PageDown); });
    }

    Session& session_;
    InspectPage& page_;
    QStringList sentences_;
    bool painted_ = false;
    QElapsedTimer sinceAct_;
    double untilResult_ = 0;
};

void runWindowBenchmark(const QElapsedTimer& sinceStart) {
    QCommandLineParser parser;
    parser.addPositionalArgument("SENTENCES", "A file with one sentence a line.");
    parser.addOptions({{"model", "The model.", "NAME", "google-t5/t5-small"},
                       {"count", "How many of the sentences to use.", "N", "20"},
                       {"only", "One of typing, idle, busy, wide and memory.", "PART"}});
    parser.addHelpOption();
    parser.process(*qApp);
    if (parser.positionalArguments().size() != 1)
        parser.showHelp(2);

    MainWindow window;
    window.resize(1440, 900);
    window.showPage(window.page<InspectPage>());
    window.session().openModel(parser.value("model"));
    window.show();
    if (!QTest::qWaitForWindowExposed(&window))
        throw Error("The window did not appear.");
    std::printf("main() to shown window: %.0f ms\n", millisecondsOf(sinceStart));
    waitUntil([&] { return window.session().opening().isEmpty(); });
    if (!window.session().engine())
        throw Error("The model did not open.");
    std::printf("main() to model ready: %.0f ms\n", millisecondsOf(sinceStart));

    QStringList lines = readLines(parser.positionalArguments().front());
    lines.removeAll("");
    if (lines.isEmpty())
        throw Error("The file has no sentences.");
    WindowBenchmark benchmark(window, lines.mid(0, std::max(1, parser.value("count").toInt())));
    const auto wanted = [&](const char* part) { return !parser.isSet("only") || parser.values("only").contains(part); };
    if (wanted("typing"))
        benchmark.typing();
    if (wanted("idle"))
        benchmark.sliders(500, "Slider to painted window, beam 10, 0.5 s between moves");
    if (wanted("busy"))
        benchmark.sliders(0, "Slider to painted window, beam 10, no pause");
    if (wanted("memory"))
        benchmark.memory();
    if (wanted("wide"))
        benchmark.wideBeam();
}

} // namespace
} // namespace beamscope

int main(int argc, char** argv) {
    QElapsedTimer sinceStart;
    sinceStart.start();
    const QTemporaryDir settings;
    qputenv("XDG_CONFIG_HOME", settings.path().toUtf8());
    qputenv("XDG_DATA_HOME", settings.path().toUtf8());
    if (qEnvironmentVariableIsEmpty("DISPLAY"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    try {
        beamscope::runWindowBenchmark(sinceStart);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
