#include "core/analysis/evidence.h"
#include "core/analysis/forcing.h"
#include "core/analysis/sentence_pairs.h"
#include "core/text/text_file.h"

#include <algorithm>

namespace beamscope {
namespace {

/// Parts decoded together: enough to fill the model's batches, few enough to deliver results steadily.
constexpr std::size_t kPartsAtOnce = 48;

} // namespace

std::vector<TextPair> readPairs(const QString& sourcePath, const QString& targetPath, const QString& encoding) {
    const QStringList sources = readLines(sourcePath, encoding, kMaxCheckedCharacters);
    const QStringList targets = readLines(targetPath, encoding, kMaxCheckedCharacters);
    if (sources.size() != targets.size())
        throw Error(QString("%1 has %2 lines and %3 has %4. They must match line for line.")
                        .arg(sourcePath, QString::number(sources.size()), targetPath, QString::number(targets.size())));
    std::vector<TextPair> pairs;
    for (qsizetype line = 0; line < sources.size(); ++line)
        pairs.push_back({sources[line], targets[line]});
    return pairs;
}

std::vector<Examined> examineGiven(const Model& model, const AttentionChoice& attention,
                                   std::span<const TextPair> pairs, ReviewDepth depth, const Progress& progress) {
    std::vector<Sentence> sentences;
    std::vector<SplitText> targets;
    std::vector<Forced> forced;
    for (const TextPair& pair : pairs) {
        sentences.push_back(model.prepare(pair.source, attention));
        targets.push_back(withEndToken(model, model.splitTarget(pair.target)));
        forced.push_back({std::move(sentences.back().tree), targets.back().tokens()});
    }
    const std::vector<Hypothesis> hypotheses = force(std::move(forced), progress);
    std::vector<Translated> translations;
    for (std::size_t i = 0; i < pairs.size(); ++i)
        translations.push_back({&sentences[i], &hypotheses[i], &targets[i]});
    return examine(model, translations, depth, progress);
}

void check(const Model& model, const AttentionChoice& attention, std::span<const TextPair> pairs,
           const std::function<void(std::size_t, Review)>& deliver, const Progress& progress) {
    for (std::size_t next = 0; next < pairs.size();) {
        progress.report("Checking", static_cast<qint64>(next), std::ssize(pairs));
        std::vector<std::vector<SpanPair>> places;
        std::vector<TextPair> parts;
        for (std::size_t i = next; i < pairs.size() && parts.size() < kPartsAtOnce; ++i)
            for (const SpanPair& place : places.emplace_back(pairSentences(model, pairs[i].source, pairs[i].target)))
                parts.push_back({place.source.of(pairs[i].source), place.target.of(pairs[i].target)});
        std::vector<Review> reviews;
        for (const Examined& examined : examineGiven(model, attention, parts, ReviewDepth::Thorough, progress))
            reviews.push_back(conclude(examined));
        for (auto part = reviews.begin(); const std::vector<SpanPair>& own : places) {
            Review whole{pairs[next].source, pairs[next].target};
            for (const SpanPair& place : own)
                whole.include(*part++, place.source.start, place.target.start);
            deliver(next++, std::move(whole));
        }
    }
    progress.report("Checking", std::ssize(pairs), std::ssize(pairs));
}

} // namespace beamscope
