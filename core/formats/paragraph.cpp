#include "core/formats/paragraph.h"

#include "core/formats/sharing.h"
#include "core/text/text_file.h"

#include <QSet>

#include <algorithm>
#include <numeric>

namespace beamscope {
namespace {

constexpr int kLongestLabel = 40;

bool isProse(const Inline& piece) {
    return piece.kind == Inline::Placeholder ||
           (piece.kind <= Inline::Verbatim && !QStringView(piece.text).trimmed().isEmpty());
}

QString singleLiteral(int number, QString label) {
    label = label.remove('<').remove('>').simplified();
    if (label.size() > kLongestLabel)
        label = label.left(kLongestLabel - (label[kLongestLabel].isLowSurrogate() ? 1 : 0)) + u'…';
    return '<' + QString::number(number) + (label.isEmpty() ? "" : ' ' + label) + "/>";
}

/// Follows the codes of a translation, and makes of them what well-formed markup needs.
class CodeMender {
public:
    CodeMender(const Inlines& inlines, const std::vector<int>& partners)
        : inlines_(inlines), partners_(partners), used_(inlines.size()) {}

    /// Whichever half of a pair comes first opens it, and closing a pair closes those within it.
    void add(int code, Inlines& to) {
        if (!used_[code]) {
            used_[code] = true;
            to.push_back(inlines_[code]);
            if (partners_[code] != code)
                open_.push_back(code);
        } else if (const auto found = std::find(open_.rbegin(), open_.rend(), code); found != open_.rend()) {
            closeTo(open_.rend() - found - 1, to);
        }
    }

    /// Closes what is open, and adds what never came.
    void finish(int first, int end, Inlines& to) {
        closeTo(0, to);
        for (int i = first; i < end; ++i) {
            if (used_[i] || inlines_[i].kind < Inline::Placeholder || inlines_[i].kind > Inline::Opening)
                continue;
            if (inlines_[i].kind == Inline::Placeholder)
                to.push_back({Inline::Text, " "});
            add(i, to);
            closeTo(0, to);
        }
    }

private:
    void closeTo(std::size_t depth, Inlines& to) {
        for (; open_.size() > depth; open_.pop_back())
            to.push_back(inlines_[partners_[open_.back()]]);
    }

    const Inlines& inlines_;
    const std::vector<int>& partners_;
    std::vector<bool> used_;
    std::vector<int> open_;
};

/// The white space of the file beside a <br> belongs to it.
Inlines withSpaceInBreaks(Inlines inlines) {
    const auto isSpace = [](const Inline& piece) {
        return piece.kind == Inline::Wrap ||
               (piece.kind == Inline::Text && piece.text == " " && !piece.markup.isEmpty());
    };
    const auto isBreak = [](const Inline& piece) { return piece.kind == Inline::Break && !piece.markup.isEmpty(); };
    Inlines joined;
    for (Inline& piece : inlines) {
        if (!joined.empty() && isBreak(joined.back()) && isSpace(piece))
            joined.back().markup += piece.markup;
        else if (!joined.empty() && isSpace(joined.back()) && isBreak(piece))
            joined.back() = {Inline::Break, piece.text, joined.back().markup + piece.markup};
        else
            joined.push_back(std::move(piece));
    }
    return joined;
}

/// Splits a text at a pattern, and gives the stretches between the matches as Text.
void addBetween(Inlines& inlines, const QString& text, const QRegularExpression& pattern,
                Inline (*matched)(const QString&)) {
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(text)) {
        if (match.capturedStart() > done)
            inlines.push_back({Inline::Text, text.sliced(done, match.capturedStart() - done)});
        inlines.push_back(matched(match.captured()));
        done = match.capturedEnd();
    }
    if (done < text.size())
        inlines.push_back({Inline::Text, text.sliced(done)});
}

} // namespace

const QRegularExpression& literalPattern() {
    static const QRegularExpression pattern(R"(<(/?)([1-9][0-9]{0,6})(?:/|\s[^<>]{0,80}/)?>)");
    return pattern;
}

void addText(Inlines& inlines, const QString& text) {
    static const QRegularExpression space(R"((?<! ) *+[\t\r\n][ \t\r\n]*+|\A ++|(?<! ) ++\z)");
    addBetween(inlines, text, space, [](const QString& found) {
        return Inline{found.count(' ') == found.size() ? Inline::Text : Inline::Break, found};
    });
}

void addFlowingText(Inlines& inlines, const QString& text) {
    static const QRegularExpression space(R"([ \t\r\n\f]{2,}+|[\t\r\n\f]|\A | \z)");
    addBetween(inlines, text, space, [](const QString& found) {
        return Inline{found.contains('\n') ? Inline::Wrap : Inline::Text, " ", found};
    });
}

QString visibleText(const Inlines& inlines) {
    QString text;
    for (const Inline& piece : inlines)
        text += piece.kind >= Inline::Wrap ? QStringLiteral(" ") : piece.text;
    return cleanText(text).simplified();
}

QString joinMarkup(const Inlines& inlines, const std::function<QString(const QString&)>& escape) {
    QString markup;
    for (const Inline& piece : inlines)
        markup += piece.markup.isEmpty() ? escape(piece.text) : piece.markup;
    return markup;
}

Paragraph::Paragraph(Inlines inlines) : inlines_(withSpaceInBreaks(std::move(inlines))), partners_(inlines_.size()) {
    findPartners();
    findProse();
    spell();
}

/// Half a pair, or one that crosses another, can only stand alone.
void Paragraph::findPartners() {
    std::iota(partners_.begin(), partners_.end(), 0);
    std::vector<int> open;
    QHash<QString, int> openByName;
    for (int i = 0; i < inlines_.size(); ++i) {
        if (inlines_[i].kind == Inline::Opening) {
            open.push_back(i);
            ++openByName[inlines_[i].pair];
        }
        while (inlines_[i].kind == Inline::Closing && partners_[i] == i && openByName.value(inlines_[i].pair) > 0) {
            const int last = open.back();
            open.pop_back();
            --openByName[inlines_[last].pair];
            if (inlines_[last].pair == inlines_[i].pair)
                std::swap(partners_[last], partners_[i]);
        }
    }
    for (int i = 0; i < inlines_.size(); ++i)
        if (partners_[i] == i && (inlines_[i].kind == Inline::Opening || inlines_[i].kind == Inline::Closing))
            inlines_[i].kind = Inline::Standalone;
}

void Paragraph::findProse() {
    const auto first = std::ranges::find_if(inlines_, isProse);
    if (first == inlines_.end())
        return;
    first_ = static_cast<int>(first - inlines_.begin());
    end_ = static_cast<int>(inlines_.rend() - std::find_if(inlines_.rbegin(), inlines_.rend(), isProse));
    // Pairs nest, so taking in the other halves brings no further half.
    const auto [lowest, highest] = std::minmax_element(partners_.begin() + first_, partners_.begin() + end_);
    first_ = std::min(first_, *lowest);
    end_ = std::max(end_, *highest + 1);
}

/// A Break whose text is a space was found by its reader to lie within a sentence. Others are judged by their sides.
bool Paragraph::runsOver(int index) const {
    const Inline& piece = inlines_[index];
    if (piece.kind == Inline::Wrap || piece.text == " ")
        return true;
    if (piece.text.count('\n') != 1 || piece.text.contains('\t'))
        return false;
    int before = index - 1;
    int after = index + 1;
    while (before >= first_ && inlines_[before].kind != Inline::Break && !isProse(inlines_[before]))
        --before;
    while (after < end_ && inlines_[after].kind != Inline::Break && !isProse(inlines_[after]))
        ++after;
    if (before < first_ || after == end_ || inlines_[before].kind != Inline::Text ||
        inlines_[after].kind != Inline::Text)
        return false;
    return inlines_[before].text.trimmed().back().isLetterOrNumber() && inlines_[after].text.trimmed()[0].isLower();
}

void Paragraph::spell() {
    // The author's own text may look like a literal. Its numbers are left out.
    QString written;
    for (int i = first_; i < end_; ++i)
        written += inlines_[i].kind <= Inline::Verbatim ? inlines_[i].text
                   : inlines_[i].kind >= Inline::Wrap   ? " "
                                                        : "";
    QSet<int> taken;
    for (const QRegularExpressionMatch& match : literalPattern().globalMatch(written))
        taken.insert(match.captured(2).toInt());

    std::vector<int> numbers(inlines_.size());
    int number = 0;
    const auto addCode = [this](const QString& literal, InlineCode::Kind kind) {
        codes_.push_back({Span{0, static_cast<int>(literal.size())}.moved(static_cast<int>(text_.size())), kind});
        text_ += literal;
    };
    for (int i = first_; i < end_; ++i) {
        const Inline& piece = inlines_[i];
        if (piece.kind >= Inline::Placeholder && piece.kind <= Inline::Opening) {
            do
                numbers[i] = ++number;
            while (taken.contains(number));
            numbered_[number] = i;
        }
        switch (piece.kind) {
        case Inline::Text:
            if (piece.text != " " || !text_.endsWith(' '))
                text_ += cleanText(piece.text).replace('\n', ' ');
            break;
        case Inline::Verbatim:
            addCode(piece.text, InlineCode::Kind::Placeholder);
            break;
        case Inline::Placeholder:
            addCode(singleLiteral(number, piece.text), InlineCode::Kind::Placeholder);
            break;
        case Inline::Standalone:
            addCode(singleLiteral(number, {}), InlineCode::Kind::Standalone);
            break;
        case Inline::Opening:
            addCode(QString("<%1>").arg(number), InlineCode::Kind::Opening);
            break;
        case Inline::Closing:
            addCode(QString("</%1>").arg(numbers[partners_[i]]), InlineCode::Kind::Closing);
            break;
        case Inline::Wrap:
        case Inline::Break:
            breaks_.emplace_back(text_.size(), i);
            text_ += runsOver(i) ? ' ' : '\n';
        }
    }
}

Inlines Paragraph::rebuild(const std::vector<Part>& parts) const {
    Inlines rebuilt(inlines_.begin(), inlines_.begin() + first_);
    CodeMender mender(inlines_, partners_);
    auto nextBreak = breaks_.begin();
    const auto addPart = [&](const QString& text, const std::vector<LineEnd>& ends) {
        Inlines part;
        qsizetype done = 0;
        const auto addUpTo = [&](qsizetype end) {
            if (end > done)
                part.push_back({Inline::Text, text.sliced(done, end - done)});
        };
        for (const QRegularExpressionMatch& match : literalPattern().globalMatch(text)) {
            if (const int code = numbered_.value(match.captured(2).toInt(), -1); code >= 0) {
                addUpTo(match.capturedStart());
                mender.add(code, part);
                done = match.capturedEnd();
            }
        }
        addUpTo(text.size());
        std::ranges::move(shareOut(part, ends), std::back_inserter(rebuilt));
    };
    for (const auto& [span, translation] : parts) {
        const bool unchanged = translation == span.of(text_);
        std::vector<LineEnd> ends;
        int done = span.start;
        for (; nextBreak != breaks_.end() && nextBreak->first < span.end; ++nextBreak) {
            const auto [place, index] = *nextBreak;
            // Between sentences, a line ends where it did.
            if (unchanged || span.length() == 1) {
                addPart(Span{done, place}.of(text_), {});
                rebuilt.push_back(inlines_[index]);
                done = place + 1;
            } else {
                ends.push_back({&inlines_[index], static_cast<double>(place - span.start) / span.length()});
            }
        }
        addPart(done > span.start ? Span{done, span.end}.of(text_) : translation, ends);
    }
    mender.finish(first_, end_, rebuilt);
    rebuilt.insert(rebuilt.end(), inlines_.begin() + end_, inlines_.end());
    return rebuilt;
}

} // namespace beamscope
