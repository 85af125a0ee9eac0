#include "core/analysis/calibration.h"

#include "core/analysis/probes.h"
#include "core/common/files.h"
#include "core/search/decoding.h"

#include <QFile>

#include <algorithm>
#include <cmath>
#include <random>

namespace beamscope {
namespace {

constexpr int kMostProbes = 40;
constexpr int kMostProbePieces = 48;
constexpr int kHeadVotes = 8; ///< a head may be chosen several times, which is its weight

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

/// Where each head looks from each linked target word.
class LinkVotes {
public:
    /// Only the flags of `reading` count.
    LinkVotes(const Model& model, std::span<const Probe> probes, const AttentionChoice& reading,
              const Progress& progress) {
        for (int index = 0; index < model.info().layers * model.info().heads; ++index)
            heads_.emplace_back(reading).heads = {{index / model.info().heads, index % model.info().heads}};
        for (qint64 done = 0; const Probe& probe : probes) {
            progress.report("Calibrating: reading heads", done++, std::ssize(probes));
            std::vector<Alignment> words;
            for (const Alignment& pieces : model.alignments(probe.source, probe.target.tokens(), heads_))
                words.push_back(alignWords(pieces, probe.source, probe.target));
            for (const Probe::Link& link : probe.links) {
                Vote& vote =
                    votes_.emplace_back(Vote{link.source, Alignment::zeros(words[0].sources, std::ssize(words))});
                for (int source = 0; source < vote.weights.sources; ++source)
                    for (int head = 0; head < vote.weights.targets; ++head)
                        vote.weights.at(source, head) = words[head].at(source, link.target);
            }
        }
    }

    /// For each head, the share of links at which it peaks.
    std::vector<double> quality() const {
        std::vector<double> shares(heads_.size());
        for (const Vote& vote : votes_)
            for (int head = 0; head < shares.size(); ++head)
                shares[head] +=
                    vote.weights.sourceOf(head) == vote.right ? 1.0 / static_cast<double>(votes_.size()) : 0;
        return shares;
    }

    /// Adds, again and again, the head that most raises the weight on the linked words.
    AttentionChoice bestHeads() const {
        std::vector<int> chosen;
        while (chosen.size() < kHeadVotes) {
            std::vector<double> fits;
            chosen.push_back(0);
            for (int& head = chosen.back(); head < heads_.size(); ++head)
                fits.push_back(fit(chosen));
            chosen.back() = static_cast<int>(std::ranges::max_element(fits) - fits.begin());
        }
        AttentionChoice choice = heads_.front();
        choice.heads.clear();
        for (int head = 0; head < heads_.size(); ++head)
            if (const auto votes = std::ranges::count(chosen, head); votes > 0)
                choice.heads.emplace_back(heads_[head].heads.front()).weight = votes == kHeadVotes ? 1 : votes;
        return choice;
    }

private:
    struct Vote {
        int right;
        Alignment weights; ///< [source words][heads]
    };

    /// The log of the share that some heads together give the linked word, summed over the links.
    double fit(const std::vector<int>& heads) const {
        double sum = 0;
        for (const Vote& vote : votes_) {
            double right = 0;
            double all = 1e-9;
            for (const int head : heads) {
                right += vote.weights.at(vote.right, head);
                for (int source = 0; source < vote.weights.sources; ++source)
                    all += vote.weights.at(source, head);
            }
            sum += std::log(right / all + 0.02); // some links are wrong, and must not decide the matter
        }
        return sum;
    }

    std::vector<AttentionChoice> heads_;
    std::vector<Vote> votes_;
};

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
        const LinkVotes votes(model, probes, {.later = later, .leaveEnd = true}, progress);
        (later ? settings.headQualityLater : settings.headQuality) = votes.quality();
        AttentionChoice choice = votes.bestHeads();
        choice.byWord = true;
        for (const bool valueNorm : {false, true}) {
            for (const bool leaveEnd : {false, true}) {
                choice.valueNorm = valueNorm;
                choice.leaveEnd = leaveEnd;
                candidates.push_back(choice);
            }
        }
    }
    const std::vector<double> scores = deletionScores(model, probes, candidates, progress);
    settings.attention = candidates[std::ranges::max_element(scores) - scores.begin()];
    progress.report("Calibrating", 1, 1);
    return settings;
}

} // namespace beamscope
