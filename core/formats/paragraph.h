#pragma once

#include "core/text/segment.h"

#include <QHash>
#include <QRegularExpression>

#include <functional>
#include <vector>

namespace beamscope {

/// A stretch of a paragraph: text, or markup within it.
struct Inline {
    enum Kind {
        Text,
        Verbatim,    ///< text that acts as a noun and is not translated, such as a variable
        Placeholder, ///< markup that acts as a noun, such as inline code
        Standalone,  ///< markup outside the grammar, such as a bookmark
        Opening,
        Closing,
        Wrap, ///< a line end that counts as a space. A translation without room for it drops it.
        Break ///< a line end or a new cue, which every translation has
    };

    Kind kind = Text;
    QString text;   ///< what a reader sees
    QString markup; ///< what the file has; empty for text that is yet to be escaped
    QString pair;   ///< a Closing belongs to the last open Opening with the same name here
};

using Inlines = std::vector<Inline>;

/// Text from a string in which white space matters: line ends and tabs become breaks.
void addText(Inlines& inlines, const QString& text);

/// Text in which any run of white space is one space, as in HTML.
void addFlowingText(Inlines& inlines, const QString& text);

/// What a reader sees, on one line.
QString visibleText(const Inlines& inlines);

/// The inlines as the file spells them.
QString joinMarkup(const Inlines& inlines, const std::function<QString(const QString&)>& escape);

/// Finds the literal of a code. Its groups are the slash of a closing one, and the number.
const QRegularExpression& literalPattern();

/// A paragraph, cell or message as one string, with a numbered literal for each piece of markup within its prose.
/// Markup before and after the prose is not in the string.
class Paragraph {
public:
    explicit Paragraph(Inlines inlines);

    /// Empty if there is no prose. A break that no sentence runs over is "\n".
    const QString& text() const { return text_; }
    const std::vector<InlineCode>& codes() const { return codes_; }

    /// A stretch of the text, and what takes its place.
    struct Part {
        Span span;
        QString translation;
    };

    /// The whole paragraph from parts that cover its text in order. Each code comes once and pairs nest, whatever the
    /// parts hold, and a part that ran over several lines is shared out over them again.
    Inlines rebuild(const std::vector<Part>& parts) const;

private:
    void findPartners();
    void findProse();
    void spell();
    bool runsOver(int index) const;

    Inlines inlines_;
    std::vector<int> partners_; ///< [inlines]: the other half of a pair, or the inline itself
    int first_ = 0;             ///< the inlines that the text stands for
    int end_ = 0;
    QString text_;
    std::vector<InlineCode> codes_;
    QHash<int, int> numbered_;                ///< from a literal's number to its inline; for a pair, the Opening
    std::vector<std::pair<int, int>> breaks_; ///< each Wrap and Break: its place in the text, and its inline
};

} // namespace beamscope
