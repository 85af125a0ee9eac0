// Judges ways of reading attention as coverage.
//
//   attention_benchmark align MODEL [FROM:]TO SOURCE TARGET GOLD FIRST-INDEX ATTENTION...
//       alignment error rate against gold links ("i-j" sure, "ipj" possible) on text split at white space, and on
//       every fifth pair, how well low coverage spots words whose surely linked words were deleted
//   attention_benchmark delete MODEL [FROM:]TO SOURCE REFERENCE EVERY ATTENTION...
//       how well low coverage spots words whose translation was deleted from every Nth reference

#include "core/analysis/forcing.h"
#include "core/analysis/probes.h"
#include "core/text/text_file.h"
#include "core/translation/engine.h"

#include <QCoreApplication>
#include <QRegularExpression>

#include <cstdio>
#include <set>

namespace beamscope::attention_benchmark {

using Links = std::set<std::pair<int, int>>;

/// The same pieces, grouped into the words that white space divides.
SplitText spacedWords(SplitText text) {
    text.words.resize(text.text.count(' ') + 1);
    for (Piece& piece : text.pieces)
        piece.word = static_cast<int>(text.text.left(piece.span.start).count(' '));
    return text;
}

/// The same links between the model's words, each of which stands for the spaced word that it begins.
Probe probeOf(const Model& model, const QString& source, const QString& target, const Links& links) {
    const auto wordAt = [](const SplitText& text, int spaced) {
        const std::vector<Piece> pieces = spacedWords(text).pieces;
        const auto first = std::ranges::find(pieces, spaced, &Piece::word);
        return first == pieces.end() ? -1 : text.pieces[first - pieces.begin()].word;
    };
    Probe probe{model.splitSource(source), model.splitTarget(target)};
    for (const auto& [from, to] : links)
        if (const Probe::Link link{wordAt(probe.source, from), wordAt(probe.target, to)};
            std::min(link.source, link.target) >= 0)
            probe.links.push_back(link);
    probe.target = withEndToken(model, probe.target);
    return probe;
}

void printFigures(const char* name, const std::vector<double>& figures, const std::vector<AttentionChoice>& choices) {
    for (std::size_t i = 0; i < choices.size(); ++i)
        std::printf("%s %.3f  %s\n", name, figures[i], qPrintable(choices[i].toString()));
}

void judgeByGold(const Model& model, const QStringList& files, int firstIndex,
                 const std::vector<AttentionChoice>& choices) {
    const QStringList sources = readLines(files[0]);
    const QStringList targets = readLines(files[1]);
    const QStringList gold = readLines(files[2]);
    std::vector<double> hits(choices.size());
    double total = 0;
    std::vector<Probe> probes;
    for (qsizetype line = 0; line < sources.size(); ++line) {
        Links sure;
        Links possible;
        for (const QString& link : gold[line].split(' ', Qt::SkipEmptyParts)) {
            const QStringList ends = link.split(QRegularExpression("[-p]"));
            const std::pair pair(ends[0].toInt() - firstIndex, ends[1].toInt() - firstIndex);
            possible.insert(pair);
            if (link.contains('-'))
                sure.insert(pair);
        }
        const SplitText source = spacedWords(model.splitSource(sources[line].simplified()));
        const SplitText target = spacedWords(model.splitTarget(targets[line].simplified()));
        if (line % 5 == 0)
            probes.push_back(probeOf(model, source.text, target.text, sure));
        const auto alignments = model.alignments(source, withEndToken(model, target).tokens(), choices);
        total += static_cast<double>(sure.size() + target.words.size());
        for (std::size_t choice = 0; choice < choices.size(); ++choice) {
            const Alignment words = alignWords(alignments[choice], source, target);
            for (int word = 0; word < words.targets; ++word) { // each target word is linked to its strongest source
                const std::pair link(words.sourceOf(word), word);
                hits[choice] += static_cast<double>(sure.count(link) + possible.count(link));
            }
        }
    }
    for (double& value : hits)
        value = 1 - value / total;
    printFigures("AER", hits, choices);
    printFigures("AUC", deletionScores(model, probes, choices), choices);
}

void judgeByModel(const Model& model, const QStringList& files, int every,
                  const std::vector<AttentionChoice>& choices) {
    const QStringList sources = readLines(files[0]);
    const QStringList references = readLines(files[1]);
    std::vector<Probe> probes;
    for (qsizetype line = 0; line < sources.size(); line += every)
        probes.push_back({model.splitSource(sources[line]), withEndToken(model, model.splitTarget(references[line]))});
    findLinks(model, probes);
    printFigures("AUC", deletionScores(model, probes, choices), choices);
}

void run(const QStringList& arguments) {
    const bool align = arguments.value(1) == "align";
    const int files = align ? 3 : 2;
    if (arguments.size() < 6 + files)
        throw UsageError("See the top of attention_benchmark.cpp for the arguments.");
    const Engine engine =
        Engine::open(arguments[2],
                     {.from = arguments[3].section(':', -2, -2), .to = arguments[3].section(':', -1), .reader = false});
    std::vector<AttentionChoice> choices;
    for (const QString& name : arguments.mid(5 + files))
        choices.push_back(name == "auto" ? engine.settings.attention : AttentionChoice::parse(name));
    (align ? judgeByGold : judgeByModel)(*engine.model, arguments.mid(4, files), arguments[4 + files].toInt(), choices);
}

} // namespace beamscope::attention_benchmark

int main(int argc, char** argv) try {
    const QCoreApplication application(argc, argv);
    beamscope::attention_benchmark::run(QCoreApplication::arguments());
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
