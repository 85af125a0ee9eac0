#pragma once

#include "core/formats/html_tags.h"
#include "core/formats/pass.h"
#include "core/formats/splice.h"

#include <functional>

namespace beamscope {

/// Gathers the paragraphs of HTML, or of a format that may hold HTML, and splices their translations in. It is told of
/// the file's pieces in their order.
class HtmlReader {
public:
    using Writer = std::function<QString(const Inlines&)>;

    /// `view` is the source as it is to be read, of the same length.
    HtmlReader(Splice& file, const QString& view, Pass& pass) : file_(file), view_(view), pass_(pass) {}

    /// Reads a stretch of HTML.
    void read(Span span);

    /// These three are for the surrounding format. `write` spells the translations of what is added from now on.
    void setWriter(Writer write) { write_ = std::move(write); }
    void add(Span span, Inline piece);
    void addTag(const HtmlTag& tag);

    void endParagraph();

private:
    void addHtmlText(Span span);
    void translateAttributes(const HtmlTag& tag);
    bool isKept(const HtmlTag& tag) const;
    bool startsNewLabel(const HtmlTag& tag) const;
    bool continuesKept(const HtmlTag& tag);
    void endKept();
    QString attribute(const HtmlTag& tag, const QString& name) const;

    Splice& file_;
    const QString& view_;
    Pass& pass_;
    Writer write_;

    Inlines inlines_;
    Span span_;                 ///< of the inlines
    int depth_ = 0;             ///< of the pairs that are open in the paragraph
    bool hasBareWords_ = false; ///< outside all pairs

    /// An element that is not translated, while it is open.
    struct Kept {
        QString name;
        Span span;
        QString text;
        QHash<QString, int> open; ///< the elements open within it
    };
    std::optional<Kept> kept_;
};

} // namespace beamscope
