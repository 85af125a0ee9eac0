#pragma once

#include "core/search/prefix_tree.h"

#include <bit>

namespace beamscope {

/// How far a hypothesis has come with the terms that it must use.
struct GuideState {
    std::uint64_t used = 0;  ///< a bit for each term that it has written
    int writing = -1;        ///< the term that it has begun
    int written = 0;         ///< tokens of that term
    std::vector<Token> owed; ///< if there are any, the next token must be one of them

    int progress() const { return std::popcount(used) + (writing >= 0 ? 1 : 0); }
};

/// Makes a search use given terms. It leaves the model alone until attention says that a token translates a term's
/// source, and then puts the term in that token's place. No score is changed.
class Guide {
public:
    struct Ruling {
        std::optional<GuideState> after;   ///< nothing if the token is refused
        std::optional<GuideState> instead; ///< what the prefix is to write in its place
    };

    virtual ~Guide() = default;

    /// Whether a token's attention is that of the step which reads it, and not of the step which predicts it.
    virtual bool readsLater() const = 0;
    virtual bool needsAttention(const GuideState& state) const = 0;
    /// Without `attention`, which is [source pieces], the token is never refused.
    virtual Ruling rule(const Prefix& prefix, const GuideState& state, Token next,
                        std::span<const float> attention) const = 0;
};

} // namespace beamscope
