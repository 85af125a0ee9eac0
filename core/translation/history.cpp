#include "core/translation/history.h"

#include <algorithm>

namespace beamscope {
namespace {

constexpr std::size_t kUndoSteps = 5000;

/// Leaves the inverse in `change`.
void applyChange(Document& document, History::Change& change, const History::Listener& listener) {
    Replacements source;
    if (const auto* ofSource = std::get_if<SourceChange>(&change))
        source.push_back(ofSource->text);
    listener(source, std::visit([&document](auto& either) { return document.apply(either); }, change));
}

} // namespace

void History::apply(Document& document, Change change, bool joins, const Listener& listener) {
    std::optional<QString> language;
    if (std::holds_alternative<WorkChange>(change))
        language = document.contents().language;
    applyChange(document, change, listener);
    if (!joins || done_.empty() || done_.back().language != language)
        done_.push_back({language});
    done_.back().changes.push_back(std::move(change));
    undone_.clear();
    if (done_.size() > kUndoSteps)
        done_.pop_front();
}

void History::amend(Document& document, SourceChange change, const Listener& listener) {
    Change applied = std::move(change);
    applyChange(document, applied, listener);
    const auto last = std::find_if(done_.rbegin(), done_.rend(), [](const Step& step) { return !step.language; });
    if (last != done_.rend())
        last->changes.push_back(std::move(applied));
    undone_.clear(); // those steps count parts as they were
}

bool History::move(Document& document, std::deque<Step>& from, std::deque<Step>& to, const Listener& listener) {
    const auto found = std::find_if(from.rbegin(), from.rend(), [&document](const Step& step) {
        return !step.language || step.language == document.contents().language;
    });
    if (found == from.rend())
        return false;
    Step step = std::move(*found);
    from.erase(std::next(found).base());
    std::ranges::reverse(step.changes);
    for (Change& change : step.changes)
        applyChange(document, change, listener);
    to.push_back(std::move(step));
    return true;
}

} // namespace beamscope
