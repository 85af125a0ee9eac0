#include "core/analysis/evidence.h"
#include "core/analysis/forcing.h"
#include "core/analysis/sentence_pairs.h"
#include "core/text/text_file.h"

#include <algorithm>

namespace beamscope {
namespace {

/// Parts decoded together: enough to fill the model's batches, few enough to deliver results steadily.
constexpr std::size_t kPartsAtOnce = 48;

void appendText(SplitText& whole, const SplitText& part, int offset) {
    const auto pieces = static_cast<int>(whole.pieces.size());
    const auto words = static_cast<int>(whole.words.size());
    for (const Piece& piece : part.pieces)
        whole.pieces.push_back({piece.id, piece.span.movedBy(offset), piece.word + words, piece.unknown});
    for (const Word& word : part.words)
        whole.words.push_back({word.span.movedBy(offset), word.firstPiece + pieces, word.endPiece + pieces});
}

/// The reviews of a pair's parts as one review of the whole.
Review joinReviews(const TextPair& pair, std::span<const SpanPair> places, std::span<const Review> parts) {
    Review whole{.source = {pair.source}, .target = {pair.target}};
    for (std::size_t i = 0; i < parts.size(); ++i) {
        appendText(whole.source, parts[i].source, places[i].source.start);
        appendText(whole.target, parts[i].target, places[i].target.start);
        std::ranges::copy(parts[i].omissionRisk, std::back_inserter(whole.omissionRisk));
        std::ranges::copy(parts[i].additionRisk, std::back_inserter(whole.additionRisk));
        for (Finding finding : parts[i].findings) {
            finding.span = finding.span.movedBy(finding.inSource ? places[i].source.start : places[i].target.start);
            whole.findings.push_back(finding);
        }
    }
    std::ranges::stable_sort(whole.findings, std::greater(), &Finding::confidence);

    whole.words = Alignment::zeros(std::ssize(whole.source.words), std::ssize(whole.target.words));
    for (int top = 0, left = 0; const Review& part : parts) {
        for (int i = 0; i < part.words.sources; ++i)
            for (int j = 0; j < part.words.targets; ++j)
                whole.words.at(top + i, left + j) = part.words.at(i, j);
        top += part.words.sources;
        left += part.words.targets;
    }
    return whole;
}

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
        for (Examined& examined : examineGiven(model, attention, parts, ReviewDepth::Thorough, progress))
            reviews.push_back(conclude(std::move(examined)));
        for (std::size_t first = 0; const std::vector<SpanPair>& own : places) {
            deliver(next, joinReviews(pairs[next], own, std::span(reviews).subspan(first, own.size())));
            first += own.size();
            ++next;
        }
    }
    progress.report("Checking", std::ssize(pairs), std::ssize(pairs));
}

} // namespace beamscope
