#include "ui/translate/text_pane.h"

#include "core/text/text_file.h"
#include "ui/common/text.h"
#include "ui/theme.h"
#include "ui/translate/marks.h"

#include <QMenu>
#include <QMimeData>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTextBlock>
#include <QToolTip>

namespace beamscope {
namespace {

/// Where a position is after some edits. Within one, it keeps its distance from the start as far as it can.
int positionAfter(const Replacements& edits, int position) {
    int shift = 0;
    for (const Replacement& edit : edits) {
        if (position <= edit.span.start)
            break;
        if (position < edit.span.end)
            return shift + std::min(position, edit.span.start + static_cast<int>(edit.text.size()));
        shift += static_cast<int>(edit.text.size()) - edit.span.length();
    }
    return position + shift;
}

} // namespace

TextPane::TextPane(int limit) : limit_(limit) {
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff); // lines wrap
    setFont(scaledFont(font(), 1.25));
    setTabChangesFocus(true);
    setUndoRedoEnabled(false);
    setFrameShape(QFrame::NoFrame);
    document()->setDocumentMargin(1); // in line with the caption, with room for the caret
    setViewportMargins(0, 6, 8, 0);
    viewport()->setMouseTracking(true);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, &TextPane::viewChanged);
    connect(&text_, &PaneText::typed, this, [this](const Replacement& edit) { emit typed({edit}); });
    for (const auto moved : {&TextPane::cursorPositionChanged, &TextPane::selectionChanged}) {
        connect(this, moved, this, [this] {
            if (!editing_)
                emit caretMoved();
        });
    }
}

QTextCursor TextPane::cursorOver(Span shown) const {
    const int last = document()->characterCount() - 1;
    QTextCursor cursor(document());
    cursor.setPosition(std::clamp(shown.start, 0, last));
    cursor.setPosition(std::clamp(shown.end, 0, last), QTextCursor::KeepAnchor);
    return cursor;
}

void TextPane::apply(const Replacements& edits, Caret caret) {
    if (edits.empty())
        return;
    const QScopedValueRollback guard(editing_, true);
    const Span selected{text_.fromShown(textCursor().anchor()), this->caret()}; // backwards if it was made so
    const int top = verticalScrollBar()->value() > 0 ? text_.fromShown(cursorForPosition({0, 0}).position()) : 0;
    const Replacements real = text_.apply(edits);
    if (real.empty())
        return;
    if (caret == Caret::Follows) {
        text_.clearCompletion();
        showCaretAt(real.back().span.end + growthOf(real));
        emit caretMoved();
        return;
    }
    const Span wanted{positionAfter(real, selected.start), positionAfter(real, selected.end)};
    if (wanted != Span{text_.fromShown(textCursor().anchor()), this->caret()})
        setTextCursor(
            cursorOver({text_.toShown({wanted.start, wanted.start}).end, text_.toShown({0, wanted.end}).end}));
    scrollTo(positionAfter(real, top));
}

void TextPane::reset(const QString& text) {
    text_.clearCompletion();
    apply({{{0, length()}, text}});
    showCaretAt(0);
    emit caretMoved();
}

void TextPane::setFixed(bool fixed) {
    setReadOnly(fixed);
    if (fixed)
        setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
}

bool TextPane::mayGrowBy(qsizetype growth) {
    if (growth <= 0 || length() + growth <= limit_)
        return true;
    emit refused(tr("The window holds up to %L1 characters. Use \"beamscope translate\" for more.").arg(limit_));
    return false;
}

bool TextPane::type(const Replacements& edits) {
    if (edits.empty() || isReadOnly() || !mayGrowBy(growthOf(edits)))
        return false;
    const QScopedValueRollback guard(editing_, true);
    setCompletion({});
    const Replacements real = text_.apply(edits);
    showCaretAt(edits.back().span.end + growthOf(edits));
    if (!real.empty())
        emit typed(real);
    return true;
}

void TextPane::replaceAll(const QString& text) {
    if (type({{{0, length()}, text}}))
        showCaretAt(0);
}

Span TextPane::selection() const {
    return {text_.fromShown(textCursor().selectionStart()), text_.fromShown(textCursor().selectionEnd())};
}

void TextPane::select(Span span) {
    setTextCursor(cursorOver(text_.toShown(span)));
}

Span TextPane::visibleSpan() const {
    return {text_.fromShown(cursorForPosition({0, 0}).position()),
            text_.fromShown(cursorForPosition(viewport()->rect().bottomRight()).position())};
}

void TextPane::scrollTo(int position) {
    const int shown = text_.toShown({position, position + 1}).start;
    const QTextBlock block = document()->findBlock(shown);
    blockBoundingRect(block); // lays it out
    const QTextLine line = block.layout()->lineForTextPosition(shown - block.position());
    verticalScrollBar()->setValue(block.firstLineNumber() + (line.isValid() ? line.lineNumber() : 0));
}

QRect TextPane::rectAt(int position) const {
    const Span shown = text_.toShown({position, position + 1});
    const QRect before = cursorRect(cursorOver({shown.start, shown.start}));
    const QRect after = cursorRect(cursorOver({shown.end, shown.end}));
    return before.top() == after.top() ? before.united(after) : before.adjusted(0, 0, before.height() / 2, 0);
}

int TextPane::positionAt(QPoint point) const {
    const int nearest = text_.fromShown(cursorForPosition(point).position());
    for (const int position : {nearest, nearest - 1})
        if (position >= 0 && rectAt(position).contains(point))
            return position;
    return -1;
}

void TextPane::setMarks(std::vector<Mark> marks) {
    marks_ = std::move(marks);
    std::ranges::stable_sort(marks_, {}, &Mark::style);
    const Span completion = text_.completionSpan();
    QList<QTextEdit::ExtraSelection> selections{{cursorOver(completion), markFormat(Mark::Style::Waiting)}};
    for (const Mark& mark : marks_) {
        Span shown = text_.toShown(mark.span);
        if (completion.length() > 0 && shown.overlaps(completion)) { // which must stay grey
            selections.append({cursorOver({shown.start, completion.start}), markFormat(mark.style)});
            shown.start = completion.end;
        }
        selections.append({cursorOver(shown), markFormat(mark.style)});
    }
    setExtraSelections(selections);
    viewport()->update(); // a chip reaches beyond its letters
}

void TextPane::setCompletion(const QString& completion) {
    const QScopedValueRollback guard(editing_, true);
    text_.clearCompletion();
    if (completion.isEmpty())
        return;
    const int shown = textCursor().position();
    text_.showCompletion(shown, completion);
    setTextCursor(cursorOver({shown, shown}));
    setMarks(marks_);
}

bool TextPane::composing() const {
    return !textCursor().block().layout()->preeditAreaText().isEmpty();
}

bool TextPane::event(QEvent* event) {
    // Undo belongs to the page's actions, and a text field would take those keys for itself.
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))
            return false;
    }
    return QPlainTextEdit::event(event);
}

bool TextPane::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::Leave)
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

void TextPane::paintEvent(QPaintEvent* event) {
    QPlainTextEdit::paintEvent(event);
    QPainter painter(viewport());
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Mark& mark : marks_) {
        if (mark.style != Mark::Style::Code)
            continue;
        const QRect first = rectAt(mark.span.start);
        const QRect last = rectAt(mark.span.end - 1);
        if (first.top() == last.top()) // one that wraps has only its colour
            paintChip(painter, first.united(last));
    }
}

void TextPane::mouseMoveEvent(QMouseEvent* event) {
    QPlainTextEdit::mouseMoveEvent(event);
    emit pointed(event->buttons() == Qt::NoButton ? positionAt(event->pos()) : -1);
}

void TextPane::mouseReleaseEvent(QMouseEvent* event) {
    QPlainTextEdit::mouseReleaseEvent(event);
    const int position = positionAt(event->pos());
    // The press may have taken a completion away, and so moved other words under the mouse.
    const bool atCaret = position >= 0 && (position == caret() || position + 1 == caret());
    if (event->button() == Qt::LeftButton && !textCursor().hasSelection() && atCaret)
        emit clicked(position, event->modifiers());
}

/// A key that works on the next character must not be spent on the break between two blocks of one paragraph.
void TextPane::stepOverAside(int key) {
    QTextCursor cursor = textCursor();
    const bool back = key == Qt::Key_Backspace || key == Qt::Key_Left;
    const bool forward = key == Qt::Key_Delete || key == Qt::Key_Right;
    if (!cursor.hasSelection() && (back || forward) && text_.isAside(cursor.position() - (back ? 1 : 0))) {
        cursor.setPosition(cursor.position() + (back ? -1 : 1));
        setTextCursor(cursor);
    }
}

void TextPane::keyPressEvent(QKeyEvent* event) {
    if (event->key() >= Qt::Key_Shift && event->key() <= Qt::Key_ScrollLock) // a modifier alone changes nothing
        return QPlainTextEdit::keyPressEvent(event);
    if (event->matches(QKeySequence::InsertLineSeparator)) {
        type({{selection(), "\n"}});
        return;
    }
    const QString letters = event->text();
    if (!letters.isEmpty() && letters.front().isPrint() && !mayGrowBy(letters.size() - selection().length()))
        return;
    bool wrote = false;
    const Span before = selection();
    {
        const QScopedValueRollback guard(editing_, true);
        const auto watch = connect(this, &TextPane::typed, this, [&wrote] { wrote = true; });
        setCompletion({});
        stepOverAside(event->key());
        QPlainTextEdit::keyPressEvent(event);
        disconnect(watch);
    }
    if (!wrote && selection() != before)
        emit caretMoved();
}

void TextPane::inputMethodEvent(QInputMethodEvent* event) {
    const QScopedValueRollback guard(editing_, true);
    setCompletion({});
    QPlainTextEdit::inputMethodEvent(event);
}

void TextPane::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    emit viewChanged();
}

void TextPane::contextMenuEvent(QContextMenuEvent* event) {
    if (event->reason() == QContextMenuEvent::Mouse && !textCursor().hasSelection())
        setTextCursor(cursorForPosition(event->pos()));
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addActions(actions());
    menu->addSeparator();
    menu->addAction(tr("Cu&t"), this, &TextPane::cut)->setEnabled(textCursor().hasSelection() && !isReadOnly());
    menu->addAction(tr("&Copy"), this, &TextPane::copy)->setEnabled(textCursor().hasSelection());
    menu->addAction(tr("&Paste"), this, &TextPane::paste)->setEnabled(canPaste());
    menu->popup(event->globalPos());
}

QMimeData* TextPane::createMimeDataFromSelection() const {
    auto* data = new QMimeData;
    data->setText(text_.textOf({textCursor().selectionStart(), textCursor().selectionEnd()}));
    return data;
}

bool TextPane::canInsertFromMimeData(const QMimeData* data) const {
    return data->hasText() || data->hasUrls();
}

void TextPane::insertFromMimeData(const QMimeData* data) {
    // Queued, since a drop holds the document in an edit that has not been reported yet.
    const QUrl url = data->urls().value(0);
    const auto insert = [this, url, text = data->text()] {
        if (url.isLocalFile())
            emit fileDropped(url.toLocalFile());
        else
            type({{selection(), cleanText(text)}});
    };
    QMetaObject::invokeMethod(this, insert,
                              dropping_ || url.isLocalFile() ? Qt::QueuedConnection : Qt::DirectConnection);
}

void TextPane::dropEvent(QDropEvent* event) {
    const QScopedValueRollback guard(dropping_, true);
    QPlainTextEdit::dropEvent(event);
}

} // namespace beamscope
