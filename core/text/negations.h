#pragma once

#include "core/text/span.h"

#include <vector>

namespace beamscope {

/// A word that negates, by resources/languages/CODE/negation.json. Its two lists are regular expressions, which match
/// whole words unless `whole_words` is false.
struct Negation {
    enum class Kind {
        None,
        Hint, ///< it may stand for another language's negation: "unable", "lack", "only"
        Plain ///< "not", "never", "without"
    };
    Span span;
    Kind kind = Kind::Plain;
};

bool knowsNegations(const QString& language);

/// The plain negations of a text in order, and then the hints that overlap none of them.
std::vector<Negation> findNegations(const QString& text, const QString& language);

} // namespace beamscope
