#include "core/formats/pass.h"

#include "core/common/error.h"
#include "core/text/inline_codes.h"
#include "core/text/language.h"
#include "core/text/language_code.h"
#include "core/text/layout_writer.h"

#include <utility>

namespace beamscope {
namespace {

/// Between the paragraphs of a file's text.
constexpr QStringView kParagraphGap = u"\n\n";

class ReadingPass : public Pass {
public:
    explicit ReadingPass(QString language) : language_(std::move(language)) {}

    std::optional<Inlines> translate(Inlines inlines) override {
        const Paragraph paragraph(std::move(inlines));
        if (paragraph.text().isEmpty())
            return {};
        if (!prose_.text.isEmpty())
            prose_.text += kParagraphGap;
        const auto start = static_cast<int>(prose_.text.size());
        prose_.text += paragraph.text();

        int lineStart = 0;
        for (const QString& line : paragraph.text().split('\n')) {
            const std::vector<InlineCode> codes = codesWithin(paragraph.codes(), spanOf(line).moved(lineStart));
            for (Segment& segment : splitParagraph(line, codes, language_).segments) {
                segment.span = segment.span.moved(start + lineStart);
                segment.gap = Span{std::exchange(done_, segment.span.end), segment.span.start}.of(prose_.text);
                prose_.layout.segments.push_back(std::move(segment));
            }
            lineStart += static_cast<int>(line.size()) + 1;
        }
        return {};
    }

    void noteLanguages(const QString& from, const QString& to) override {
        prose_.from = from;
        prose_.to = to;
    }

    void noteTranslated(const TranslatedPair& pair) override { prose_.translated.push_back(pair); }

    FileProse finish() {
        prose_.text += prose_.text.isEmpty() ? "" : "\n";
        prose_.layout.tail = prose_.text.sliced(done_);
        return std::move(prose_);
    }

private:
    QString language_;
    FileProse prose_;
    int done_ = 0;
};

class WritingPass : public Pass {
public:
    WritingPass(const SourceFile& file, const std::vector<Segment>& segments, const QStringList& translations)
        : name_(file.name), segments_(segments), translations_(translations), spaced_(writesSpaces(file.options.to)),
          // "OK" may be its own translation, and an empty target would not say so.
          fillsCopies_(formatOf(file).kind == Format::Bilingual && !file.options.to.isEmpty() &&
                       !isSameLanguage(file.options.from, file.options.to)) {}

    std::optional<Inlines> translate(Inlines inlines) override {
        const Paragraph paragraph(std::move(inlines));
        const QString& text = paragraph.text();
        if (text.isEmpty())
            return {};
        std::vector<Paragraph::Part> parts;
        bool changed = fillsCopies_;
        int done = 0;
        for (; next_ < segments_.size() && segments_[next_].span.start < start_ + text.size(); ++next_) {
            Segment segment = segments_[next_];
            const Span span = segment.span.moved(-start_);
            if (span.start < done || span.length() <= 0 || span.end > text.size() ||
                span.of(text).simplified() != segment.source.simplified())
                throw mismatch();
            segment.gap = Span{done, span.start}.of(text);
            parts.push_back(
                {{done, span.start}, gapBefore(segment, done > 0 ? &segments_[next_ - 1] : nullptr, spaced_)});
            parts.push_back({span, translations_[static_cast<qsizetype>(next_)]});
            changed = changed || parts.back().translation != segment.source;
            done = span.end;
        }
        parts.push_back({{done, static_cast<int>(text.size())}, text.sliced(done)});
        start_ += static_cast<int>(text.size() + kParagraphGap.size());
        return changed ? std::optional(paragraph.rebuild(parts)) : std::nullopt;
    }

    void finish() const {
        if (next_ < segments_.size())
            throw mismatch();
    }

private:
    Error mismatch() const {
        return Error(QString("Segment %1 is not what %2 has in its place, so the file cannot be written.")
                         .arg(QString::number(next_ + 1), name_));
    }

    QString name_;
    const std::vector<Segment>& segments_;
    const QStringList& translations_;
    bool spaced_;
    bool fillsCopies_;
    std::size_t next_ = 0;
    int start_ = 0; ///< of the next paragraph in the file's text
};

} // namespace

std::optional<QString> Pass::translateString(const QString& text) {
    Inlines inlines;
    addText(inlines, text);
    const std::optional<Inlines> translation = translate(std::move(inlines));
    return translation ? std::optional(joinMarkup(*translation, std::identity())) : std::nullopt;
}

FileProse readWithFilter(const SourceFile& file) {
    ReadingPass pass(file.options.from);
    formatOf(file).filter(file, pass);
    return pass.finish();
}

QByteArray writeWithFilter(const SourceFile& file, const std::vector<Segment>& segments,
                           const QStringList& translations) {
    WritingPass pass(file, segments, translations);
    QByteArray bytes = formatOf(file).filter(file, pass);
    pass.finish();
    return bytes;
}

} // namespace beamscope
