#include "core/analysis/evidence.h"
#include "core/analysis/forcing.h"
#include "core/analysis/model_evidence.h"
#include "core/analysis/sentence_pairs.h"

#include <cmath>

namespace beamscope {
namespace {

/// The attention of each target word's first piece alone.
Alignment openings(Alignment pieces, const SplitText& target) {
    for (const Word& word : target.words)
        for (int piece = word.firstPiece + 1; piece < word.endPiece; ++piece)
            for (int source = 0; source < pieces.sources; ++source)
                pieces.at(source, piece) = 0;
    return pieces;
}

/// A word that the model gave less than one chance in six is unsure, but that alone is never more than a slight doubt:
/// it may be one of many right words.
float doubtOfGuess(const Word& word, const Hypothesis& hypothesis) {
    return static_cast<float>(0.3 * (1 - std::exp(wordLogProb(hypothesis, word))));
}

Evidence weighScrutinised(const Scrutinised& scrutinised, const LanguagePair& languages) {
    static const RiskModel omissionRisk("omission");
    static const RiskModel additionRisk("addition");
    const std::vector<Features> omissions = omissionEvidence(scrutinised);
    const std::vector<Features> additions = additionEvidence(scrutinised);
    const auto& [source, target, words] = scrutinised.aligned;

    Review review{source.text, target.text};
    for (int s = 0; s < words.sources; ++s)
        review.sourceWords.push_back(
            {source.words[s].span, words.targets > 0 ? target.words[words.targetOf(s)].span : Span(),
             static_cast<float>(words.coverage(s)), static_cast<float>(omissionRisk(omissions[s]))});
    for (int t = 0; t < words.targets; ++t)
        if (target.words[t].span.length() > 0) // the end token is no word
            review.targetWords.push_back({target.words[t].span,
                                          words.sources > 0 ? source.words[words.sourceOf(t)].span : Span(),
                                          static_cast<float>(additionRisk(additions[t])),
                                          doubtOfGuess(target.words[t], scrutinised.hypothesis)});

    ModelEvidence model{
        .cutAfter = scrutinised.hypothesis.finished ? 0 : static_cast<int>(scrutinised.hypothesis.tokens.size())};
    for (const Doubt& doubt : scrutinised.doubts)
        if (doubt.gain > 0)
            model.unwanted.push_back({source.words[doubt.first].span.start, source.words[doubt.end - 1].span.end});
    return {std::move(review), languages, std::move(model)};
}

} // namespace

std::vector<Scrutinised> scrutinise(const Model& model, std::span<const Translated> translations, ReviewDepth depth,
                                    const Progress& progress) {
    const bool thorough = depth == ReviewDepth::Thorough;
    const AttentionChoice intent = intentOf(model.info());
    std::vector<Scrutinised> results;
    std::vector<Forced> variants;
    for (const auto& [sentence, hypothesis, given] : translations) {
        Aligned aligned{sentence->source, given != nullptr ? *given : model.join(hypothesis->tokens)};
        aligned.words = alignWords(alignPieces(*hypothesis, sentence->attention), aligned.source, aligned.target);
        std::vector<Doubt> doubts = findDoubts(aligned, depth);
        for (const Doubt& doubt : doubts)
            variants.push_back(
                {treeWithout(model, aligned.source, doubt.first, doubt.end, sentence->context), hypothesis->tokens});
        if (thorough)
            variants.push_back({model.prepare(aligned.source, intent, sentence->context).tree, hypothesis->tokens});
        results.push_back({std::move(aligned), *hypothesis, std::move(doubts)});
    }
    const std::vector<Hypothesis> forced = force(std::move(variants), progress);
    auto next = forced.begin();
    for (Scrutinised& scrutinised : results) {
        for (Doubt& doubt : scrutinised.doubts)
            weighDoubt(doubt, scrutinised.hypothesis, *next++);
        if (thorough)
            scrutinised.intended = alignWords(openings(alignPieces(*next++, intent), scrutinised.aligned.target),
                                              scrutinised.aligned.source, scrutinised.aligned.target);
    }
    return results;
}

std::vector<Scrutinised> scrutiniseGiven(const Model& model, const AttentionChoice& attention,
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
    return scrutinise(model, translations, depth, progress);
}

std::vector<Evidence> evidenceOf(const Checker& checker, std::span<const Translated> translations, ReviewDepth depth,
                                 const Progress& progress) {
    std::vector<Evidence> all;
    for (const Scrutinised& scrutinised : scrutinise(*checker.model, translations, depth, progress))
        all.push_back(weighScrutinised(scrutinised, checker.languages));
    return all;
}

std::vector<Evidence> evidenceOf(const Checker& checker, std::span<const TextPair> pairs, ReviewDepth depth,
                                 const Progress& progress) {
    std::vector<Evidence> all;
    if (checker.model == nullptr) {
        for (const TextPair& pair : pairs)
            all.push_back(textEvidence(pair.source, pair.target, checker.languages));
        return all;
    }
    std::vector<std::vector<SpanPair>> places;
    std::vector<TextPair> parts;
    for (const TextPair& pair : pairs)
        for (const SpanPair& place : places.emplace_back(pairSentences(*checker.model, pair.source, pair.target)))
            parts.push_back({place.source.of(pair.source), place.target.of(pair.target)});
    const std::vector<Scrutinised> scrutinised =
        scrutiniseGiven(*checker.model, checker.attention, parts, depth, progress);
    auto next = scrutinised.begin();
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        Evidence& whole =
            all.emplace_back(Evidence{{pairs[i].source, pairs[i].target}, checker.languages, ModelEvidence()});
        for (const SpanPair& place : places[i]) {
            const Evidence part = weighScrutinised(*next++, checker.languages);
            whole.review.include(part.review, place.source.start, place.target.start);
            for (const Span unwanted : part.model->unwanted)
                whole.model->unwanted.push_back(unwanted.moved(place.source.start));
        }
    }
    return all;
}

} // namespace beamscope
