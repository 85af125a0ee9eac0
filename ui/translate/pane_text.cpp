#include "ui/translate/pane_text.h"

#include <QScopedValueRollback>
#include <QTextBoundaryFinder>
#include <QTextCursor>
#include <QTextDocument>

#include <algorithm>

namespace beamscope {
namespace {

/// Paragraphs that people write are shorter, and a block of this size is laid out in a few milliseconds.
constexpr int kLongestBlock = 3000;
constexpr int kBlockPiece = kLongestBlock / 2;

/// Where the first piece of a long line ends: after a sentence if there is one, else as a line may.
int pieceLength(QStringView line) {
    for (const auto kind : {QTextBoundaryFinder::Sentence, QTextBoundaryFinder::Line, QTextBoundaryFinder::Grapheme}) {
        // Only the end of the piece is searched, and a little more, by which a boundary is known.
        constexpr int searched = 400;
        QTextBoundaryFinder finder(kind, line.sliced(kBlockPiece - searched, searched + 20));
        finder.setPosition(searched);
        if (const auto found = static_cast<int>(finder.toPreviousBoundary()); found > 1)
            return kBlockPiece - searched + found;
    }
    return line[kBlockPiece].isLowSurrogate() ? kBlockPiece - 1 : kBlockPiece;
}

} // namespace

PaneText::PaneText(QTextDocument& document) : document_(document) {
    connect(&document, &QTextDocument::contentsChange, this, &PaneText::noteChange);
    // Whoever hears of a change may ask the layout, which knows of it only by this second signal.
    connect(&document, &QTextDocument::contentsChanged, this, [this] {
        for (const Replacement& edit : std::exchange(unreported_, {}))
            emit typed(edit);
    });
}

QString PaneText::textOf(Span shown) const {
    QString text;
    for (auto aside = std::ranges::lower_bound(asides_, shown.start); aside != asides_.end() && *aside < shown.end;
         ++aside) {
        text += QStringView(shown_).sliced(shown.start, *aside - shown.start);
        shown.start = *aside + 1;
    }
    return text + shown.of(shown_);
}

int PaneText::fromShown(int shown) const {
    return shown - static_cast<int>(std::ranges::lower_bound(asides_, shown) - asides_.begin());
}

Span PaneText::toShown(Span span) const {
    const auto inText = [this](const int& aside) { return aside - static_cast<int>(&aside - asides_.data()); };
    const int size = static_cast<int>(shown_.size() - asides_.size());
    span = {std::clamp(span.start, 0, size), std::clamp(span.end, 0, size)};
    const int end =
        span.end + static_cast<int>(std::ranges::lower_bound(asides_, span.end, {}, inText) - asides_.begin());
    const int start =
        span.start + static_cast<int>(std::ranges::upper_bound(asides_, span.start, {}, inText) - asides_.begin());
    return {std::min(start, end), end};
}

bool PaneText::isAside(int shown) const {
    return std::ranges::binary_search(asides_, shown);
}

Replacements PaneText::apply(const Replacements& edits) {
    Replacements real;
    Replacements shownEdits;
    for (const Replacement& edit : edits) {
        Replacement least = replacementBetween(textOf(toShown(edit.span)), edit.text);
        least.span = least.span.moved(edit.span.start);
        if (least.span.length() == 0 && least.text.isEmpty())
            continue;
        shownEdits.push_back({toShown(least.span), least.text});
        real.push_back(std::move(least));
    }
    if (real.empty())
        return real;
    const QScopedValueRollback guard(changing_, true);
    QTextCursor block(&document_);
    block.beginEditBlock(); // nothing is laid out until the long blocks are broken
    const auto after = static_cast<int>(shown_.size()) - shownEdits.back().span.end;
    change(shownEdits, false);
    breakLongBlocks({shownEdits.front().span.start, static_cast<int>(shown_.size()) - after});
    block.endEditBlock();
    return real;
}

void PaneText::showCompletion(int shownPosition, const QString& completion) {
    change({{{shownPosition, shownPosition}, completion}}, true);
    completion_ = {shownPosition, shownPosition + static_cast<int>(completion.size())};
}

void PaneText::clearCompletion() {
    if (completion_.length() > 0)
        change({{std::exchange(completion_, {}), {}}}, false);
}

void PaneText::noteChange(int position, int removed, int added) {
    if (changing_)
        return;
    // Qt often reports more than has changed, up to a separator beyond the end.
    const int size = document_.characterCount() - 1;
    const int excess = std::max({0, position + added - size, position + removed - static_cast<int>(shown_.size())});
    QTextCursor cursor(&document_);
    cursor.setPosition(std::min(position, size));
    cursor.setPosition(std::min(position + std::max(0, added - excess), size), QTextCursor::KeepAnchor);
    Replacement edit = replacementBetween(shown_.mid(position, std::max(0, removed - excess)),
                                          cursor.selectedText().replace(QChar::ParagraphSeparator, '\n'));
    edit.span = edit.span.moved(position);
    const Replacement inText{{fromShown(edit.span.start), fromShown(edit.span.end)}, edit.text};
    follow({edit}, false);
    // The document must not be changed while it reports a change.
    QMetaObject::invokeMethod(
        this, [this, span = Span{position, position + added}] { breakLongBlocks(span); }, Qt::QueuedConnection);
    if (inText.span.length() > 0 || !inText.text.isEmpty())
        unreported_.push_back(inText);
}

void PaneText::change(const Replacements& edits, bool areAsides) {
    const QScopedValueRollback guard(changing_, true);
    QTextCursor cursor(&document_);
    cursor.beginEditBlock();
    for (std::size_t i = edits.size(); i-- > 0;) {
        cursor.setPosition(edits[i].span.start);
        cursor.setPosition(edits[i].span.end, QTextCursor::KeepAnchor);
        cursor.insertText(edits[i].text);
    }
    follow(edits, areAsides);
    cursor.endEditBlock();
}

void PaneText::follow(const Replacements& edits, bool areAsides) {
    std::vector<int> asides;
    auto old = asides_.begin();
    int shift = 0;
    const Span completion = completion_;
    for (const Replacement& edit : edits) {
        for (; old != asides_.end() && *old < edit.span.end; ++old)
            if (*old < edit.span.start)
                asides.push_back(*old + shift);
        for (int i = 0; areAsides && i < edit.text.size(); ++i)
            asides.push_back(edit.span.start + shift + i);
        shift += static_cast<int>(edit.text.size()) - edit.span.length();
        if (edit.span.end <= completion.start)
            completion_ = completion.moved(shift);
        else if (edit.span.start < completion.end)
            completion_.end = completion_.start;
    }
    for (; old != asides_.end(); ++old)
        asides.push_back(*old + shift);
    asides_ = std::move(asides);
    shown_ = Rewrite(shown_, edits).text();
}

void PaneText::breakLongBlocks(Span shown) {
    const auto size = static_cast<int>(shown_.size());
    Replacements breaks;
    int start = shown.start > 0 ? static_cast<int>(shown_.lastIndexOf('\n', std::min(shown.start, size) - 1)) + 1 : 0;
    while (start <= std::min(shown.end, size)) {
        const auto found = static_cast<int>(shown_.indexOf('\n', start));
        const int end = found < 0 ? size : found;
        while (end - start > kLongestBlock) {
            start += pieceLength(QStringView(shown_).sliced(start));
            if (start <= completion_.start || start >= completion_.end)
                breaks.push_back({{start, start}, "\n"});
        }
        start = end + 1;
    }
    if (!breaks.empty())
        change(breaks, true);
}

} // namespace beamscope
