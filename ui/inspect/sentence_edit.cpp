#include "ui/inspect/sentence_edit.h"

#include "core/wording/findings.h"
#include "ui/common/text.h"
#include "ui/theme.h"

#include <QApplication>
#include <QToolTip>

#include <cmath>

namespace beamscope {

SentenceEdit::SentenceEdit(QWidget* parent) : QPlainTextEdit(parent) {
    setTabChangesFocus(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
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
    sample_ = text.left(600);
    typeScale_ = typeScale;
    mostLines_ = mostLines;
    fit();
}

void SentenceEdit::fit() {
    // How much wider than its source a translation may be.
    const double growth = !sample_.isEmpty() && sample_.front().script() == QChar::Script_Han ? 2 : 1.22;
    QFont font;
    double lines = 1;
    for (const double scale : {1.5, 1.3, 1.15}) {
        font = scaledFont(QApplication::font(), scale * typeScale_);
        lines = std::ceil(growth * QFontMetrics(font).horizontalAdvance(sample_) / std::max(100, width())) +
                sample_.count('\n');
        if (lines <= 1)
            break;
    }
    if (font.pixelSize() != this->font().pixelSize())
        setFont(font);
    // One line has the height of the largest Chinese type, so that the page keeps still as a sentence is typed.
    const double oneLine = 1.47 * 1.5 * typeScale_ * QApplication::font().pixelSize();
    const double line = growth == 2 ? 1.47 * font.pixelSize() : QFontMetricsF(font).lineSpacing() + 1;
    setFixedHeight(qRound(std::max(oneLine, std::min<double>(lines, mostLines_) * line)) + 4);
}

void SentenceEdit::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    fit();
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
                       found == findings_.end() ? QString() : plainTip(reasonOf(*found), titleOf(found->kind)), this);
    return true;
}

} // namespace beamscope
