#include "core/text/layout_writer.h"

#include "core/text/language.h"
#include "core/text/lines.h"

#include <algorithm>

namespace beamscope {
namespace {

/// The end of the stretch from `start` that no line may break in, with the space before it.
qsizetype unbreakableEnd(const QString& text, qsizetype start) {
    qsizetype end = start + 1;
    while (end < text.size() && text[end] != ' ' && !(isUnspaced(text[end - 1]) && text[end].isLetter()))
        ++end;
    return end;
}

} // namespace

QString gapBefore(const Segment& segment, const Segment* previous, bool targetHasSpaces) {
    if (previous == nullptr || previous->source.isEmpty() || segment.source.isEmpty())
        return segment.gap;
    if (!targetHasSpaces)
        return segment.gap == " " ? QString() : segment.gap;
    const bool unspaced = isUnspaced(previous->source.back()) || isUnspaced(segment.source.front());
    return segment.gap.isEmpty() && (unspaced || previous->source.back().isPunct()) ? " " : segment.gap;
}

QString LayoutWriter::add(const QString& gap, const QString& translation, const Wrap& wrap) {
    // A gap that is more than a space holds the paragraph's indentation or marker, and stays with its first word.
    const bool runsOn = gap == " ";
    const QString text = runsOn ? gap + translation : translation;
    QString written = runsOn ? QString() : gap;
    column_ = columnAfter(written, column_);
    const int margin = columnAfter(wrap.lineBreak, 0);
    for (qsizetype start = 0, end = 0; start < text.size(); start = end) {
        end = wrap.width > 0 ? unbreakableEnd(text, start) : text.size();
        QString word = text.sliced(start, end - start);
        const bool opensParagraph = start == 0 && !gap.isEmpty() && !runsOn;
        if (wrap.width > 0 && !opensParagraph && column_ > margin && columnAfter(word, column_) > wrap.width)
            word = wrap.lineBreak + word.sliced(word.startsWith(' ') ? 1 : 0);
        column_ = columnAfter(word, column_);
        written += word;
    }
    return written;
}

} // namespace beamscope
