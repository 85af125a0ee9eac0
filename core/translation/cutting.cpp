#include "core/translation/cutting.h"

#include "core/text/sentences.h"
#include "core/translation/guard.h"

#include <algorithm>

namespace beamscope {
namespace {

/// The most pieces that a model translates reliably in one search, or fewer for text that has no punctuation to
/// guide it. T5 breaks off near its 128th token, which a source of 90 pieces can reach in German. The recurrent models
/// here are trained on short sentences.
int reliableLength(const Model& model, const QString& text) {
    if (model.info().architecture == "lstm")
        return 20;
    return std::ranges::any_of(text.chopped(1), [](QChar c) { return c.isPunct(); }) ? 80 : 56;
}

} // namespace

std::vector<Span> sourceParts(const Masked& masked, const std::vector<Span>& parts) {
    const QString& source = masked.source;
    std::vector<Span> stretches{{0, static_cast<int>(source.size())}};
    for (std::size_t i = 1; i < parts.size(); ++i) {
        int cut = masked.rewrite.backward(parts[i]).start;
        for (const Masked::Hidden& hidden : masked.hidden)
            if (hidden.span.end == cut && hidden.span.start > 0 && source[hidden.span.start - 1].isSpace())
                cut = hidden.span.start; // an opening tag goes with its word
        if (cut > std::max(stretches.back().start, masked.core.start) && cut < masked.core.end)
            stretches.push_back({cut, std::exchange(stretches.back().end, cut)});
    }
    return stretches;
}

std::vector<Span> reliableParts(const Model& model, const Masked& masked) {
    const QString& text = masked.text();
    const int pieces = static_cast<int>(model.splitSource(text).pieces.size());
    if (const std::vector<Span> clauses = findClauses(text);
        model.info().architecture == "lstm" && clauses.size() > (pieces > reliableLength(model, text) ? 1 : 2))
        return sourceParts(masked, clauses);
    if (const int reliable = reliableLength(model, text); pieces > reliable) {
        // Long unbroken text is the likeliest to lose a phrase, so it is cut well below the limit.
        const int wanted = pieces > 4 * reliable ? reliable / 3 : reliable * 2 / 3;
        return sourceParts(masked, splitAtPhraseEnds(text, static_cast<int>(text.size() * wanted / pieces)));
    }
    const bool halve = masked.standIns() > kMaxStandIns || repeatsItself(text);
    return sourceParts(masked, halve ? splitInTwo(text) : std::vector<Span>());
}

} // namespace beamscope
