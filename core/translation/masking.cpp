#include "core/translation/masking.h"

#include "core/text/kept_spans.h"
#include "core/text/words.h"
#include "core/translation/capitals.h"

#include <QRegularExpression>

#include <algorithm>

namespace beamscope {
namespace {

/// Those with words in them are for English sources.
constexpr std::array<QStringView, 3> kLeadIns{u"– ", u"Article 1: ", u"Question: "};

bool isSpacedWordPart(QChar character) {
    return !isUnspaced(character) && (character.isLetterOrNumber() || character.isMark());
}

/// A stand-in must not touch a letter or digit, or the model would read the two as one word.
Span wholeWords(const QString& text, Span span) {
    while (span.start > 0 && isSpacedWordPart(text[span.start - 1]))
        --span.start;
    while (span.end < text.size() && isSpacedWordPart(text[span.end]))
        ++span.end;
    return span;
}

/// Sorts the spans and joins those that overlap. Nouns with only space between them act as one noun.
std::vector<KeptSpan> mergedSpans(const QString& text, std::vector<KeptSpan> spans) {
    std::ranges::stable_sort(spans, {}, [](const KeptSpan& kept) { return kept.span.start; });
    std::vector<KeptSpan> merged;
    for (const KeptSpan& kept : spans) {
        KeptSpan* last = merged.empty() ? nullptr : &merged.back();
        const bool overlaps = last != nullptr && kept.span.start < last->span.end;
        if (overlaps || (last != nullptr && !last->ornament && !kept.ornament &&
                         Span{last->span.end, kept.span.start}.of(text).trimmed().isEmpty())) {
            last->span.end = std::max(last->span.end, kept.span.end);
            last->ornament = last->ornament && kept.ornament;
        } else {
            merged.push_back(kept);
        }
    }
    return merged;
}

QString blanked(QString text, const std::vector<KeptSpan>& spans) {
    for (const KeptSpan& kept : spans)
        std::fill(text.begin() + kept.span.start, text.begin() + kept.span.end, ' ');
    return text;
}

/// A lone letter is a label or a variable, except in scripts where one character is a word.
bool hasWord(const QString& text) {
    static const QRegularExpression word(R"(\p{Lo}|\p{L}['’]?\p{L})");
    return text.contains(word);
}

/// Words with a character that the model lacks, or that its tokenizer would silently turn into another.
std::vector<KeptSpan> unknownSpans(const Model& model, const QString& text) {
    static const QRegularExpression folded(R"([\p{No}\p{Nl}µªº℃℉№\x{1D400}-\x{1D7FF}]++)");
    static const QRegularExpression meaningful(R"([\p{L}\p{N}\p{Sm}\p{Sc}§])");
    static const QRegularExpression possessive(".['’]s$");
    std::vector<KeptSpan> spans;
    for (const QRegularExpressionMatch& match : folded.globalMatch(text))
        spans.push_back({{static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedEnd())}});
    const SplitText split = model.splitSource(text);
    for (const Piece& piece : split.pieces) {
        if (!piece.unknown || piece.span.length() == 0)
            continue;
        const QString characters = piece.span.of(text);
        Span span = hasLetterOrDigit(characters) ? split.words[piece.word].span : piece.span;
        if (span.of(text).contains(possessive))
            span.end -= 2;
        spans.push_back({span, !characters.contains(meaningful)});
    }
    return spans;
}

/// The text without the space and ornaments at its ends, nor the comma at which it was cut from a sentence.
Span coreOf(const QString& text, const std::vector<KeptSpan>& spans) {
    std::vector<KeptSpan> ornaments;
    std::ranges::copy_if(spans, std::back_inserter(ornaments), &KeptSpan::ornament);
    const QString rest = blanked(text, ornaments);
    Span core{0, static_cast<int>(text.size())};
    while (core.length() > 0 && rest[core.start].isSpace())
        ++core.start;
    while (core.length() > 0 && (rest[core.end - 1].isSpace() || QStringView(u",;，；、").contains(rest[core.end - 1])))
        --core.end;
    return core;
}

/// Letters that models copy more faithfully than names, brackets or symbols, and that the source does not use so.
QString standInStem(const QString& source, Masking masking) {
    const QStringList stems = masking == Masking::StandIns ? QStringList{"X", "Y", "Z"} : QStringList{"ZX", "QX"};
    for (const QString& stem : stems)
        if (!source.contains(stem) || !source.contains(QRegularExpression(stem + " ?[0-9]")))
            return stem;
    return "XQZ";
}

/// Takes a span out, so that one space or none is left between its neighbours.
Replacement lifting(const QString& text, Span span, int earliest) {
    const QChar before = span.start > 0 ? text[span.start - 1] : ' ';
    const QChar after = span.end < text.size() ? text[span.end] : ' ';
    if (before.isSpace() && span.start > earliest && (after.isSpace() || QStringView(u".,;:!?").contains(after)))
        return {{span.start - 1, span.end}, {}};
    const bool parts = isSpacedWordPart(before) && isSpacedWordPart(after) && text[span.start] != '<' &&
                       text[span.start].category() != QChar::Other_Format;
    return {span, parts ? " " : ""};
}

} // namespace

int Masked::standIns() const {
    return static_cast<int>(std::ranges::count_if(hidden, [](const Hidden& one) { return !one.standIn.isEmpty(); }));
}

int Masked::leadInLength(const QString& output) const {
    static const QRegularExpression dash(R"(^[-–—]\s*)");
    static const QRegularExpression label(R"(^\p{L}+( 1| premier)?\s?:\s*)");
    return leadIn.isEmpty() ? 0
                            : static_cast<int>((leadIn.contains(':') ? label : dash).match(output).capturedLength());
}

QString Masked::withoutStandIns(const QString& output) const {
    std::vector<Replacement> replacements{{{0, leadInLength(output)}, {}}};
    for (const Hidden& one : hidden)
        if (const std::optional<Span> found = findStandIn(output, one.standIn))
            replacements.push_back({*found, one.span.of(source)});
    return Rewrite(output, std::move(replacements)).text();
}

Masked mask(const Model& model, const QString& source, Masking masking, const QString& leadIn) {
    Masked masked{.source = source, .masking = masking, .leadIn = leadIn};
    std::vector<KeptSpan> spans = findKeptSpans(source);
    QString readable = blanked(source, spans);
    masked.capitals = findCapitals(model, readable);
    readable = inSentenceCase(model, readable, masked.capitals);
    std::ranges::copy(unknownSpans(model, readable), std::back_inserter(spans));
    if (masking != Masking::StandIns)
        for (const Span number : findNumbers(readable))
            spans.push_back({withSigns(readable, number)});
    for (KeptSpan& kept : spans)
        if (!kept.ornament)
            kept.span = wholeWords(readable, kept.span);
    spans = mergedSpans(source, std::move(spans));
    masked.core = coreOf(source, spans);
    masked.wordless = !hasWord(blanked(source, spans));
    if (masked.wordless)
        return masked;

    // The recurrent models here have seen only whole sentences, and without a full stop they say it all twice.
    if (const QChar last = source[masked.core.end - 1]; model.info().architecture == "lstm" && last.isLetter())
        masked.stop = isUnspaced(last) ? "。" : ".";
    std::vector<Replacement> replacements{{{0, masked.core.start}, leadIn},
                                          {{masked.core.end, static_cast<int>(source.size())}, masked.stop}};
    const QString stem = standInStem(source, masking);
    int earliest = masked.core.start;
    int number = 0;
    for (const KeptSpan& kept : spans) {
        if (!kept.span.overlaps(masked.core))
            continue;
        const Span span{std::max(kept.span.start, masked.core.start), std::min(kept.span.end, masked.core.end)};
        const bool lifted = kept.ornament || masking == Masking::Lifted;
        const QString standIn = lifted ? QString() : stem + QString::number(++number);
        replacements.push_back(lifted ? lifting(source, span, earliest) : Replacement{span, standIn});
        masked.hidden.push_back({span, standIn});
        earliest = span.end;
    }
    // Laughter and wails are written as one character many times over, which makes models loop. Two will do.
    static const QRegularExpression drawnOut(R"((\p{Han})\1\K\1{2,})");
    for (const QRegularExpressionMatch& match : drawnOut.globalMatch(blanked(source, spans)))
        replacements.push_back({{static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedEnd())}, {}});
    masked.rewrite = Rewrite(readable, std::move(replacements));
    for (Masked::Hidden& hidden : masked.hidden)
        hidden.place = masked.rewrite.forward(hidden.span).start;
    return masked;
}

Masked maskOf(const Model& model, const QString& source, const Passage& passage) {
    return mask(model, passage.source.of(source), passage.request.masking, passage.request.context);
}

QString nextLeadIn(const Model& model, const QString& previous) {
    if (model.info().architecture == "lstm") // it has seen neither kind of text
        return {};
    const auto* const end = model.info().from == "en" ? kLeadIns.end() : kLeadIns.begin() + 1;
    const auto* const next = previous.isEmpty() ? kLeadIns.begin() : std::ranges::find(kLeadIns, previous) + 1;
    return next < end ? next->toString() : QString();
}

std::optional<Span> findStandIn(const QString& output, const QString& standIn) {
    const int start = static_cast<int>(output.indexOf(standIn));
    const int end = start + static_cast<int>(standIn.size());
    if (standIn.isEmpty() || start < 0 || output.indexOf(standIn, end) >= 0 ||
        (end < output.size() && output[end].isDigit()) || (start > 0 && output[start - 1].isUpper()))
        return std::nullopt;
    return Span{start, end};
}

std::vector<ModelReview> modelReviews(const Model& model, std::span<const Translated> translations, ReviewDepth depth,
                                      const Progress& progress) {
    std::vector<ModelReview> reviews;
    for (const Examined& examined : examine(model, translations, depth, progress))
        reviews.push_back({examined.aligned, conclude(examined)});
    return reviews;
}

} // namespace beamscope
