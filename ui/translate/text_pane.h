#pragma once

#include "ui/translate/pane_text.h"

#include <QPlainTextEdit>

namespace beamscope {

/// A stretch of a pane's text that is drawn differently. Later styles are drawn over earlier ones.
struct Mark {
    enum class Style {
        Waiting,
        Sentence,
        Unsure,
        Confirmed,
        OutOfDate,
        Edited,
        Remembered,
        Mended,
        Finding,
        Own,
        Code,
        Counterpart,
        Match
    };
    Span span;
    Style style = Style::Waiting;
    QString tip;
};

/// One side of the Translate page. Positions are those of text(). It keeps no undo steps: it reports what the user
/// does, and is told of all other changes. Its actions() head its context menu.
class TextPane : public QPlainTextEdit {
    Q_OBJECT
public:
    /// What becomes of the caret and the view when the text is changed.
    enum class Caret { Stays, Follows };

    /// The user cannot make the text longer than `limit`.
    explicit TextPane(int limit);

    QString text() const { return text_.text(); }
    /// Changes the text without reporting it.
    void apply(const Replacements& edits, Caret caret = Caret::Stays);
    void reset(const QString& text);
    /// The user can move the caret in a fixed text, but not change it.
    void setFixed(bool fixed);
    /// Changes the text as the user would, and reports it. Returns false if there are no edits or they are refused.
    bool type(const Replacements& edits);
    void replaceAll(const QString& text);

    int caret() const { return text_.fromShown(textCursor().position()); }
    Span selection() const;
    void select(Span span);
    void showCaretAt(int position) { select({position, position}); }
    Span visibleSpan() const;
    void scrollTo(int position);
    /// Around the character at a position, in the viewport.
    QRect rectAt(int position) const;

    void setMarks(std::vector<Mark> marks);
    const std::vector<Mark>& marks() const { return marks_; }
    /// Grey text after the caret, until the next key.
    void setCompletion(const QString& completion);
    QString completion() const { return text_.completion(); }
    /// An input method holds letters that are not text yet.
    bool composing() const;

signals:
    void typed(const beamscope::Replacements& edits);
    /// The user has moved the caret or changed the selection, other than by typing.
    void caretMoved();
    /// The mouse is on this character; −1 for none.
    void pointed(int position);
    void clicked(int position, Qt::KeyboardModifiers modifiers);
    void viewChanged();
    void fileDropped(const QString& path);
    void refused(const QString& message);

protected:
    bool event(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void inputMethodEvent(QInputMethodEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    QMimeData* createMimeDataFromSelection() const override;
    bool canInsertFromMimeData(const QMimeData* data) const override;
    void insertFromMimeData(const QMimeData* data) override;

private:
    QTextCursor cursorOver(Span shown) const;
    int positionAt(QPoint point) const;
    int length() const { return text_.fromShown(document()->characterCount() - 1); }
    bool mayGrowBy(qsizetype growth);
    void stepOverAside(int key);

    int limit_;
    PaneText text_{*document()};
    std::vector<Mark> marks_;
    bool editing_ = false; ///< the caret moves because the text changes
    bool dropping_ = false;
};

} // namespace beamscope
