// Types references into the real window with the help of its completion:
//
//   completion_benchmark SOURCES REFERENCES [--count N]
//
// Lines are taken evenly from the files. The typist empties the machine's translation and writes the reference, looking
// at the grey text after every key. Tab is pressed if the next grey word is what the reference has there, and else the
// next character is typed. Each key counts 1, against the reference's length. A second figure lets the typist take the
// whole rest with Shift+Tab when all of it is right. A wait runs from a key that needs a search to the painted answer.

#include "core/text/text_file.h"
#include "core/translation/completion_text.h"
#include "translate_window.h"

namespace beamscope {
namespace {

struct Tally {
    qsizetype characters = 0;
    qsizetype keys = 0;
    qsizetype keysWithShiftTab = 0;
    std::vector<double> waits;
};

/// The line is one segment even if it has several sentences, as its reference is not split.
Document documentOf(const QString& line, const Provenance& settings) {
    const auto size = static_cast<int>(line.size());
    return Document({.source = line,
                     .language = settings.to,
                     .madeWith = {{settings.to, settings}},
                     .parts = {{1, segmentAt(line, {0, size})}, {Document::kEnd, {{size, size}}}}});
}

void typeReference(TranslateWindow& app, const QString& reference, Tally& tally) {
    const auto press = [&](const std::function<void()>& key) {
        QElapsedTimer timer;
        timer.start();
        key();
        QCoreApplication::sendPostedEvents(&app.page.completion());
        const bool searches = app.page.completion().busy();
        app.waitUntil([&] { return !app.page.completion().busy(); });
        if (searches)
            tally.waits.push_back(millisecondsOf(timer));
    };
    app.target->setFocus();
    app.target->selectAll();
    press([&] { QTest::keyClick(app.target, Qt::Key_Delete); });
    bool finishedAtOnce = false;
    for (QString rest = reference; !rest.isEmpty(); rest = reference.mid(app.target->text().size())) {
        const QString word = firstWordOf(app.target->completion());
        ++tally.keys;
        tally.keysWithShiftTab += finishedAtOnce ? 0 : 1;
        finishedAtOnce = finishedAtOnce || app.target->completion() == rest;
        if (!word.isEmpty() && rest.startsWith(word))
            press([&] { QTest::keyClick(app.target, Qt::Key_Tab); });
        else
            press([&] { app.type(app.target, rest.front()); });
        if (app.target->text().size() <= reference.size() - rest.size())
            throw Error("A key wrote nothing in: " + reference);
    }
    if (app.document.target() != reference)
        throw Error("The translation is not what was typed: " + reference);
    tally.characters += reference.size();
}

void measure(const QCommandLineParser& parser) {
    const QStringList sources = readLines(parser.positionalArguments()[0]);
    const QStringList references = readLines(parser.positionalArguments()[1]);
    const qsizetype count = std::min<qsizetype>(parser.value("count").toInt(), sources.size());
    if (sources.size() != references.size() || count < 1)
        throw Error("The files must have the same number of lines, and at least one.");
    TranslateWindow app(parser);
    Tally tally;
    for (qsizetype i = 0; i < count; ++i) {
        const qsizetype line = i * sources.size() / count;
        app.page.live().open(documentOf(sources[line].simplified(), app.document.madeWith()), false);
        app.waitUntil([&] { return !app.page.live().busy(); });
        // Invisible characters cannot be typed.
        QString reference = references[line].simplified();
        typeReference(app, reference.removeIf([](QChar character) { return !character.isPrint(); }), tally);
    }
    const auto saved = [&tally](qsizetype keys) { return 100.0 * (tally.characters - keys) / tally.characters; };
    std::printf("%lld references, %lld characters\n", count, tally.characters);
    std::printf("Keystrokes saved: %.1f%% with Tab, %.1f%% with Shift+Tab too\n", saved(tally.keys),
                saved(tally.keysWithShiftTab));
    std::printf("Key to completion, in the %zu cases that need a search: median %.0f ms, p95 %.0f ms\n",
                tally.waits.size(), percentile(tally.waits, 50), percentile(tally.waits, 95));
}

} // namespace
} // namespace beamscope

int main(int argc, char** argv) {
    return beamscope::runInWindow(argc, argv, {"SOURCES", "REFERENCES"}, {{"count", "How many lines.", "N", "200"}},
                                  beamscope::measure);
}
