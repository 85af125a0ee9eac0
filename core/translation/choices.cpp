#include "core/translation/choices.h"

#include "core/analysis/steering.h"
#include "core/common/error.h"
#include "core/search/decoding.h"
#include "core/text/words.h"
#include "core/translation/guard.h"
#include "core/translation/spelling.h"

#include <algorithm>
#include <cmath>

namespace beamscope {
namespace {

/// The words to try after the tokens that come before the clicked one.
using Offers = std::function<std::vector<Alternative>(const Sentence& sentence, const std::vector<Token>& prefix)>;

std::vector<Choice> choicesAmong(const Translator& translator, const Translation& translation, int position,
                                 const Offers& offers, const Progress& progress) {
    const Model& model = *translator.engine.model;
    const TargetWord* clicked = translation.wordAt(position);
    if (clicked == nullptr || translation.passages.size() != 1)
        return {};
    const Masked masked = maskOf(model, translation.source(), translation.passages[0]);
    const QString& output = translation.passages[0].modelTarget;
    const QString before =
        output.left(output.indexOf(clicked->span.of(translation.text()), masked.leadInLength(output))).trimmed();
    if (masked.wordless)
        return {};
    const Sentence sentence = model.prepare(masked.text(), translator.attention);
    const std::vector<Token> prefix = model.splitTarget(before).tokens();

    const std::vector<Alternative> words = offers(sentence, prefix);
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
    std::vector<ModelReview> reviews = modelReviews(model, translated, ReviewDepth::Quick, progress);

    std::vector<Choice> choices;
    for (std::size_t i = 0; i < reviews.size(); ++i) {
        spellUnknowns(model, reviews[i]);
        Translation other = unmask(model, masked, reviews[i], {});
        other.chosen = true;
        if (const TargetWord* word = other.wordAt(clicked->span.start))
            choices.push_back({word->span.of(other.text()), std::exp(logProbs[i]), other});
    }
    return choices;
}

} // namespace

std::vector<Choice> findChoices(const Translator& translator, const Translation& translation, int position, int count,
                                const Progress& progress) {
    const auto likeliest = [&](const Sentence& sentence, const std::vector<Token>& prefix) {
        std::vector<Alternative> words = nextWords(*translator.engine.model, *sentence.tree, prefix, count + 3);
        std::erase_if(words, [](const Alternative& word) { return !hasLetterOrDigit(word.text); });
        return words;
    };
    std::vector<Choice> different;
    for (Choice& choice : choicesAmong(translator, translation, position, likeliest, progress)) {
        if (different.size() < count && choice.word != translation.wordAt(position)->span.of(translation.text()) &&
            std::ranges::count(different, choice.word, &Choice::word) == 0)
            different.push_back(std::move(choice));
    }
    return different;
}

Choice typedChoice(const Translator& translator, const Translation& translation, int position, const QString& words,
                   const Progress& progress) {
    const auto typed = [&](const Sentence&, const std::vector<Token>&) {
        return std::vector<Alternative>{{typedTokens(*translator.engine.model, words), words}};
    };
    const std::vector<Choice> choices = choicesAmong(translator, translation, position, typed, progress);
    if (choices.empty())
        throw Error(QString("The model finds no way to go on after “%1” that loses nothing.").arg(words));
    return {words, 0, choices.front().translation};
}

} // namespace beamscope
