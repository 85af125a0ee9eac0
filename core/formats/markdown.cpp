#include "core/formats/front_matter.h"
#include "core/formats/html.h"
#include "core/formats/markdown_events.h"
#include "core/formats/markdown_writing.h"
#include "core/formats/pass.h"

#include <QRegularExpression>
#include <QUrl>

#include <array>

namespace beamscope {
namespace {

/// GitHub's name for the anchor of a heading.
QString anchorOf(const QString& heading) {
    static const QRegularExpression dropped(R"([^\p{L}\p{M}\p{N}_ -])");
    return heading.trimmed().toLower().remove(dropped).replace(' ', '-');
}

/// Finds the markup that lies between the stretches of text which the parser reports.
class MarkdownReader {
public:
    MarkdownReader(Splice& file, Pass& pass)
        : file_(file), pass_(pass), view_(file.source()), html_(file, view_, pass) {}

    void read() {
        const int body = filterFrontMatter(file_, pass_);
        static const QRegularExpression ownLink(R"re((?:\]\(|\]: *+|href=")#([^\s)"]++))re");
        for (const QRegularExpressionMatch& link : ownLink.globalMatch(view_))
            linked_.insert(QUrl::fromPercentEncoding(link.captured(1).toUtf8()));
        for (const MarkdownBlock& block : parseMarkdown(withoutExtensions(body)))
            block.kind == MarkdownBlock::Html ? readHtml(block) : readInlines(block);
    }

private:
    using Event = MarkdownEvent;

    /// The source for the parser, which knows no front matter, footnotes, alerts, formulas or template code.
    QString withoutExtensions(int body) {
        static const QRegularExpression extension(
            R"re((`++)[^`]{1,2000}+\1(*SKIP)(*F)|\\.(*SKIP)(*F)|\[\^[^\]\s`]{1,60}+\](?::[ \t]++)?|\[![A-Za-z]{3,12}\]|)re"
            R"re(\{\{[^{}`\r\n]{0,300}+\}\}|\{%[^`\r\n]{0,300}?%\}|\{[#:][^{}`\r\n]{1,100}+\}|)re"
            R"re(\$\$(?:[^$`\r\n]++|\r?\n(?![\r\n]))++\$\$|(?<![\w$])\$(?![\s\d])[^$`|\r\n]{1,200}+(?<!\s)\$(?!\w)|)re"
            R"re((?<![^\r\n])(?::::|!!!|\?\?\?)[^\r\n]*+)re");
        QString text = QString(body, '\n') + view_.sliced(body);
        for (const QRegularExpressionMatch& match : extension.globalMatch(view_, body)) {
            const Span span = spanOf(match);
            extensions_[span.start] = span;
            text.replace(span.start, span.length(), QString(span.length(), '%'));
        }
        return text;
    }

    void readHtml(const MarkdownBlock& block) {
        if (block.events.empty())
            return;
        // Between its lines stand the marks of the quotations that hold it.
        for (std::size_t i = 1; i < block.events.size(); ++i)
            for (int at = block.events[i - 1].span.end; at < block.events[i].span.start; ++at)
                if (view_[at] == '>')
                    view_[at] = ' ';
        html_.read({block.events.front().span.start, block.events.back().span.end});
    }

    void readInlines(const MarkdownBlock& block) {
        const std::vector<Event>& events = block.events;
        auto next = std::ranges::find_if(events, &Event::hasPlace);
        if (next == events.end())
            return;
        cursor_ = next->span.start;
        if (next->kind == Event::Text && cursor_ > 0 && view_[cursor_ - 1] == '\\')
            --cursor_;
        while (next != events.begin() && next[-1].kind == Event::Enter && stepBackOver(next[-1].element))
            --next;

        bare_.clear();
        escaped_.clear();
        links_.clear();
        words_.clear();
        html_.setWriter([this, &block](const Inlines& inlines) {
            QString markdown = writeMarkdown(inlines, bare_ - escaped_);
            // Links to a heading go by its words, which have now changed.
            if (block.kind == MarkdownBlock::Heading && linked_.contains(anchorOf(words_)))
                markdown += QString(R"( <a id="%1"></a>)").arg(anchorOf(words_));
            return markdown;
        });
        for (; next != events.end() && cursor_ < view_.size(); ++next)
            readEvent(*next);
        html_.endParagraph();
    }

    bool stepBackOver(Event::Element element) {
        static const std::array<QString, 6> marks{"*_", "*_", "~", "[<", "[", "`"};
        int at = cursor_;
        while (element == Event::Code && at > 0 && (view_[at - 1].isSpace() || view_[at - 1] == '>'))
            --at;
        if (at == 0 || !marks[element].contains(view_[at - 1]))
            return false;
        cursor_ = std::max(0, at - (element == Event::Strong || element == Event::Image ? 2 : 1));
        while ((element == Event::Code || element == Event::Struck) && cursor_ > 0 &&
               view_[cursor_ - 1] == view_[cursor_])
            --cursor_;
        return true;
    }

    void readEvent(const Event& event) {
        static const QRegularExpression lineEnd(R"([ \t]*+\\?(?:\r\n?|\n)[ \t>]*+)");
        if (skipping_) {
            skipping_ = event.kind != Event::Leave;
        } else if (event.kind == Event::Enter) {
            enter(event.element);
        } else if (event.kind == Event::Leave) {
            leave(event.element);
        } else if (!event.hasPlace()) {
            if (const Span span = spanOf(matchAt(lineEnd, view_, cursor_)); span.length() > 0)
                readLineEnd(span, event.kind == Event::HardBreak);
        } else if (event.span.start < cursor_) {
            // a further line of a tag, which was read whole
        } else if (event.kind != Event::Html) {
            readWords(event);
        } else if (const auto tag = htmlTagAt(view_, event.span.start, static_cast<int>(view_.size()))) {
            html_.addTag(*tag);
            cursor_ = tag->span.end;
        }
    }

    /// A footnote, an alert's text or a formula on a line of its own starts anew.
    void readLineEnd(Span span, bool hard) {
        const auto standsApart = [this](Span extension) {
            static const QRegularExpression apart(R"(^(\[\^.*\]:|\[!|\$\$|:::|!!!|\?\?\?))");
            return extension.of(view_).contains(apart);
        };
        const auto after = extensions_.lower_bound(span.end);
        const bool apart = (after != extensions_.end() && after->first == span.end && standsApart(after->second)) ||
                           (after != extensions_.begin() && std::prev(after)->second.end == span.start &&
                            standsApart(std::prev(after)->second));
        take(span.end, {hard || apart ? Inline::Break : Inline::Wrap, apart ? "\n\n" : "\n"});
    }

    void readWords(const Event& event) {
        const Span span = event.span;
        const bool escaped = span.start > cursor_ && view_[span.start - 1] == '\\';
        const QString text = event.kind == Event::Entity ? unescapeHtml(span.of(view_)) : span.of(view_);
        words_ += text;
        if (text.isEmpty())
            return;
        if (escaped || event.kind == Event::Entity)
            escaped_.insert(text.front());
        if (event.kind == Event::Entity)
            return take(span.end, {Inline::Text, text});
        int done = span.start;
        const auto takeText = [&](int end) {
            for (int at = done; at < end; ++at)
                if (view_[at].unicode() < 0x7F && !view_[at].isLetterOrNumber())
                    bare_.insert(view_[at]);
            if (end > done)
                take(end, {Inline::Text, Span{done, end}.of(view_)});
        };
        for (auto next = extensions_.lower_bound(done); next != extensions_.end() && next->second.end <= span.end;
             ++next) {
            takeText(next->first);
            const QString code = next->second.of(view_);
            const bool noun = code.startsWith('$') || code.startsWith("{{");
            take(done = next->second.end, {noun ? Inline::Placeholder : Inline::Standalone, noun ? code : QString()});
        }
        takeText(span.end);
    }

    void enter(Event::Element element) {
        static const QRegularExpression code(R"((?s)(`++)(.*?)(?<!`)\1(?!`))");
        static const QRegularExpression autolink("<()([^<>]*+)>");
        if (element == Event::Code || (element == Event::Link && view_[cursor_] == '<')) {
            const QRegularExpressionMatch match = matchAt(element == Event::Code ? code : autolink, view_, cursor_);
            skipping_ = match.hasMatch();
            words_ += match.captured(2);
            take(std::max(cursor_, spanOf(match).end), {Inline::Placeholder, match.captured(2)});
            return;
        }
        const bool link = element == Event::Link || element == Event::Image;
        const int end = cursor_ + markLength(element);
        if (link)
            links_.push_back(end);
        take(end, {.kind = Inline::Opening, .pair = link ? "[" : "*"});
    }

    void leave(Event::Element element) {
        static const QRegularExpression destination(
            R"re(\]\([\s>]*+(?:<(?:[^<>\\]|\\.)*+>|((?:[^\s()\\]|\\.?|\((?1)\))*+))[\s>]*+)re"
            R"re((?|"((?:[^"\\]|\\.)*+)"|'((?:[^'\\]|\\.)*+)'|\(((?:[^()\\]|\\.)*+)\))?[\s>]*+\)|)re"
            R"re(\](\[(?:[^\[\]\\]|\\.)*+\])?)re");
        if (element == Event::Code)
            return;
        if (element != Event::Link && element != Event::Image)
            return take(cursor_ + markLength(element), {.kind = Inline::Closing, .pair = "*"});
        const QRegularExpressionMatch match = matchAt(destination, view_, cursor_);
        Inline closing{.kind = Inline::Closing, .pair = "["};
        if (match.capturedLength(2) > 0)
            translateTitle(spanOf(match, 2));
        // A link whose words are its label needs the label once the words change.
        if (!links_.empty() && (match.captured() == "]" || match.captured() == "][]"))
            closing.markup = "][" + Span{links_.back(), cursor_}.of(file_.source()) + ']';
        if (!links_.empty())
            links_.pop_back();
        take(std::max(cursor_, spanOf(match).end), closing);
    }

    void translateTitle(Span title) {
        static const QRegularExpression escape(R"(\\([[:punct:]]))");
        static const QRegularExpression special(R"((["'()\\|]))");
        if (auto translation = pass_.translateString(unescapeHtml(title.of(view_).replace(escape, "\\1"))))
            file_.replace(title, translation->replace(special, "\\\\1"));
    }

    int markLength(Event::Element element) const {
        const bool doubled = element == Event::Struck && QStringView(view_).sliced(cursor_).startsWith(u"~~");
        return doubled || element == Event::Strong || element == Event::Image ? 2 : 1;
    }

    /// Everything from the cursor to `end` is the markup of one inline.
    void take(int end, Inline piece) {
        end = std::min(end, static_cast<int>(view_.size()));
        html_.add({cursor_, end}, std::move(piece));
        cursor_ = end;
    }

    Splice& file_;
    Pass& pass_;
    QString view_;
    HtmlReader html_;
    std::map<int, Span> extensions_; ///< by their start
    QSet<QString> linked_;           ///< the anchors that the file links to

    int cursor_ = 0;
    bool skipping_ = false;  ///< within code or an autolink, which was read whole
    std::vector<int> links_; ///< where the words of the open links begin
    QString words_;          ///< of the block
    QSet<QChar> bare_;
    QSet<QChar> escaped_;
};

} // namespace

QByteArray filterMarkdown(const SourceFile& file, Pass& pass) {
    Splice markdown(file);
    MarkdownReader(markdown, pass).read();
    return markdown.bytes();
}

} // namespace beamscope
