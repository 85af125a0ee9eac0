#include "core/translation/choices.h"

#include "core/analysis/steering.h"
#include "core/search/decoding.h"
#include "core/translation/guard.h"
#include "core/translation/spelling.h"

#include <algorithm>
#include <cmath>

namespace beamscope {

std::vector<Choice> findChoices(const Translator& translator, const Translation& translation, int position, int count,
                                const Progress& progress) {
    const Model& model = *translator.model;
    const auto [index, wordIndex] = translation.wordAt(position);
    if (index < 0)
        return {};
    const Passage& passage = translation.passages[index];
    const TargetWord& clicked = passage.targetWords[wordIndex];
    const Masked masked = maskOf(model, passage);
    if (masked.wordless)
        return {};
    const Sentence sentence = model.prepare(masked.text(), translator.attention);
    const std::vector<Token> prefix = model.splitTarget(passage.modelTarget.left(clicked.offset).trimmed()).tokens();

    std::vector<Alternative> words = nextWords(model, *sentence.tree, prefix, count + 3);
    std::erase_if(words, [](const Alternative& word) { return word.text.trimmed().isEmpty(); });
    std::vector<BeamSearch> searches;
    SearchOptions options = translator.options;
    options.beam = std::min(options.beam, 4); // the user is waiting for a menu
    for (const Alternative& word : words) {
        Constraints constraints{.prefix = prefix};
        constraints.prefix.insert(constraints.prefix.end(), word.tokens.begin(), word.tokens.end());
        searches.emplace_back(sentence.tree, options, std::move(constraints));
    }
    while (advance(searches))
        progress.check();

    std::vector<Hypothesis> hypotheses;
    std::vector<double> logProbs;
    for (std::size_t i = 0; i < searches.size(); ++i) {
        const Trace& trace = searches[i].trace();
        const std::vector<Hypothesis> beam = trace.hypotheses(trace.lastStep());
        const auto sound = std::ranges::find_if(
            beam, [&](const Hypothesis& h) { return h.finished && defectOf(model, masked, h.tokens) == Defect::None; });
        if (sound != beam.end()) {
            hypotheses.push_back(*sound);
            logProbs.push_back(words[i].logProb);
        }
    }
    std::vector<Translated> translated;
    translated.reserve(hypotheses.size());
    for (const Hypothesis& hypothesis : hypotheses)
        translated.push_back({&sentence, &hypothesis});
    std::vector<Review> reviews = review(model, translated, ReviewDepth::Quick, progress);

    std::vector<Choice> choices;
    QStringList seen{clicked.span.of(passage.text)};
    for (std::size_t i = 0; i < reviews.size() && choices.size() < count; ++i) {
        spellUnknowns(model, reviews[i]);
        Passage other = unmask(model, masked, reviews[i], {index == 0, index + 1 == translation.passages.size()});
        const auto word = std::ranges::find_if(other.targetWords, [&](const TargetWord& w) {
            return w.offset >= passage.modelTarget.left(clicked.offset).trimmed().size();
        });
        if (word == other.targetWords.end() || seen.contains(word->span.of(other.text)))
            continue;
        seen << word->span.of(other.text);
        choices.push_back({seen.back(), std::exp(logProbs[i]), {translation.passages, true}});
        choices.back().translation.passages[index] = std::move(other);
    }
    return choices;
}

} // namespace beamscope
