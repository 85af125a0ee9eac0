#include "core/analysis/calibration.h"

#include "core/analysis/probes.h"
#include "core/common/files.h"
#include "core/search/decoding.h"

#include <QFile>

#include <algorithm>
#include <random>

namespace beamscope {
namespace {

constexpr int kMostProbes = 40;
constexpr int kMostProbePieces = 48;
/// Heads this near to the best one are averaged: each has its own blind spots.
constexpr double kNearBest = 0.93;

QStringList builtInSentences(const Model& model) {
    if (const QString path = QString(":/calibration/%1.txt").arg(model.info().from); QFile::exists(path))
        return QString::fromUtf8(readFile(path)).split('\n', Qt::SkipEmptyParts);
    const QStringList words = model.commonSourceWords(2000);
    std::mt19937 random(1);
    QStringList sentences;
    while (!words.isEmpty() && sentences.size() < kMostProbes) {
        QStringList sentence;
        while (sentence.size() < 8)
            sentence << words[static_cast<qsizetype>(random() % words.size())];
        sentences << sentence.join(' ') + '.';
    }
    return sentences;
}

std::vector<Probe> translateProbes(const Model& model, const QStringList& sentences, const Progress& progress) {
    std::vector<Probe> probes;
    std::vector<BeamSearch> searches;
    const qsizetype every = std::max<qsizetype>(1, sentences.size() / (2 * kMostProbes));
    for (qsizetype i = 0; i < sentences.size() && probes.size() < kMostProbes; i += every) {
        SplitText source = model.splitSource(sentences[i]);
        if (source.words.size() < 2 || source.pieces.size() > kMostProbePieces)
            continue;
        searches.emplace_back(model.prepare(source, {}).tree,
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
    std::vector<AttentionChoice::Head> heads;
    for (int index = 0; index < quality.size(); ++index)
        if (quality[index] >= kNearBest * std::ranges::max(quality))
            heads.push_back(headAt(index, model));
    return heads;
}

} // namespace

ModelSettings calibrate(const Model& model, const QStringList& sentences, const Progress& progress) {
    std::vector<Probe> probes =
        translateProbes(model, sentences.isEmpty() ? builtInSentences(model) : sentences, progress);
    if (probes.empty() && !sentences.isEmpty())
        throw Error(
            QString("Calibration needs sentences of two words to %1 pieces, one a line.").arg(kMostProbePieces));
    findLinks(model, probes, progress);

    ModelSettings settings;
    std::vector<AttentionChoice> candidates;
    for (const bool later : {false, true}) {
        std::vector<double>& quality = later ? settings.headQualityLater : settings.headQuality;
        quality = headQuality(model, probes, later, progress);
        for (const bool valueNorm : {false, true})
            for (const bool leaveEnd : {false, true})
                candidates.push_back({bestHeads(quality, model.info()), later, valueNorm, leaveEnd, true, true});
    }
    const std::vector<double> scores = deletionScores(model, probes, candidates, progress);
    settings.attention = candidates[std::ranges::max_element(scores) - scores.begin()];
    progress.report("Calibrating", 1, 1);
    return settings;
}

} // namespace beamscope
