#pragma once

#include "core/text/rewrite.h"

#include <QPlainTextEdit>

namespace beamscope {

/// A stretch of a pane's text that is drawn differently.
struct Mark {
    enum class Style { Waiting, Sentence, Counterpart, Finding, Mended, Chosen };
    Span span;
    Style style = Style::Waiting;
    QString tip;
};

/// One side of the Translate page. Positions are those of text().
class TextPane : public QPlainTextEdit {
    Q_OBJECT
public:
    explicit TextPane(bool editable);

    /// Unlike toPlainText(), it leaves no-break spaces as they are.
    QString text() const;
    /// As one step that the user can undo.
    void replaceText(const QString& text);
    void apply(const std::vector<Replacement>& edits);

    Span visibleSpan() const;
    void scrollTo(int position);
    void showCaretAt(int position);
    /// Around the character at a position, in the viewport.
    QRect rectAt(int position) const;

    void setMarks(std::vector<Mark> marks);
    const std::vector<Mark>& marks() const { return marks_; }

signals:
    /// The mouse, or the caret of a pane that is not editable, is on this character; −1 for none.
    void pointed(int position);
    /// A click or Enter in a pane that is not editable.
    void activated(int position);
    void controlClicked(int position);
    void viewChanged();
    void fileDropped(const QString& path);
    void refused(const QString& message);

protected:
    bool viewportEvent(QEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool canInsertFromMimeData(const QMimeData* data) const override;
    void insertFromMimeData(const QMimeData* data) override;

private:
    QTextCursor cursorOver(Span span) const;
    int positionAt(QPoint point) const;

    std::vector<Mark> marks_;
};

} // namespace beamscope
