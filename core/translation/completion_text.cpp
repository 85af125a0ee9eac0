#include "core/translation/completion_text.h"

#include "core/text/words.h"

namespace beamscope {

QString completionBefore(const QString& continuation, const QString& following) {
    if (firstWordOf(continuation) == firstWordOf(following))
        return {};
    const std::vector<Span> offered = findWords(continuation);
    const std::vector<Span> present = findWords(following);
    std::size_t shared = 0;
    while (shared < std::min(offered.size(), present.size()) &&
           offered.rbegin()[shared].of(continuation) == present.rbegin()[shared].of(following))
        ++shared;
    if (shared == offered.size())
        return {};
    // A word that follows at once needs the space that the model put before it.
    const bool needsSpace = shared > 0 && shared == present.size() && present.front().start == 0;
    return continuation.first(needsSpace ? offered.rbegin()[shared - 1].start : offered.rbegin()[shared].end);
}

QString firstWordOf(const QString& completion) {
    const std::vector<Span> words = findWords(completion);
    return words.empty() ? completion : completion.first(words.front().end);
}

} // namespace beamscope
