#include "ui/inspect/contrast.h"

#include "core/analysis/difference.h"
#include "ui/theme.h"

#include <QFontMetrics>
#include <QPainter>

namespace beamscope {
namespace {

constexpr int kLeastLackingWords = 3; ///< more in the other text, for a replacement to count as a loss
constexpr int kMostLackingCharacters = 28;

/// Writes words with the spaces that they had, and an ellipsis wherever some are passed over.
class ContrastWriter {
public:
    ContrastWriter(const SplitText& text, Contrast& result) : text_(text), result_(result) {}

    void write(int first, int end) {
        for (int word = std::max(first, next_); word < std::min<int>(end, text_.words.size()); ++word) {
            const Span span = text_.words[word].span;
            passOver(word);
            next_ = word + 1;
            if (span.length() > 0)
                result_.words[word] =
                    append(span.of(text_.text), word > 0 && text_.words[word - 1].span.end < span.start);
        }
    }

    Span insert(int before, const QString& words) {
        passOver(before);
        apart_ = true;
        const Span span = append(words, true);
        apart_ = true;
        return span;
    }

    void passOver(int word) {
        if (word > next_ && text_.words[next_].span.length() > 0) {
            append("…", true);
            apart_ = true;
        }
        next_ = std::max(next_, word);
    }

private:
    Span append(const QString& words, bool spaced) {
        if ((std::exchange(apart_, false) || spaced) && !result_.text.isEmpty())
            result_.text += ' ';
        result_.text += words;
        return {static_cast<int>(result_.text.size() - words.size()), static_cast<int>(result_.text.size())};
    }

    const SplitText& text_;
    Contrast& result_;
    int next_ = 0;
    bool apart_ = false;
};

} // namespace

Contrast contrast(const SplitText& text, const SplitText& other, int context) {
    const int words = text.words.size();
    const std::vector<WordChange> changes = diffWords(text, other);
    const int around = context < 0 || changes.empty() ? words : context;
    Contrast result{.words = std::vector<Span>(words)};
    ContrastWriter writer(text, result);
    for (int index = 0; index < changes.size(); ++index) {
        const WordChange& change = changes[index];
        const int own = change.endA - change.firstA;
        writer.write(change.firstA - around, change.firstA);
        if (context >= 0 && change.b.length() > 0 &&
            (own == 0 || change.endB - change.firstB >= own + kLeastLackingWords)) {
            const QString lost = change.b.of(other.text);
            const bool cut = lost.size() > kMostLackingCharacters;
            result.lacking.push_back(
                writer.insert(change.firstA, cut ? lost.left(kMostLackingCharacters - 4) + "…" : lost));
        } else if (own == 0) {
            result.gaps.push_back(result.text.size());
        }
        writer.write(change.firstA, change.endA);
        for (int word = change.firstA; word < change.endA; ++word)
            result.changed.push_back(result.words[word]);
        writer.write(change.endA,
                     std::min(change.endA + around, index + 1 < changes.size() ? changes[index + 1].firstA : words));
    }
    if (changes.empty())
        writer.write(0, words);
    writer.passOver(words);
    return result;
}

bool ContrastText::breakLines(Room room) {
    QList<QTextLayout::FormatRange> ranges;
    for (const Span span : shown.changed)
        ranges.emplace_back(QTextLayout::FormatRange{span.start, span.length(), {}})
            .format.setForeground(colors().accent);
    for (const Span span : shown.lacking) {
        QTextCharFormat& format = ranges.emplace_back(QTextLayout::FormatRange{span.start, span.length(), {}}).format;
        format.setForeground(colors().warning);
        format.setFontStrikeOut(true);
    }
    QTextOption option(shown.text.isRightToLeft() ? Qt::AlignRight | Qt::AlignAbsolute : Qt::AlignLeft);
    option.setTextDirection(Qt::LayoutDirectionAuto);
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setText(shown.text);
    layout.setTextOption(option);
    layout.setFormats(ranges);
    layout.beginLayout();
    QTextLine last;
    for (int line = 0; line < room.lines; ++line) {
        if (QTextLine next = layout.createLine(); next.isValid()) {
            last = next;
            last.setLineWidth(room.width);
            last.setPosition({0, static_cast<double>(line * room.lineHeight)});
        }
    }
    layout.endLayout();
    return last.textStart() + last.textLength() >= shown.text.size();
}

void ContrastText::fit(const SplitText& text, const SplitText& other, QFont font, Room room, bool brief) {
    if (!text.text.isRightToLeft()) // kerning took a fifth of the time that a slider's move may take
        font.setStyleStrategy(QFont::PreferNoShaping);
    layout.setFont(font);
    layout.setCacheEnabled(true);
    if (brief && text.text == other.text) {
        shown = {QObject::tr("the same, in other pieces")};
        if (breakLines(room))
            return;
    }
    for (const int context : brief                     ? std::vector{1, 0}
                             : text.text == other.text ? std::vector{-1}
                                                       : std::vector{-1, 3, 1})
        if (shown = contrast(text, other, context); breakLines(room))
            return;
    const int start = layout.lineAt(layout.lineCount() - 1).textStart();
    shown.text =
        shown.text.left(start) + QFontMetrics(font).elidedText(shown.text.mid(start), Qt::ElideRight, room.width - 4);
    breakLines(room);
}

void ContrastText::paint(QPainter& painter, QPointF corner, int litWord, bool carets) const {
    QList<QTextLayout::FormatRange> lit;
    if (litWord >= 0 && litWord < shown.words.size()) {
        lit.push_back({shown.words[litWord].start, shown.words[litWord].length(), {}});
        lit.back().format.setBackground(mix(colors().card, colors().accent, 0.28));
    }
    painter.setPen(colors().text);
    layout.draw(&painter, corner, lit);

    // A proofreader's caret, where the other has words that this one lacks.
    painter.setPen(Qt::NoPen);
    painter.setBrush(colors().accent);
    for (const int gap : shown.gaps) {
        const QTextLine line = layout.lineForTextPosition(std::max(0, gap - 1));
        if (!line.isValid() || !carets)
            continue;
        const QPointF tip = corner + QPointF(line.cursorToX(gap) + 1, line.y() + line.ascent() + 1);
        painter.drawPolygon(QPolygonF({tip + QPointF(-3, 4.5), tip, tip + QPointF(3, 4.5)}));
    }
}

} // namespace beamscope
