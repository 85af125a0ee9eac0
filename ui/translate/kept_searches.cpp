#include "ui/translate/kept_searches.h"

#include "core/model/model_settings.h"
#include "ui/common/text.h"

namespace beamscope {
namespace {

constexpr std::size_t kKeptInspections = 12;
/// Attention weights in all of them together, which keeps a case file under about 100 MB.
constexpr std::size_t kKeptWeights = 8'000'000;

std::size_t weightsIn(const Inspection& inspection) {
    return inspection.trace.steps.size() * inspection.trace.options.beam * (inspection.source.pieces.size() + 4);
}

} // namespace

KeptSearches::KeptSearches(QWidget* parent) : QMenu(tr("Re&play a search"), parent) {
    setObjectName("replay");
    connect(this, &QMenu::aboutToShow, this, &KeptSearches::fill);
}

void KeptSearches::reset(std::vector<Shared> searches) {
    searches_ = std::move(searches);
}

void KeptSearches::keep(const Shared& search) {
    if (!search || !search->trace.done || weightsIn(*search) > kKeptWeights ||
        std::ranges::count(searches_, search) > 0)
        return;
    // A sentence that was still being typed is replaced by its next state.
    const QString& text = search->source.text;
    if (!searches_.empty() && text.startsWith(searches_.back()->source.text.chopped(1)))
        searches_.pop_back();
    std::erase_if(searches_, [&text](const Shared& kept) { return kept->source.text == text; });
    searches_.push_back(search);
    std::size_t weights = 0;
    for (const Shared& kept : searches_)
        weights += weightsIn(*kept);
    while (searches_.size() > kKeptInspections || weights > kKeptWeights) {
        weights -= weightsIn(*searches_.front());
        searches_.erase(searches_.begin());
    }
}

KeptSearches::Shared KeptSearches::searchOf(const QString& source) const {
    const auto found = std::ranges::find(searches_, source, [](const Shared& kept) { return kept->source.text; });
    return found == searches_.end() ? nullptr : *found;
}

void KeptSearches::fill() {
    clear();
    for (const Shared& kept : searches_) {
        const SearchOptions& options = kept->trace.options;
        const QString text = fontMetrics().elidedText(kept->source.text.simplified(), Qt::ElideRight, 420);
        addAction(tr("%1\t%2, beam %3").arg(plainAction(text), nameOf(options.scoring), QString::number(options.beam)),
                  this, [this, kept] { emit replayRequested(kept); });
    }
    if (isEmpty())
        addAction(tr("Searches that you inspect are listed here"))->setEnabled(false);
}

} // namespace beamscope
