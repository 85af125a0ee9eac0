#include "core/analysis/word_traits.h"

#include "core/text/language.h"
#include "core/text/latin_spelling.h"
#include "core/text/sentences.h"
#include "core/text/words.h"

#include <algorithm>

namespace beamscope {
namespace {

/// Each letter as the one that stands for its sound: languages and transcriptions disagree on c, k and q, and so on.
constexpr std::string_view kLikeSounds = "abkdefghiiklmnopkrstuvvsis";
/// The same for consonants, more coarsely; a space is no consonant.
constexpr std::string_view kLikeConsonants = " bkt bk   krmn bkrst   s s";

template <typename Pairs>
Pairs letterPairs(const QByteArray& spelling, std::string_view sounds) {
    constexpr int wordStart = 26;
    Pairs pairs;
    int before = wordStart;
    for (const char letter : spelling) {
        const int sound = sounds[letter - 'a'] - 'a';
        if (sound >= 0 && sound != before)
            pairs.set(std::exchange(before, sound) * 27 + sound);
    }
    return pairs;
}

template <typename Pairs>
double sharedPairs(const Pairs& own, const Pairs& other) {
    // One more than there are, since a short word is found in many others by chance.
    return static_cast<double>((own & other).count()) / static_cast<double>(own.count() + 1);
}

} // namespace

Sound::Sound(const QString& word) {
    const QByteArray spelling = latinSpelling(word);
    letters_ = letterPairs<Pairs>(spelling, kLikeSounds);
    consonants_ = letterPairs<Pairs>(spelling, kLikeConsonants);
}

double Sound::lettersIn(const Sound& other) const {
    return sharedPairs(letters_, other.letters_);
}

double Sound::consonantsIn(const Sound& other) const {
    return sharedPairs(consonants_, other.consonants_);
}

std::vector<WordTraits> traitsOf(const QString& text, const QString& language, std::span<const Span> words) {
    const std::vector<Span> sentences = findSentences(text, language);
    const std::vector<Negation> negations = findNegations(text, language);
    std::vector<WordTraits> result;
    auto nextSentence = sentences.begin();
    for (const Span span : words) {
        const QString word = span.of(text);
        WordTraits& traits = result.emplace_back();
        traits.lexical = hasLetterOrDigit(word);
        traits.size = sizeInLetters(word);
        if (!traits.lexical)
            continue;
        traits.digits = std::ranges::any_of(word, [](QChar c) { return c.isDigit(); });
        traits.capital = word != word.toLower();
        traits.caseless = word.front().category() == QChar::Letter_Other;
        for (; nextSentence != sentences.end() && nextSentence->start < span.end; ++nextSentence)
            traits.opening = true;
        for (const Negation& negation : negations)
            if (negation.span.overlaps(span))
                traits.negation = std::max(traits.negation, negation.kind);
        traits.sound = Sound(word);
    }
    return result;
}

double sizeInLetters(QStringView text) {
    double size = 0;
    for (const QChar letter : text)
        size += letter.script() == QChar::Script_Han ? 3 : 1;
    return size;
}

bool capitalisesNouns(const QString& language) {
    return languageData(language, "grammar").value("capital_nouns").toBool();
}

} // namespace beamscope
