#pragma once

#include <QString>

namespace beamscope {

/// What to offer at a caret, of the way in which a model would end the sentence, when `following` already stands
/// between the caret and that end. It is nothing if the two go on with the same word, and never repeats the words with
/// which both end.
QString completionBefore(const QString& continuation, const QString& following);

/// The first word or punctuation mark of a completion, with the space before it.
QString firstWordOf(const QString& completion);

} // namespace beamscope
