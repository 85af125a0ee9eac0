#include "core/formats/html.h"

#include "core/formats/pass.h"
#include "core/text/words.h"

#include <QRegularExpression>
#include <QSet>

namespace beamscope {
namespace {

QSet<QString> elementSet(const QString& names) {
    const QStringList list = names.split(' ');
    return {list.begin(), list.end()};
}

/// Any element that is not listed here, a custom one too, may stand within a sentence.
bool isBlockElement(const QString& name) {
    static const QSet<QString> blocks = elementSet(
        "address article aside audio base blockquote body button canvas caption center col colgroup datalist dd desc "
        "details dialog dir div dl dt fieldset figcaption figure footer form frame frameset h1 h2 h3 h4 h5 h6 head "
        "header hgroup hr html iframe label legend li link main menu meta nav noframes noscript object ol optgroup "
        "option p pre script section select style summary table tbody td template text textarea tfoot th thead title "
        "tr ul video xmp");
    return blocks.contains(name);
}

bool isVoidElement(const HtmlTag& tag) {
    static const QSet<QString> voids =
        elementSet("area base br col embed frame hr img input link meta param source track wbr");
    return tag.selfClosing || voids.contains(tag.name);
}

bool isTextAttribute(const QString& name) {
    static const QSet<QString> names =
        elementSet("alt title placeholder label abbr summary aria-label aria-description aria-placeholder");
    return names.contains(name);
}

/// Whether a start tag ends an element whose own end tag may be left out.
bool impliesEnd(const QString& open, const QString& starting) {
    static const QHash<QString, QSet<QString>> enders{
        {"li", {"li"}},         {"dt", {"dt", "dd"}},       {"dd", {"dt", "dd"}},
        {"tr", {"tr"}},         {"td", {"td", "th", "tr"}}, {"th", {"td", "th", "tr"}},
        {"option", {"option"}}, {"head", {"body"}}};
    static const QSet<QString> withinParagraph = elementSet("button label select option textarea script title");
    return open == "p" ? isBlockElement(starting) && !withinParagraph.contains(starting)
                       : enders.value(open).contains(starting);
}

} // namespace

void HtmlReader::read(Span span) {
    static const QRegularExpression templateCode(R"(\{\{[^{}]{0,500}+\}\}\}?|\{%.{0,500}?%\}|\{#.{0,500}?#\})");
    setWriter([](const Inlines& inlines) { return joinMarkup(inlines, escapeHtml); });
    int done = span.start;
    for (int at = span.start; at < span.end; at = std::max(at + 1, done)) {
        if (view_[at] == '{') {
            if (const Span code = spanOf(matchAt(templateCode, view_, at)); code.length() > 0 && code.end <= span.end) {
                addHtmlText({done, at});
                const bool prints = view_[at + 1] == '{';
                add(code, {prints ? Inline::Placeholder : Inline::Standalone, prints ? code.of(view_) : QString()});
                done = code.end;
            }
        }
        const std::optional<HtmlTag> tag = view_[at] == '<' ? htmlTagAt(view_, at, span.end) : std::nullopt;
        if (!tag)
            continue;
        addHtmlText({done, at});
        addTag(*tag);
        done = tag->span.end;
        // There are no tags within these.
        static const QSet<QString> raw{"script", "style", "textarea", "xmp"};
        if (raw.contains(tag->name) && !tag->closes && !tag->selfClosing) {
            const qsizetype end =
                QStringView(view_).first(span.end).indexOf("</" + tag->name, done, Qt::CaseInsensitive);
            done = end < 0 ? span.end : static_cast<int>(end);
        }
    }
    addHtmlText({done, span.end});
    endParagraph();
}

void HtmlReader::addHtmlText(Span span) {
    Inlines pieces;
    addFlowingText(pieces, span.of(view_));
    for (Inline& piece : pieces) {
        span.end = span.start + static_cast<int>((piece.markup.isEmpty() ? piece.text : piece.markup).size());
        add(span, {piece.kind, unescapeHtml(piece.text)});
        span.start = span.end;
    }
}

void HtmlReader::add(Span span, Inline piece) {
    if (kept_) {
        kept_->span.end = span.end;
        kept_->text += piece.text;
        return;
    }
    if (piece.markup.isEmpty())
        piece.markup = file_.text(span);
    depth_ = std::max(0, depth_ + (piece.kind == Inline::Opening ? 1 : piece.kind == Inline::Closing ? -1 : 0));
    hasBareWords_ = hasBareWords_ || (depth_ == 0 && piece.kind == Inline::Text && hasLetterOrDigit(piece.text));
    span_ = {inlines_.empty() ? span.start : span_.start, span.end};
    inlines_.push_back(std::move(piece));
}

void HtmlReader::addTag(const HtmlTag& tag) {
    if (kept_ && continuesKept(tag))
        return;
    const bool label = startsNewLabel(tag);
    for (; label && inlines_.back().kind != Inline::Closing; inlines_.pop_back())
        span_.end -= static_cast<int>(inlines_.back().markup.size());
    if (label || isBlockElement(tag.name))
        endParagraph();
    const bool kept = !tag.closes && isKept(tag);
    if (!kept)
        translateAttributes(tag);

    if (kept && !isVoidElement(tag))
        kept_ = {tag.name, tag.span};
    else if (isBlockElement(tag.name))
        return;
    else if (tag.name == "br")
        add(tag.span, {Inline::Break, "\n"});
    else if (tag.name.isEmpty() || isVoidElement(tag))
        add(tag.span, {Inline::Standalone});
    else
        add(tag.span, {.kind = tag.closes ? Inline::Closing : Inline::Opening, .pair = tag.name});
}

void HtmlReader::endParagraph() {
    if (kept_ && !isBlockElement(kept_->name))
        endKept();
    // Alone in a cell or an item, these are the values of settings.
    static const QStringList values{"true", "false", "null", "none"};
    if (inlines_.size() <= 3 && values.contains(visibleText(inlines_)))
        inlines_.clear();
    if (const std::optional<Inlines> translation = pass_.translate(std::exchange(inlines_, {})))
        file_.replace(span_, write_(*translation));
    depth_ = 0;
    hasBareWords_ = false;
}

QString HtmlReader::attribute(const HtmlTag& tag, const QString& name) const {
    const auto found = std::ranges::find(tag.attributes, name, &HtmlAttribute::name);
    return found == tag.attributes.end() ? QString() : found->value.of(view_).toLower();
}

bool HtmlReader::isKept(const HtmlTag& tag) const {
    static const QSet<QString> code = elementSet("code kbd math pre samp script style textarea tt var xmp");
    return code.contains(tag.name) || attribute(tag, "translate") == "no" ||
           attribute(tag, "class").simplified().split(' ').contains("notranslate");
}

/// The links of a menu stand side by side, and are no sentence.
bool HtmlReader::startsNewLabel(const HtmlTag& tag) const {
    if (tag.closes || depth_ > 0 || hasBareWords_ || inlines_.empty() || tag.span.end == view_.size())
        return false;
    const auto last = std::find_if(inlines_.rbegin(), inlines_.rend(), [](const Inline& piece) {
        return piece.kind != Inline::Text && piece.kind != Inline::Wrap;
    });
    if (last == inlines_.rend() || last->kind != Inline::Closing || last->pair != tag.name)
        return false;
    const bool touches = last == inlines_.rbegin() && !view_[span_.end - last->markup.size() - 1].isSpace();
    return tag.name == "a" || (touches && view_[tag.span.end].isUpper());
}

/// Takes the tag into the element that is kept, or ends that element before it and returns false.
bool HtmlReader::continuesKept(const HtmlTag& tag) {
    int& open = kept_->open[tag.name];
    const bool ownEnd = tag.closes && open == 0 && tag.name == kept_->name;
    const bool nested = kept_->open.value("ul") + kept_->open.value("ol") + kept_->open.value("table") > 0;
    const bool ended =
        tag.closes ? open == 0 && isBlockElement(tag.name) : !nested && impliesEnd(kept_->name, tag.name);
    if (ended && !ownEnd) {
        endKept();
        return false;
    }
    kept_->span.end = tag.span.end;
    open = std::max(0, open + (tag.closes ? -1 : isVoidElement(tag) ? 0 : 1));
    if (ownEnd)
        endKept();
    return true;
}

void HtmlReader::endKept() {
    const Kept kept = *std::exchange(kept_, {});
    if (!isBlockElement(kept.name))
        add(kept.span, {Inline::Placeholder, kept.text});
}

void HtmlReader::translateAttributes(const HtmlTag& tag) {
    static const QRegularExpression described("^((og|twitter):)?(description|keywords|title|image:alt)$");
    static const QSet<QString> buttons{"button", "submit", "reset"};
    for (const auto& [name, value] : tag.attributes) {
        const bool shown =
            isTextAttribute(name) ||
            (name == "value" && tag.name == "input" && buttons.contains(attribute(tag, "type"))) ||
            (name == "content" && tag.name == "meta" &&
             (attribute(tag, "name").contains(described) || attribute(tag, "property").contains(described)));
        std::optional<QString> translation =
            shown ? pass_.translateString(unescapeHtml(value.of(view_))) : std::nullopt;
        if (!translation)
            continue;
        const QChar quote = view_[value.start - 1];
        *translation = escapeHtml(*translation);
        if (quote == '\'')
            file_.replace(value, translation->replace('\'', "&#39;"));
        else
            file_.replace(value, QString(quote == '"' ? "%1" : "\"%1\"").arg(translation->replace('"', "&quot;")));
    }
}

QByteArray filterHtml(const SourceFile& file, Pass& pass) {
    Splice page(file, R"((?i)<(?:meta\b[^>]*?\bcharset|\?xml\b[^>]*?\bencoding)\s*=\s*["']?([\w:.-]+))");
    const int size = static_cast<int>(page.source().size());
    HtmlReader(page, page.source(), pass).read({0, size});

    const auto root = static_cast<int>(page.source().indexOf("<html", 0, Qt::CaseInsensitive));
    if (root >= 0 && page.changed() && !file.options.to.isEmpty())
        for (const auto& [name, value] : htmlTagAt(page.source(), root, size).value_or(HtmlTag()).attributes)
            if ((name == "lang" || name == "xml:lang") && value.length() > 0)
                page.replace(value, file.options.to);
    return page.bytes();
}

} // namespace beamscope
