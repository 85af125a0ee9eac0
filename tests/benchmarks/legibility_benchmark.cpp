// Measures whether Inspect shows long sentences whole, as tests/ui/long_sentence_test does for a few:
//     legibility_benchmark SENTENCES --model NAME [--count N] [--beams 4,10,100] [--size 1280x720] [--pictures FOLDER]
// It takes sentences of 25 to 50 words, evenly spread over the file. Every second picture is in the dark theme.
#include "../ui/legibility.h"
#include "core/text/text_file.h"
#include "ui/inspect/findings_panel.h"
#include "ui/main_window.h"
#include "ui/theme.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QTemporaryDir>
#include <QTest>

#include <cstdio>

namespace beamscope {
namespace {

void await(const std::function<bool()>& done) {
    if (!QTest::qWaitFor(done, 600'000))
        throw Error("The window did not answer.");
}

int runLegibilityBenchmark() {
    QCommandLineParser parser;
    parser.addPositionalArgument("SENTENCES", "A file with one sentence a line.");
    parser.addOptions({{"model", "The model.", "NAME", "google-t5/t5-small"},
                       {"count", "How many sentences to use.", "N", "30"},
                       {"beams", "The beam sizes.", "LIST", "4,10,100"},
                       {"size", "Of the window.", "WxH", "1280x720"},
                       {"threads", "Of the model.", "N", "0"},
                       {"pictures", "Where to save what the window shows.", "FOLDER"}});
    parser.addHelpOption();
    parser.process(*qApp);
    if (parser.positionalArguments().size() != 1)
        parser.showHelp(2);
    QStringList lines = readLines(parser.positionalArguments().front());
    lines.removeIf([](const QString& line) { return line.count(' ') < 24 || line.count(' ') > 49; });
    const int count = std::min<int>(parser.value("count").toInt(), lines.size());

    MainWindow window;
    const QSize size(parser.value("size").section('x', 0, 0).toInt(), parser.value("size").section('x', 1).toInt());
    InspectPage& page = *window.page<InspectPage>();
    Session& session = window.session();
    window.showPage(&page);
    session.setEngine(std::make_shared<const Engine>(
        Engine::open(parser.value("model"), {.threads = parser.value("threads").toInt()})));
    window.showNormal();
    window.resize(size);
    int failed = 0;
    for (const QString& beam : parser.value("beams").split(',')) {
        int whole = 0;
        int folded = 0;
        int smallest = 99;
        for (int index = 0; index < count; ++index) {
            SearchOptions options = session.options();
            options.beam = beam.toInt();
            page.setSource({});
            session.setOptions(options);
            page.setSource(lines[index * lines.size() / count]);
            await([&] { return page.inspector().settled(); });
            QCoreApplication::processEvents();
            QStringList faults = test::legibilityFaults(page);
            if (window.size() != size)
                faults << "the window does not fit";
            if (!faults.isEmpty())
                std::printf("beam %d, sentence %d: %s\n", options.beam, index + 1, qPrintable(faults.join(", ")));
            whole += faults.isEmpty() ? 1 : 0;
            folded += page.beam()->wrapped()->beam().folded > 0 ? 1 : 0;
            for (const Drawing::Text& text : page.beam()->wrapped()->beam().drawing.texts)
                smallest = text.firstWord < text.endWord ? std::min(smallest, text.size) : smallest;
            if (parser.isSet("pictures")) {
                Theme::instance().setMode(index % 2 == 0 ? Theme::Mode::Light : Theme::Mode::Dark);
                await([&] { return page.findings()->review() != nullptr; });
                QTest::qWait(50);
                window.grab().save(QString("%1/%2-%3.png").arg(parser.value("pictures"), beam).arg(index + 1));
            }
        }
        std::printf("Beam %s: %d of %d legible; in %d some alternative found no room; the winner at %d px or more\n",
                    qPrintable(beam), whole, count, folded, smallest);
        std::fflush(stdout);
        failed += count - whole;
    }
    return failed == 0 ? 0 : 1;
}

} // namespace
} // namespace beamscope

int main(int argc, char** argv) {
    const QTemporaryDir settings;
    qputenv("XDG_CONFIG_HOME", settings.path().toUtf8());
    qputenv("XDG_DATA_HOME", settings.path().toUtf8());
    if (qEnvironmentVariableIsEmpty("DISPLAY"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    try {
        return beamscope::runLegibilityBenchmark();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
