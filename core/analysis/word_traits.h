#pragma once

#include "core/text/negations.h"

#include <bitset>
#include <span>

namespace beamscope {

/// How a word sounds, roughly and in any script: the pairs of letters in its Latin spelling.
class Sound {
public:
    Sound() = default;
    explicit Sound(const QString& word);

    /// 0 to 1: how much of this word the other has, and the same for the consonants alone.
    double lettersIn(const Sound& other) const;
    double consonantsIn(const Sound& other) const;

private:
    using Pairs = std::bitset<27 * 27>;
    Pairs letters_;
    Pairs consonants_;
};

/// What can be told of a word without the other side.
struct WordTraits {
    bool lexical = false; ///< not punctuation
    bool digits = false;
    bool capital = false;
    bool opening = false; ///< the first word of a sentence
    bool caseless = false;
    double size = 0; ///< in letters
    Negation::Kind negation = Negation::Kind::None;
    Sound sound;
};

std::vector<WordTraits> traitsOf(const QString& text, const QString& language, std::span<const Span> words);

/// A text's length in letters, of which a Chinese character counts for three.
double sizeInLetters(QStringView text);

/// Whether a capital marks no name in a language, because every noun has one.
bool capitalisesNouns(const QString& language);

} // namespace beamscope
