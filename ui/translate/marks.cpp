#include "ui/translate/marks.h"

#include "core/text/words.h"
#include "core/translation/target_editing.h"
#include "core/wording/findings.h"
#include "core/wording/mends.h"
#include "ui/theme.h"

#include <QCoreApplication>
#include <QPainter>

namespace beamscope {
namespace {

/// Marks one item in one pane.
class ItemMarker {
    Q_DECLARE_TR_FUNCTIONS(TranslatePage)
public:
    const Document& document;
    const Item& item;
    bool inSource;
    std::vector<Mark>& marks;

    void markState(int part) const {
        const Work& work = item.version.work;
        if (item.outOfDate())
            marks.push_back({whole(), Mark::Style::OutOfDate, tr("The source has changed since you wrote this.")});
        else if (item.state() == SegmentState::Confirmed)
            marks.push_back({whole(), Mark::Style::Confirmed, tr("You confirmed this translation.")});
        else if (!work.text && item.translation() != nullptr && item.translation()->remembered)
            marks.push_back({whole(), Mark::Style::Remembered, tr("From the translation memory.")});
        if (inSource)
            return;
        if (item.pending())
            marks.push_back({whole(), Mark::Style::Waiting});
        if (item.state() == SegmentState::Edited)
            marks.push_back({whole(), Mark::Style::Edited, tr("You edited this sentence, so no model changes it.")});
        markOwn(work.text, item.target.start);
        markOwn(work.gap, part > 0 ? document.parts()[part - 1].target.end : 0);
    }

    void markFindings(const Translation& translation) const {
        const Review& review = translation.review;
        for (const Finding& finding : review.findings)
            if (finding.inSource == inSource && !isDismissed(item, review, finding))
                marks.push_back(
                    {inPane(finding.span), Mark::Style::Finding, titleOf(finding) + ". " + reasonOf(finding)});
        // The rest is about the model's wording, and no longer matters once a person has taken that over.
        if (inSource || item.state() != SegmentState::Machine)
            return;
        for (const Mend& mend : translation.mends)
            marks.push_back({inPane(mend.span), Mark::Style::Mended, reasonOf(mend)});
        for (const TargetWord& word : review.targetWords)
            if (word.doubt >= kUnsure)
                marks.push_back({inPane(word.span), Mark::Style::Unsure, tr("The model is unsure of this word.")});
    }

    /// The markup of the original, wherever its codes now stand.
    void markCodes() const {
        const QString text = inSource ? item.segment.source : item.text();
        for (const InlineCode& code : item.segment.codes) {
            const QString literal = code.span.of(item.segment.source);
            const int start = inSource ? code.span.start : static_cast<int>(text.indexOf(literal));
            if (literal.startsWith('<') && start >= 0)
                marks.push_back({inPane({start, start + code.span.length()}), Mark::Style::Code,
                                 tr("Formatting of the document. Keep it with the words that it belongs to.")});
        }
    }

    /// The sentence, and in it the word at the spot with the words that belong to it.
    void markPointed(Spot pointed) const {
        marks.push_back({whole(), Mark::Style::Sentence});
        if (item.translation() == nullptr)
            return;
        const Review& review = item.translation()->review;
        for (const TargetWord& word : review.targetWords)
            if (hasLetterOrDigit(word.span.of(review.target)) &&
                spanInPane(document, item, pointed.inSource, pointed.inSource ? word.source : word.span)
                    .contains(pointed.position))
                marks.push_back({inPane(inSource ? word.source : word.span), Mark::Style::Counterpart});
    }

private:
    Span whole() const { return inSource ? item.segment.span : item.target; }
    Span inPane(Span span) const { return spanInPane(document, item, inSource, span); }

    void markOwn(const std::optional<Edit>& edit, int start) const {
        if (edit)
            for (const Span span : edit->own)
                marks.push_back({span.moved(start), Mark::Style::Own});
    }
};

} // namespace

int itemUnder(const Document& document, Spot spot) {
    const int index = document.itemAt(spot.position, spot.inSource);
    if (index < 0)
        return -1;
    const Item& item = document.items()[index];
    return spot.position <= (spot.inSource ? item.segment.span : item.target).end ? index : -1;
}

Span spanInPane(const Document& document, const Item& item, bool inSource, Span span) {
    return inSource ? spanInText(document.source(), item.segment, span) : span.moved(item.target.start);
}

std::vector<Mark> marksFor(const Document& document, bool inSource, Span visible, Spot pointed) {
    std::vector<Mark> marks;
    const int lit = itemUnder(document, pointed);
    const int next = document.itemAt(visible.end, inSource) + 1; // its gap may be on screen
    for (int part = std::max(0, document.itemAt(visible.start, inSource)); part <= next; ++part) {
        const Item& item = document.parts()[part];
        const ItemMarker marker{document, item, inSource, marks};
        marker.markState(part);
        if (document.original() != nullptr)
            marker.markCodes();
        if (item.translation() != nullptr)
            marker.markFindings(*item.translation());
        if (part == lit)
            marker.markPointed(pointed);
    }
    std::erase_if(marks, [](const Mark& mark) { return mark.span.length() == 0; });
    return marks;
}

QTextCharFormat markFormat(Mark::Style style) {
    QTextCharFormat format;
    const auto underline = [&format](QTextCharFormat::UnderlineStyle line, const QColor& color) {
        format.setUnderlineStyle(line);
        format.setUnderlineColor(color);
    };
    switch (style) {
    case Mark::Style::Waiting:
        format.setForeground(colors().faint);
        break;
    case Mark::Style::Unsure:
        format.setBackground(mix(colors().card, colors().warningSoft, 0.55));
        break;
    case Mark::Style::Code:
        format.setForeground(colors().muted);
        break;
    case Mark::Style::Confirmed:
        format.setBackground(mix(colors().card, colors().good, 0.13));
        break;
    case Mark::Style::OutOfDate:
        format.setBackground(colors().warningSoft);
        break;
    case Mark::Style::Sentence:
        format.setBackground(mix(colors().card, colors().accentSoft, 0.7));
        break;
    case Mark::Style::Edited:
        underline(QTextCharFormat::DotLine, colors().accent);
        break;
    case Mark::Style::Remembered:
        underline(QTextCharFormat::SingleUnderline, colors().good);
        break;
    case Mark::Style::Mended:
        underline(QTextCharFormat::DashUnderline, colors().good);
        break;
    case Mark::Style::Finding:
        format.setBackground(colors().warningSoft);
        underline(QTextCharFormat::WaveUnderline, colors().warning);
        break;
    case Mark::Style::Own:
        format.setForeground(colors().accent);
        break;
    case Mark::Style::Counterpart:
    case Mark::Style::Match:
        format.setBackground(mix(colors().accentSoft, colors().accent, 0.3));
        break;
    }
    return format;
}

void paintChip(QPainter& painter, QRect letters) {
    QColor fill = colors().muted;
    fill.setAlphaF(0.12F);
    painter.setPen(colors().control);
    painter.setBrush(fill);
    painter.drawRoundedRect(QRectF(letters).adjusted(0.5, 2.5, -1.5, -1.5), 4, 4);
}

} // namespace beamscope
