// Times what a glossary of 10,000 terms and a memory of 100,000 segments add to a sentence.
//
//   terminology_benchmark CORPUS SENTENCES
//
// Terms are runs of one to three words of the corpus, and segments are halves of two of its lines put together, so
// that words are as frequent as in real text. Every tenth sentence is looked up as a variation of a remembered one.

#include "core/terms/glossary.h"
#include "core/terms/memory.h"
#include "core/text/text_file.h"

#include <QElapsedTimer>
#include <QSet>
#include <QTextStream>

#include <random>

using namespace beamscope;

int main(int argc, char** argv) {
    QTextStream out(stdout);
    if (argc != 3) {
        out << "Usage: terminology_benchmark CORPUS SENTENCES\n";
        return 2;
    }
    const QStringList corpus = readLines(argv[1]);
    std::minstd_rand random(1);
    const auto someWords = [&] { return corpus[random() % corpus.size()].split(' '); };
    QSet<QString> sources;
    while (sources.size() < 10'000) {
        const QStringList words = someWords();
        const qsizetype first = random() % words.size();
        sources << words.mid(first, 1 + random() % 3).join(' ');
    }
    std::vector<Term> terms;
    for (const QString& source : sources)
        terms.push_back({source, "Ziel"});
    std::vector<MemoryEntry> entries;
    while (entries.size() < 100'000) {
        const QStringList first = someWords();
        const QStringList second = someWords();
        entries.push_back(
            {"en", "de", (first.mid(0, first.size() / 2) + second.mid(second.size() / 2)).join(' '), "Ziel"});
    }

    QElapsedTimer timer;
    const auto milliseconds = [&timer](const auto& work) {
        timer.start();
        work();
        return static_cast<double>(timer.nsecsElapsed()) / 1e6;
    };
    std::optional<Glossary> glossary;
    Memory memory;
    out << "Once, ms: glossary " << milliseconds([&] { glossary.emplace(terms, "en", "de"); });
    out << ", memory " << milliseconds([&] { memory.remember(entries); });
    out << ", its index " << milliseconds([&] { memory.similar("en", "de", "A"); }) << '\n';

    std::vector<double> times;
    std::size_t found = 0;
    std::size_t matched = 0;
    for (QString sentence : readLines(argv[2])) {
        if (times.size() % 10 == 0)
            sentence = "And " + entries[random() % entries.size()].source;
        times.push_back(milliseconds([&] {
            found += glossary->termsToTranslate(glossary->withKeptTerms({.source = sentence}).source).size();
            glossary->missedIn(sentence, sentence);
            matched += memory.exact("en", "de", sentence) || !memory.similar("en", "de", sentence).empty() ? 1 : 0;
        }));
    }
    std::ranges::sort(times);
    out << times.size() << " sentences, " << found << " terms, " << matched << " with a match. ms for each: median "
        << times[times.size() / 2] << ", 99th percentile " << times[times.size() * 99 / 100] << '\n';
}
