#pragma once

#include "core/translation/document.h"

#include <deque>
#include <variant>

namespace beamscope {

/// One order of undo for source and translation. A step in one target language is passed over while another is on
/// show, so that nothing is ever undone out of sight. Machine translations are no part of it.
class History {
public:
    using Change = std::variant<SourceChange, WorkChange>;
    /// Hears of each change as it is made. `source` is empty for a change of the translation alone.
    using Listener = std::function<void(const Replacements& source, const Replacements& target)>;

    /// Applies a change. With `joins`, it is undone together with the one before.
    void apply(Document& document, Change change, bool joins, const Listener& listener);
    /// These return false if there is no such step.
    bool undo(Document& document, const Listener& listener) { return move(document, done_, undone_, listener); }
    bool redo(Document& document, const Listener& listener) { return move(document, undone_, done_, listener); }
    /// Applies a change that the user did not make. It is undone with the last change of the source, if there is one.
    void amend(Document& document, SourceChange change, const Listener& listener);

private:
    struct Step {
        std::optional<QString> language; ///< none for a change of the source
        std::vector<Change> changes;     ///< to be applied from the last to the first
    };

    static bool move(Document& document, std::deque<Step>& from, std::deque<Step>& to, const Listener& listener);

    std::deque<Step> done_;
    std::deque<Step> undone_;
};

} // namespace beamscope
