#pragma once

#include "core/model/attention_choice.h"
#include "core/model/split_text.h"

#include <span>

namespace beamscope {

/// Tells when a translation is only copying its source. A copy attends to every word, and so would look fully covered.
class CopyWatch {
public:
    /// The share of its attention that counts for a copied token. It is not 0, so that the token still has a source.
    static constexpr float kCredit = 0.1F;

    /// `copy` is the source as the target's vocabulary splits it.
    explicit CopyWatch(const SplitText& copy);

    /// Whether a prefix ends in a stretch of the source with two or more words in lower case. Names and numbers are
    /// meant to be copied, and one word alone may be the same in both languages.
    bool isCopying(std::span<const Token> prefix) const;
    /// The share of its attention that counts as coverage after a prefix.
    float operator()(const AttentionChoice& choice, std::span<const Token> prefix) const {
        return choice.noCopy && isCopying(prefix) ? kCredit : 1;
    }

private:
    std::vector<Token> tokens_;
    std::vector<bool> opensPlainWord_; ///< [tokens]
};

} // namespace beamscope
