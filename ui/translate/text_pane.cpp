#include "ui/translate/text_pane.h"

#include "core/text/text_file.h"
#include "core/translation/case_file.h"
#include "ui/common/text.h"
#include "ui/theme.h"

#include <QApplication>
#include <QMimeData>
#include <QScrollBar>
#include <QTextBlock>
#include <QToolTip>

namespace beamscope {
namespace {

QTextCharFormat markFormat(Mark::Style style) {
    QTextCharFormat format;
    switch (style) {
    case Mark::Style::Waiting:
        format.setForeground(colors().faint);
        break;
    case Mark::Style::Sentence:
        format.setBackground(mix(colors().card, colors().accentSoft, 0.7));
        break;
    case Mark::Style::Counterpart:
        format.setBackground(mix(colors().accentSoft, colors().accent, 0.3));
        break;
    case Mark::Style::Finding:
        format.setBackground(colors().warningSoft);
        format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        format.setUnderlineColor(colors().warning);
        break;
    case Mark::Style::Mended:
        format.setUnderlineStyle(QTextCharFormat::DashUnderline);
        format.setUnderlineColor(colors().good);
        break;
    case Mark::Style::Chosen:
        format.setForeground(colors().accent);
        break;
    }
    return format;
}

} // namespace

TextPane::TextPane(bool editable) {
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff); // lines wrap
    setFont(scaledFont(font(), 1.25));
    setTabChangesFocus(true);
    setFrameShape(QFrame::NoFrame);
    document()->setDocumentMargin(1); // in line with the caption, with room for the caret
    setViewportMargins(0, 6, 8, 0);
    viewport()->setMouseTracking(true);
    if (!editable) {
        setReadOnly(true);
        setUndoRedoEnabled(false);
        setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    }
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, &TextPane::viewChanged);
}

QString TextPane::text() const {
    return document()->toRawText().replace(QChar::ParagraphSeparator, '\n').replace(QChar::LineSeparator, '\n');
}

QTextCursor TextPane::cursorOver(Span span) const {
    const int last = document()->characterCount() - 1;
    QTextCursor cursor(document());
    cursor.setPosition(std::clamp(span.start, 0, last));
    cursor.setPosition(std::clamp(span.end, 0, last), QTextCursor::KeepAnchor);
    return cursor;
}

void TextPane::replaceText(const QString& text) {
    cursorOver({0, document()->characterCount()}).insertText(text);
    showCaretAt(0);
}

void TextPane::apply(const std::vector<Replacement>& edits) {
    QTextCursor caret = textCursor();
    caret.setKeepPositionOnInsert(true);
    const int scrolled = verticalScrollBar()->value();
    for (const Replacement& edit : edits)
        if (edit.span.length() > 0 || !edit.text.isEmpty())
            cursorOver(edit.span).insertText(edit.text);
    if (caret.position() != textCursor().position() && !textCursor().hasSelection()) {
        setTextCursor(cursorOver({caret.position(), caret.position()}));
        verticalScrollBar()->setValue(scrolled);
    }
}

Span TextPane::visibleSpan() const {
    return {cursorForPosition({0, 0}).position(), cursorForPosition(viewport()->rect().bottomRight()).position()};
}

void TextPane::scrollTo(int position) {
    const QTextBlock block = document()->findBlock(position);
    if (!block.isValid())
        return;
    blockBoundingRect(block); // lays it out
    const QTextLine line = block.layout()->lineForTextPosition(position - block.position());
    verticalScrollBar()->setValue(block.firstLineNumber() + (line.isValid() ? line.lineNumber() : 0));
}

void TextPane::showCaretAt(int position) {
    setTextCursor(cursorOver({position, position}));
}

QRect TextPane::rectAt(int position) const {
    const QRect before = cursorRect(cursorOver({position, position}));
    const QRect after = cursorRect(cursorOver({position + 1, position + 1}));
    return before.top() == after.top() ? before.united(after) : before.adjusted(0, 0, before.height() / 2, 0);
}

int TextPane::positionAt(QPoint point) const {
    const int nearest = cursorForPosition(point).position();
    for (const int position : {nearest, nearest - 1})
        if (position >= 0 && rectAt(position).contains(point))
            return position;
    return -1;
}

void TextPane::setMarks(std::vector<Mark> marks) {
    marks_ = std::move(marks);
    std::ranges::stable_sort(marks_, {}, &Mark::style);
    QList<QTextEdit::ExtraSelection> selections;
    for (const Mark& mark : marks_)
        selections.append({cursorOver(mark.span), markFormat(mark.style)});
    setExtraSelections(selections);
}

bool TextPane::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::Leave && QApplication::activePopupWidget() == nullptr) // its word stays lit
        emit pointed(-1);
    if (event->type() != QEvent::ToolTip)
        return QPlainTextEdit::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const int position = positionAt(help->pos());
    QStringList tips;
    for (const Mark& mark : marks_)
        if (mark.span.contains(position) && !mark.tip.isEmpty())
            tips << mark.tip;
    QToolTip::showText(help->globalPos(), tips.isEmpty() ? QString() : plainTip(tips.join('\n')), this);
    return true;
}

void TextPane::mouseMoveEvent(QMouseEvent* event) {
    QPlainTextEdit::mouseMoveEvent(event);
    emit pointed(event->buttons() == Qt::NoButton ? positionAt(event->pos()) : -1);
}

void TextPane::mouseReleaseEvent(QMouseEvent* event) {
    QPlainTextEdit::mouseReleaseEvent(event);
    const int position = positionAt(event->pos());
    if (event->button() != Qt::LeftButton || textCursor().hasSelection() || position < 0)
        return;
    if (event->modifiers().testFlag(Qt::ControlModifier))
        emit controlClicked(position);
    else if (isReadOnly())
        emit activated(position);
}

void TextPane::keyPressEvent(QKeyEvent* event) {
    if (isReadOnly() && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        emit activated(textCursor().position());
        return;
    }
    QPlainTextEdit::keyPressEvent(event);
    emit pointed(isReadOnly() ? textCursor().position() : -1);
}

void TextPane::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    emit viewChanged();
}

bool TextPane::canInsertFromMimeData(const QMimeData* data) const {
    return data->hasText() || data->hasUrls();
}

void TextPane::insertFromMimeData(const QMimeData* data) {
    if (const QUrl url = data->urls().value(0); url.isLocalFile()) {
        // Queued, since opening a file replaces the text that the drop is still working on.
        QMetaObject::invokeMethod(
            this, [this, url] { emit fileDropped(url.toLocalFile()); }, Qt::QueuedConnection);
        return;
    }
    const QString pasted = data->text();
    if (document()->characterCount() - textCursor().selectedText().size() + pasted.size() > kMaxCaseText) {
        emit refused(
            tr("The window holds up to %L1 characters. Use \"beamscope translate\" for more.").arg(kMaxCaseText));
        return;
    }
    insertPlainText(cleanText(pasted));
    ensureCursorVisible();
}

} // namespace beamscope
