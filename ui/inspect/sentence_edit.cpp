#include "ui/inspect/sentence_edit.h"

#include "ui/common/text.h"
#include "ui/theme.h"

#include <QApplication>
#include <QToolTip>

#include <cmath>

namespace beamscope {

SentenceEdit::SentenceEdit(QWidget* parent) : QPlainTextEdit(parent) {
    setTabChangesFocus(true);
    document()->setDocumentMargin(1);
    viewport()->setMouseTracking(true);
    connect(&Theme::instance(), &Theme::changed, this, &SentenceEdit::decorate);
}

void SentenceEdit::setFindings(std::vector<Finding> findings) {
    if (std::exchange(findings_, std::move(findings)) != findings_)
        decorate();
}

void SentenceEdit::setChanged(std::vector<Span> spans) {
    if (std::exchange(changed_, std::move(spans)) != changed_)
        decorate();
}

void SentenceEdit::setLit(Span span) {
    if (std::exchange(lit_, span) != span)
        decorate();
}

void SentenceEdit::setCurrent(Span span) {
    current_ = span;
    decorate();
}

void SentenceEdit::fitTo(const QString& text, double typeScale, int mostLines) {
    constexpr double kLongerTranslation = 1.3;
    const auto linesIn = [&](const QFont& font) {
        const int needed = QFontMetrics(font).horizontalAdvance(text.left(400));
        return std::ceil(kLongerTranslation * needed / std::max(100, width())) + text.count('\n');
    };
    QFont font = scaledFont(QApplication::font(), 1.5 * typeScale);
    if (linesIn(font) > 1)
        font = scaledFont(QApplication::font(), 1.15 * typeScale);
    if (font.pixelSize() != this->font().pixelSize())
        setFont(font);
    // Chinese lines are the taller ones.
    setFixedHeight(qRound(std::clamp<double>(linesIn(font), 1, mostLines) * 1.47 * font.pixelSize()) + 4);
}

void SentenceEdit::decorate() {
    QList<QTextEdit::ExtraSelection> selections;
    const int length = document()->characterCount() - 1;
    const auto add = [&](Span span) -> QTextCharFormat& {
        QTextCursor cursor(document());
        cursor.setPosition(std::clamp(span.start, 0, length));
        cursor.setPosition(std::clamp(span.end, 0, length), QTextCursor::KeepAnchor);
        selections.push_back({cursor, {}});
        return selections.back().format;
    };
    if (current_.length() > 0)
        for (const Span other : {Span{0, current_.start}, Span{current_.end, length}})
            add(other).setForeground(colors().faint);
    for (const Span span : changed_)
        add(span).setBackground(mix(colors().card, colors().accent, 0.18));
    for (const Finding& finding : findings_) {
        QTextCharFormat& format = add(finding.span);
        format.setBackground(mix(colors().warningSoft, colors().warning, 0.1));
        format.setUnderlineStyle(QTextCharFormat::SingleUnderline);
        format.setUnderlineColor(colors().warning);
    }
    add(lit_).setBackground(mix(colors().card, colors().accent, 0.22));
    setExtraSelections(selections);
}

int SentenceEdit::characterAt(QPoint point) const {
    const QTextCursor cursor = cursorForPosition(point);
    const QRect caret = cursorRect(cursor);
    if (std::abs(point.x() - caret.x()) > font().pixelSize() || point.y() > caret.bottom())
        return -1;
    return cursor.position() - (point.x() < caret.x() ? 1 : 0);
}

void SentenceEdit::keyPressEvent(QKeyEvent* event) {
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) &&
        !event->modifiers().testFlag(Qt::ShiftModifier)) {
        emit entered();
        return;
    }
    QPlainTextEdit::keyPressEvent(event);
    if (!isReadOnly())
        event->accept(); // Left at the start of the text must not step the search
}

bool SentenceEdit::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::MouseMove)
        emit hovered(characterAt(static_cast<QMouseEvent*>(event)->pos()));
    if (event->type() == QEvent::Leave)
        emit hovered(-1);
    if (event->type() != QEvent::ToolTip)
        return QPlainTextEdit::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const int position = characterAt(help->pos());
    const auto found = std::ranges::find_if(findings_, [=](const Finding& f) { return f.span.contains(position); });
    QToolTip::showText(help->globalPos(),
                       found == findings_.end() ? QString() : plainTip(found->reason, titleOf(found->kind)), this);
    return true;
}

} // namespace beamscope
