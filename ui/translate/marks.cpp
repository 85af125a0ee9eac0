#include "ui/translate/marks.h"

#include "core/text/words.h"
#include "core/wording/findings.h"
#include "core/wording/mends.h"

#include <QCoreApplication>

namespace beamscope {
namespace {

/// Turns an item's own spans into those of a pane.
struct PaneSide {
    const Document& document;
    const Document::Item& item;
    bool inSource;

    Span operator()(Span span) const {
        return inSource ? spanInText(document.source(), item.segment, span) : span.moved(item.target.start);
    }
    Span whole() const { return inSource ? item.segment.span : item.target; }
};

/// The word under the mouse and the words that belong with it, on one side.
void addCounterparts(std::vector<Mark>& marks, const PaneSide& side, const Review& whole, Spot pointed) {
    const PaneSide pointedSide{side.document, side.item, pointed.inSource};
    for (const TargetWord& word : whole.targetWords) {
        if (!hasLetterOrDigit(word.span.of(whole.target)) ||
            !pointedSide(pointed.inSource ? word.source : word.span).contains(pointed.position))
            continue;
        marks.push_back({side(side.inSource ? word.source : word.span), Mark::Style::Counterpart});
    }
}

} // namespace

int itemUnder(const Document& document, Spot spot) {
    const int index = document.itemAt(spot.position, spot.inSource);
    return index >= 0 && spot.position <= PaneSide{document, document.items()[index], spot.inSource}.whole().end ? index
                                                                                                                 : -1;
}

const Passage* passageUnder(const Document& document, Spot spot) {
    const int index = document.itemAt(spot.position, spot.inSource);
    if (index < 0 || document.items()[index].pending)
        return nullptr;
    const PaneSide side{document, document.items()[index], spot.inSource};
    return side.item.translation->passageAt(spot.position - side.whole().start, spot.inSource);
}

std::vector<Mark> marksFor(const Document& document, bool inSource, Span visible, Spot pointed) {
    std::vector<Mark> marks;
    const int lit = itemUnder(document, pointed);
    const int last = document.itemAt(visible.end, inSource);
    for (int i = std::max(0, document.itemAt(visible.start, inSource)); i <= last; ++i) {
        const PaneSide side{document, document.items()[i], inSource};
        if (i == lit)
            marks.push_back({side.whole(), Mark::Style::Sentence});
        if (side.item.pending) {
            if (!inSource)
                marks.push_back({side.whole(), Mark::Style::Waiting});
            continue;
        }
        const Review& whole = side.item.translation->review;
        if (i == lit)
            addCounterparts(marks, side, whole, pointed);
        for (const Finding& finding : whole.findings)
            if (finding.inSource == inSource)
                marks.push_back(
                    {side(finding.span), Mark::Style::Finding, titleOf(finding.kind) + ". " + reasonOf(finding)});
        if (inSource)
            continue;
        for (const Mend& mend : side.item.translation->mends)
            marks.push_back({side(mend.span), Mark::Style::Mended, reasonOf(mend)});
        if (side.item.translation->chosen)
            marks.push_back({side.whole(), Mark::Style::Chosen,
                             QCoreApplication::translate("TranslatePage", "You chose this wording.")});
    }
    return marks;
}

} // namespace beamscope
