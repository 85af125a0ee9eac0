#pragma once

#include "core/text/span.h"

#include <vector>

namespace beamscope {

struct Replacement {
    Span span;
    QString text;
};

/// A text after some replacements, and the way between its positions and the original's.
class Rewrite {
public:
    Rewrite() = default;
    /// The replacements must not overlap. Insertions at one place keep their order.
    Rewrite(const QString& original, std::vector<Replacement> replacements);

    const QString& text() const { return text_; }
    /// A span that reaches into a replacement grows to hold all of it; one that only touches it does not.
    Span forward(Span original) const { return mapped(original, before_, after_); }
    Span backward(Span rewritten) const { return mapped(rewritten, after_, before_); }

private:
    static Span mapped(Span span, const std::vector<Span>& from, const std::vector<Span>& to);

    QString text_;
    std::vector<Span> before_; ///< [replacements], in order
    std::vector<Span> after_;
};

} // namespace beamscope
