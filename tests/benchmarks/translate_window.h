#pragma once

#include "ui/main_window.h"
#include "ui/translate/translate_page.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QTemporaryDir>
#include <QTest>

#include <cstdio>

namespace beamscope {

/// The real window on its Translate page, with the model that the command line names.
struct TranslateWindow {
    explicit TranslateWindow(const QCommandLineParser& parser) {
        static const auto engine = std::make_shared<const Engine>(
            Engine::open(parser.value("model"), {.threads = parser.value("threads").toInt()}));
        window.showPage(&page);
        window.resize(1280, 720);
        window.show();
        window.activateWindow();
        if (!QTest::qWaitForWindowActive(&window))
            throw Error("The window did not appear.");
        window.session().setEngine(engine);
        QObject::connect(&window.session(), &Session::failed,
                         [](const QString& why) { qFatal("%s", qPrintable(why)); });
    }

    static void waitUntil(const std::function<bool()>& done) {
        do
            QCoreApplication::processEvents(done() ? QEventLoop::AllEvents : QEventLoop::WaitForMoreEvents);
        while (!done());
    }
    static void type(QWidget* pane, QChar character) {
        QTest::sendKeyEvent(QTest::Click, pane, Qt::Key_unknown, QString(character), {});
    }
    /// Delivers pending segments as their own translations, in place of minutes of the model's work.
    void copyPending(int most) {
        std::vector<Translation> copies;
        for (const Segment& segment : document.pendingSegments(0, most))
            copies.push_back({{segment.source, "~" + segment.source}});
        page.editor().deliver(std::move(copies));
    }

    MainWindow window;
    TranslatePage& page = *window.page<TranslatePage>();
    const Document& document = page.editor().document();
    TextPane* source = page.sourcePane();
    TextPane* target = page.targetPane();
};

inline double millisecondsOf(const QElapsedTimer& timer) {
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

inline double percentile(std::vector<double> values, int percent) {
    std::ranges::sort(values);
    return values.at(values.size() * percent / 100);
}

/// The main() of a benchmark that takes `files` paths, --model, --threads and its own options. Without a display it
/// paints off screen, which leaves out only the copy to the X server.
inline int runInWindow(int argc, char** argv, const QStringList& files, const QList<QCommandLineOption>& options,
                       void (*measure)(const QCommandLineParser&)) {
    const QTemporaryDir home;
    qputenv("XDG_DATA_HOME", home.path().toUtf8());
    qputenv("XDG_CONFIG_HOME", home.path().toUtf8());
    if (qEnvironmentVariableIsEmpty("DISPLAY"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    QCommandLineParser parser;
    for (const QString& file : files)
        parser.addPositionalArgument(file, "A file with one sentence a line.");
    parser.addOptions({{"model", "The model.", "NAME", "google-t5/t5-small"}, {"threads", "Its threads.", "N", "0"}});
    parser.addOptions(options);
    parser.addHelpOption();
    parser.process(application);
    if (parser.positionalArguments().size() != files.size())
        parser.showHelp(2);
    try {
        measure(parser);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}

} // namespace beamscope
