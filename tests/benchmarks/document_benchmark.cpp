// Times the Translate page on long texts: a key press, an edit until its translation shows, and the cost of a word.
//
//   document_benchmark FILE [SECONDS]
//
// FILE has one English sentence a line. It is repeated, with numbered copies, up to each size. The cost of a word is
// taken over the first SECONDS (default 10) of translating. The rest of the text then counts as its own translation,
// so that edits are timed in a finished document.

#include "core/text/text_file.h"
#include "ui/main_window.h"
#include "ui/translate/translate_page.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QTemporaryDir>
#include <QTest>

#include <cstdio>

namespace beamscope {
namespace {

const QString kEdited = QStringLiteral("The council will decide next week whether to rebuild the old bridge in ");

QString textOf(const QStringList& sentences, int words) {
    QString text = kEdited + "town.\n\n";
    for (int i = 0, count = 0; count < words; ++i) {
        const qsizetype copy = i / sentences.size();
        const QString sentence =
            (copy > 0 ? QString("In part %1: ").arg(copy) : QString()) + sentences[i % sentences.size()];
        text += sentence + (i % 5 == 4 ? "\n\n" : " ");
        count += static_cast<int>(sentence.count(' ')) + 1;
    }
    return text;
}

void waitUntil(const std::function<bool()>& done) {
    while (!done())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

double milliseconds(const QElapsedTimer& timer) {
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

void measure(const std::shared_ptr<const Engine>& engine, const QString& text, int words, int seconds) {
    MainWindow window;
    auto* page = window.page<TranslatePage>();
    window.showPage(page);
    window.show();
    window.session().setEngine(engine);
    LiveTranslation& live = page->live();
    const Document& document = live.document();
    TextPane* source = page->sourcePane();

    QElapsedTimer timer;
    timer.start();
    source->replaceText(text);
    double workMs = 0;
    const auto connection = QObject::connect(&live, &LiveTranslation::changed, [&] { workMs = milliseconds(timer); });
    waitUntil([&] { return !document.items().empty() && (!live.busy() || workMs > 1000 * seconds); });
    QObject::disconnect(connection);
    Case work = live.snapshot();
    qsizetype done = 0;
    for (const Document::Item& item : document.items()) {
        done += item.pending ? 0 : item.segment.source.count(' ') + 1;
        const Translation copy{{item.segment.source, item.segment.source}};
        work.translations.try_emplace(item.segment.span.start, std::make_shared<const Translation>(copy));
    }
    live.restore(work, false);
    QTest::qWait(300);

    std::vector<double> keys;
    std::vector<double> edits;
    for (const char letter : std::string_view("abcdefg")) {
        source->showCaretAt(static_cast<int>(kEdited.size()));
        timer.start();
        QTest::keyClick(source, letter);
        source->viewport()->repaint();
        keys.push_back(milliseconds(timer));
        waitUntil([&] { return live.busy(); });
        waitUntil([&] { return !live.busy(); });
        edits.push_back(milliseconds(timer));
    }
    std::printf("%8d %12.2f %10.1f %10.0f\n", words, workMs / static_cast<double>(done), median(keys), median(edits));
}

} // namespace
} // namespace beamscope

int main(int argc, char** argv) {
    using namespace beamscope;
    if (argc < 2) {
        std::fputs("Usage: document_benchmark FILE [SECONDS]\n", stderr);
        return 2;
    }
    try {
        const QTemporaryDir home;
        qputenv("XDG_DATA_HOME", home.filePath("data").toUtf8());
        qputenv("XDG_CONFIG_HOME", home.filePath("config").toUtf8());
        qputenv("QT_QPA_PLATFORM", "offscreen");
        const QApplication application(argc, argv);
        const QStringList sentences = readLines(argv[1]);
        if (sentences.isEmpty())
            throw Error("The file has no sentences.");
        const auto engine = std::make_shared<const Engine>(Engine::open(kDefaultModel));
        std::printf("%8s %12s %10s %10s\n", "words", "ms a word", "key, ms", "edit, ms");
        for (const int words : {0, 10'000, 100'000})
            measure(engine, textOf(sentences, words), words, argc > 2 ? QString(argv[2]).toInt() : 10);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
