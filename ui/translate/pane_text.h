#pragma once

#include "core/translation/edit.h"

#include <QObject>

class QTextDocument;

namespace beamscope {

/// Keeps a pane's text in a QTextDocument, among asides: characters that are shown but are no part of the text.
///
/// Qt lays out a whole block at each change in it, which takes seconds for a very long paragraph. So such a paragraph
/// is shown as several blocks, whose separators are asides. The grey completion is another.
///
/// "Shown" positions are the QTextDocument's, and all others the text's.
class PaneText : public QObject {
    Q_OBJECT
public:
    explicit PaneText(QTextDocument& document);

    QString text() const { return textOf({0, static_cast<int>(shown_.size())}); }
    QString textOf(Span shown) const;
    int fromShown(int shown) const;
    /// Without the asides at its ends. An empty span lies before them.
    Span toShown(Span span) const;
    bool isAside(int shown) const;

    /// Returns the replacements cut down to what really differs.
    Replacements apply(const Replacements& edits);

    void showCompletion(int shownPosition, const QString& completion);
    void clearCompletion();
    /// In shown positions; empty if there is none.
    Span completionSpan() const { return completion_; }
    QString completion() const { return completion_.of(shown_); }

signals:
    /// The QTextDocument was changed from outside, as by typing.
    void typed(const beamscope::Replacement& replacement);

private:
    void noteChange(int position, int removed, int added);
    /// These take shown positions. `change` alters the QTextDocument; `follow` only takes note.
    void change(const Replacements& edits, bool areAsides);
    void follow(const Replacements& edits, bool areAsides);
    void breakLongBlocks(Span shown);

    QTextDocument& document_;
    QString shown_;           ///< a copy of the document's characters, with "\n" between blocks
    std::vector<int> asides_; ///< the shown position of each such character, in order
    Span completion_;
    std::vector<Replacement> unreported_;
    bool changing_ = false;
};

} // namespace beamscope
