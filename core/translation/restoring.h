#pragma once

#include "core/translation/masking.h"

namespace beamscope {

/// A hypothesis's text with what the model cannot be trusted to write: letters that it lacks, and the target
/// language's number format. It has one piece for each token.
struct Output {
    SplitText split;
    int begin = 0; ///< after the lead-in's translation, or after what a person typed; −1 if the lead-in got lost

    const QString& text() const { return split.text; }
};

Output outputOf(const Translator& translator, const Task& task, const Masked& masked, std::span<const Token> tokens);

/// What the checks that need no model find in an output, with its stand-ins put back, and which of those it lost.
/// Spans count in the masked source and in the output.
Review checkOutput(const Translator& translator, const Task& task, const Masked& masked, const Output& output);

/// The translation that results from a reviewed output. All that was hidden is in its text.
Translation restore(const Translator& translator, const Task& task, const Masked& masked, const Output& output,
                    const Review& review);

/// A person's beginning of the translation as the model would have written it.
QString typedForModel(const Masked& masked, QString typed);

} // namespace beamscope
