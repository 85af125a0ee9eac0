// Version 1 of the case file kept only where each translated sentence starts, and left the rest to the splitter.

#include "core/translation/document_json.h"
#include "core/translation/pinned_layout.h"
#include "core/translation/translation_json.h"

namespace beamscope {
namespace {

/// Where a stored sentence that starts at `start` ends. It was stored unwrapped, which only dropped characters and
/// turned line ends into spaces.
std::optional<int> endOfStoredSentence(const QString& text, int start, const QString& sentence) {
    int end = start;
    for (const QChar wanted : sentence) {
        while (end < text.size() && text[end] != wanted && !(wanted == ' ' && text[end].isSpace()))
            ++end;
        if (end++ == text.size())
            return std::nullopt;
    }
    return end;
}

/// Which word was chosen is not known, so all count as the person's own.
Version versionOfVersion1(Translation translation, bool chosen) {
    const auto shared = std::make_shared<const Translation>(std::move(translation));
    if (!chosen)
        return {.machine = shared, .stale = false};
    return {.work = {Edit{shared->text(), shared->source(), {spanOf(shared->text())}}}, .review = shared};
}

} // namespace

Document documentOfVersion1(const CheckedJson& json) {
    const Provenance made = provenanceFromJson(json);
    Document::Contents contents{.source = paneTextFromJson(json["text"]),
                                .breaks = json["keep_lines"].flag() ? LineBreaks::Keep : LineBreaks::Auto,
                                .language = made.to,
                                .madeWith = {{made.to, made}},
                                .parts = {}};
    const QString& text = contents.source;
    const auto size = static_cast<int>(text.size());
    std::vector<Segment> stored;
    QHash<int, Version> versions; // by where they start
    for (const CheckedJson& segment : json["segments"].items()) {
        Translation translation = translationOfVersion1(segment["passages"], made.options);
        const QString source = translation.source();
        const int start = segment["start"].integer(stored.empty() ? 0 : stored.back().span.end, size);
        const int end = endOfStoredSentence(text, start, source).value_or(start);
        if (end == start)
            segment["passages"].refuse("of the words that the text has there");
        // Its codes are those of the stored words, should today's splitter unwrap them otherwise.
        Segment pin = segmentAt(source, spanOf(source));
        stored.push_back(
            {{start, end}, source, pin.source == source ? std::move(pin.codes) : std::vector<InlineCode>()});
        versions[start] = versionOfVersion1(std::move(translation), segment["chosen"].flag());
    }

    Layout layout = withPins(text, findLayout(text, {made.from, contents.breaks}), std::move(stored));
    for (Segment& segment : layout.segments) {
        const Version version = versions.value(segment.span.start);
        contents.parts.push_back({contents.parts.size() + 1, std::move(segment), version});
    }
    contents.parts.push_back({Document::kEnd, {.span = {size, size}, .gap = layout.tail}});
    return Document(std::move(contents));
}

} // namespace beamscope
