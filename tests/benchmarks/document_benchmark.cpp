// Times the Translate page on long texts: a key press, an edit until its translation shows, and the cost of a word.
//
//   document_benchmark FILE [--seconds N]
//
// FILE has one English sentence a line. It is repeated, with numbered copies, up to each size. The cost of a word is
// taken over the first 10 seconds of translating. The rest of the text then counts as its own translation,
// so that edits are timed in a finished document.

#include "core/text/text_file.h"
#include "translate_window.h"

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

void measureAt(const QCommandLineParser& parser, const QString& text, int words) {
    TranslateWindow app(parser);
    LiveTranslation& live = app.page.live();
    QElapsedTimer timer;
    timer.start();
    app.source->replaceAll(text);
    double workMs = 0;
    const auto connection =
        QObject::connect(&app.page.editor(), &Editor::changed, [&] { workMs = millisecondsOf(timer); });
    const double limitMs = 1000 * parser.value("seconds").toDouble();
    app.waitUntil([&] { return !app.document.items().empty() && (!live.busy() || workMs > limitMs); });
    QObject::disconnect(connection);
    qsizetype done = 0;
    for (const Item& item : app.document.items())
        done += item.pending() ? 0 : item.segment.source.count(' ') + 1;
    live.stop();
    app.copyPending(app.document.pendingCount());
    QTest::qWait(300);

    std::vector<double> keys;
    std::vector<double> edits;
    for (const QChar letter : QString("abcdefg")) {
        app.source->showCaretAt(static_cast<int>(kEdited.size()));
        timer.start();
        app.type(app.source, letter);
        app.source->viewport()->repaint();
        keys.push_back(millisecondsOf(timer));
        app.waitUntil([&] { return !live.busy(); });
        edits.push_back(millisecondsOf(timer));
    }
    std::printf("%8d %12.2f %10.1f %10.0f\n", words, workMs / static_cast<double>(done), percentile(keys, 50),
                percentile(edits, 50));
}

void measure(const QCommandLineParser& parser) {
    const QStringList sentences = readLines(parser.positionalArguments().front());
    if (sentences.isEmpty())
        throw Error("The file has no sentences.");
    std::printf("%8s %12s %10s %10s\n", "words", "ms a word", "key, ms", "edit, ms");
    for (const int words : {0, 10'000, 100'000})
        measureAt(parser, textOf(sentences, words), words);
}

} // namespace
} // namespace beamscope

int main(int argc, char** argv) {
    return beamscope::runInWindow(argc, argv, {"FILE"}, {{"seconds", "How long to translate.", "N", "10"}},
                                  beamscope::measure);
}
