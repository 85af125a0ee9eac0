#include "ui/translate/kept_searches.h"

#include "core/model/model_settings.h"
#include "core/translation/case_file.h"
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
    if (!search || search->imported || !search->trace.done || weightsIn(*search) > kKeptWeights ||
        std::ranges::count(searches_, search) > 0)
        return;
    // Imported lists cannot be searched again, so none of them gives way.
    std::vector<Shared> own;
    std::ranges::copy_if(searches_, std::back_inserter(own), [](const Shared& kept) { return !kept->imported; });
    std::erase_if(searches_, [](const Shared& kept) { return !kept->imported; });

    // A sentence that was still being typed is replaced by its next state.
    const QString& text = search->source.text;
    if (!own.empty() && text.startsWith(own.back()->source.text.chopped(1)))
        own.pop_back();
    std::erase_if(own, [&text](const Shared& kept) { return kept->source.text == text; });
    own.push_back(search);
    std::size_t weights = 0;
    for (const Shared& kept : own)
        weights += weightsIn(*kept);
    while (own.size() > kKeptInspections || weights > kKeptWeights ||
           (!own.empty() && searches_.size() + own.size() > kMaxCaseInspections)) {
        weights -= weightsIn(*own.front());
        own.erase(own.begin());
    }
    searches_.insert(searches_.end(), own.begin(), own.end());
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
