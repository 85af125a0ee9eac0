#pragma once

#include "core/text/span.h"

#include <optional>
#include <vector>

namespace beamscope {

/// An argument of an ICU message that chooses between texts: {count, plural, one {# file} other {# files}}.
struct MessageChoice {
    enum Kind { Select, Plural, Ordinal };
    struct Branch {
        Span keyword;
        Span text; ///< without its braces
    };

    Span span;
    Kind kind = Select;
    QString argument;
    std::vector<Branch> branches;
};

/// The first choice of a message. A text that is not a valid message has none.
std::optional<MessageChoice> findMessageChoice(const QString& message);

/// The stretches of a message that are left between the syntax of its choices. Empty if it has no choice.
std::vector<Span> findMessageTexts(const QString& message);

} // namespace beamscope
