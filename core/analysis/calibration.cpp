#include "core/analysis/calibration.h"

#include "core/analysis/probes.h"
#include "core/common/files.h"
#include "core/search/decoding.h"

#include <QDir>

#include <algorithm>
#include <cmath>

namespace beamscope {
namespace {

constexpr int kMostProbes = 40;
/// A model with this many heads is large, and forty sentences would take it over five minutes.
constexpr int kManyHeads = 192;
constexpr int kMostProbesOfManyHeads = 24;
constexpr int kMostProbePieces = 48;
/// Heads this near to the best one are averaged: each has its own blind spots.
constexpr double kNearBest = 0.93;
/// Among hundreds of heads the very best are partly lucky, so at least this share is taken.
constexpr double kLeastShareOfHeads = 0.01;
/// Heads far worse than those of the other timing may notice deletions as well, but would link the wrong words.
constexpr double kLeastQualityOfTiming = 2.0 / 3;

QStringList sentencesIn(const QString& path) {
    return QString::fromUtf8(readFile(path)).split('\n', Qt::SkipEmptyParts);
}

/// How foreign a text is to a model's vocabulary, which has whole words for the languages that it was made from. Bytes
/// are a fairer measure of length than characters, of which Chinese needs few.
double piecesPerByte(const Model& model, const QString& text) {
    constexpr int unknownCost = 4;
    double pieces = 0;
    for (const Piece& piece : model.splitSource(text).pieces)
        pieces += piece.unknown ? unknownCost * piece.span.length() : 1;
    return pieces / static_cast<double>(text.toUtf8().size());
}

std::vector<Probe> translateProbes(const Model& model, const QStringList& sentences, const Progress& progress) {
    std::vector<Probe> probes;
    std::vector<BeamSearch> searches;
    const int most = model.info().layers * model.info().heads >= kManyHeads ? kMostProbesOfManyHeads : kMostProbes;
    const qsizetype every = std::max<qsizetype>(1, sentences.size() / (2 * most));
    for (qsizetype i = 0; i < sentences.size() && probes.size() < most; i += every) {
        SplitText source = model.splitSource(sentences[i]);
        if (source.words.size() < 2 || source.pieces.size() > kMostProbePieces)
            continue;
        searches.emplace_back(model.prepare(source, {}, {}).tree,
                              SearchOptions{.scoring = scoringNamed("base"), .beam = 1});
        probes.push_back({std::move(source)});
    }
    runToEnd(searches, progress.stop);
    progress.check();
    for (std::size_t i = 0; i < probes.size(); ++i)
        probes[i].target = model.join(searches[i].trace().winner().tokens);
    return probes;
}

AttentionChoice::Head headAt(int index, const ModelInfo& model) {
    return {index / model.heads, index % model.heads};
}

/// For each head, the share of links at which it peaks.
std::vector<double> headQuality(const Model& model, std::span<const Probe> probes, bool later,
                                const Progress& progress) {
    std::vector<AttentionChoice> heads(model.info().layers * model.info().heads, {.later = later, .leaveEnd = true});
    for (int index = 0; index < heads.size(); ++index)
        heads[index].heads = {headAt(index, model.info())};
    std::vector<double> shares(heads.size());
    double links = 0;
    for (qint64 done = 0; const Probe& probe : probes) {
        progress.report("Calibrating: reading heads", done++, std::ssize(probes));
        links += static_cast<double>(probe.links.size());
        for (int head = 0; const Alignment& pieces : model.alignments(probe.source, probe.target.tokens(), heads)) {
            const Alignment words = alignWords(pieces, probe.source, probe.target);
            shares[head++] += static_cast<double>(std::ranges::count_if(
                probe.links, [&words](Probe::Link link) { return words.sourceOf(link.target) == link.source; }));
        }
    }
    for (double& share : shares)
        share /= std::max(links, 1.0);
    return shares;
}

std::vector<AttentionChoice::Head> bestHeads(const std::vector<double>& quality, const ModelInfo& model) {
    std::vector<double> ranked = quality;
    std::ranges::sort(ranked, std::greater());
    const auto count = static_cast<std::size_t>(kLeastShareOfHeads * static_cast<double>(ranked.size()));
    const double least = std::min(kNearBest * ranked.front(), ranked[std::max<std::size_t>(count, 1) - 1]);
    std::vector<AttentionChoice::Head> heads;
    for (int index = 0; index < quality.size(); ++index)
        if (quality[index] >= least)
            heads.push_back(headAt(index, model));
    return heads;
}

/// The commonest seventh of running words, which is articles and marks, need not be covered at all. From there the
/// weight rises, and the rarest seventh counts fully.
std::optional<std::pair<double, double>> weighingFor(const Model& model, const QStringList& sentences) {
    std::vector<double> rarities;
    for (const QString& sentence : sentences) {
        const SplitText source = model.splitSource(sentence);
        for (int word = 0; word < source.words.size(); ++word)
            rarities.push_back(std::round(10 * std::min(model.rarityOf(source, word), 99.0)) / 10);
    }
    std::ranges::sort(rarities);
    const std::size_t part = rarities.size() / 7;
    if (part == 0 || rarities[part] == rarities[rarities.size() - part])
        return std::nullopt;
    return std::pair(rarities[part], rarities[rarities.size() - part]);
}

} // namespace

QStringList sampleSentences(const Model& model) {
    const QDir folder(":/calibration");
    const ModelInfo& info = model.info();
    for (const QString& code : {info.from, info.from.section('-', 0, 1), info.from.section('-', 0, 0)})
        if (folder.exists(code + ".txt"))
            return sentencesIn(folder.filePath(code + ".txt"));

    QStringList nearest;
    double least = INFINITY;
    for (const QFileInfo& file : folder.entryInfoList(QDir::Files)) {
        const QStringList sentences = sentencesIn(file.filePath());
        if (const double cost = piecesPerByte(model, sentences.join(' ')); cost < least && file.baseName() != info.to) {
            least = cost;
            nearest = sentences;
        }
    }
    return nearest;
}

ModelSettings calibrate(const Model& model, const QStringList& sentences, const Progress& progress) {
    const QStringList sample = sentences.isEmpty() ? sampleSentences(model) : sentences;
    std::vector<Probe> probes = translateProbes(model, sample, progress);
    if (probes.empty() && !sentences.isEmpty())
        throw Error(
            QString("Calibration needs sentences of two words to %1 pieces, one a line.").arg(kMostProbePieces));
    findLinks(model, probes, progress);

    ModelSettings settings{.quirks = ModelSettings::quirksOf(model.info())};
    settings.headQuality = headQuality(model, probes, false, progress);
    settings.headQualityLater = headQuality(model, probes, true, progress);
    const double best = std::max(std::ranges::max(settings.headQuality), std::ranges::max(settings.headQualityLater));
    std::vector<AttentionChoice> candidates;
    for (const bool later : {false, true}) {
        const std::vector<double>& quality = later ? settings.headQualityLater : settings.headQuality;
        if (std::ranges::max(quality) < kLeastQualityOfTiming * best)
            continue;
        // Heads rest more or less of their attention on positions that say nothing. Weighed by value, none drowns the
        // rest.
        for (const bool leaveEnd : {false, true})
            candidates.push_back({bestHeads(quality, model.info()), later, true, leaveEnd, true, true});
    }
    const std::vector<double> scores = deletionScores(model, probes, candidates, progress);
    settings.attention = candidates[std::ranges::max_element(scores) - scores.begin()];
    if (model.info().prompt) // length normalisation rewards such a model for running on
        settings.scoring = scoringNamed("cs");
    settings.attention.weigh = weighingFor(model, sample);
    progress.report("Calibrating", 1, 1);
    return settings;
}

} // namespace beamscope
