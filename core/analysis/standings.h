#pragma once

#include "core/analysis/reader_evidence.h"
#include "core/analysis/word_traits.h"

namespace beamscope {

/// How one word stands to the other side.
struct Standing : WordTraits {
    std::array<double, kLayers> best{}; ///< cosines
    std::array<double, kLayers> withPartner{};
    int partner = 0;    ///< the closest word of the other side
    double centred = 0; ///< its best cosine once what all words of a text share is taken off
    double centredLink = 0;
    double link = 0;
    double matched = 0; ///< its cosine in a one-to-one matching
    int pieces = 0;
    double rarity = 0;
    double meanPiece = 0; ///< of its pieces' best cosines: the parts of a compound may each have a word of their own
    double worstPiece = 1;
    double spelt = 0; ///< how much of its sound some word of the other side has
    double consonants = 0;
    double negated = 0;                 ///< the best cosine with a negation of the other side
    double sentence = 0;                ///< the best cosine of its sentence
    std::pair<int, int> mates;          ///< the first and last word of its sentence
    std::array<double, kLayers> tone{}; ///< from blame, −1, to praise, 1
    double missing = 0;                 ///< how far it points the way in which the two meanings differ

    double weight() const { return lexical ? std::min(size, 6.0) : 0.5; }
    double lack() const { return lexical ? rarity * (1 - link) : 0; }
};

struct Standings {
    std::vector<Standing> source;
    std::vector<Standing> target;
    Alignment links; ///< [source words][target words]
};

Standings standingsOf(const ReadText& source, const ReadText& target);

} // namespace beamscope
