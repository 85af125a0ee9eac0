#include "core/translation/masking.h"

#include "core/text/inline_codes.h"
#include "core/text/language.h"
#include "core/text/matching.h"
#include "core/text/quantities.h"
#include "core/text/words.h"
#include "core/translation/capitals.h"

#include <algorithm>

namespace beamscope {
namespace {

using Hidden = Masked::Hidden;
using CodeKind = InlineCode::Kind;

/// Drops soft hyphens, zero-width spaces and marks of direction. Joiners stay where they spell, as in Persian.
Rewrite withoutInvisibles(const Segment& segment) {
    static const QRegularExpression invisible(R"((?!(?<=[\p{Lo}\p{M}])[\x{200C}\x{200D}])\p{Cf})");
    std::vector<Replacement> drops;
    for (const QRegularExpressionMatch& match : invisible.globalMatch(blanked(segment.source, segment.codes)))
        drops.push_back({spanOf(match), {}});
    return {segment.source, std::move(drops)};
}

/// Words with a character that the model lacks, or that its tokenizer would silently turn into another.
void hideUnknowns(const Model& model, const QString& prose, std::vector<Hidden>& hidden) {
    static const QRegularExpression folded(R"([\p{No}\p{Nl}µªº℃℉№\x{1D400}-\x{1D7FF}]++)");
    static const QRegularExpression meaningful(R"([\p{L}\p{N}\p{Sm}\p{Sc}§])");
    static const QRegularExpression clitic(R"((?<=\p{L})['’]\p{Ll}$)");
    for (const QRegularExpressionMatch& match : folded.globalMatch(prose))
        hidden.push_back({spanOf(match)});
    const SplitText split = model.splitSource(prose);
    for (const Piece& piece : split.pieces) {
        if (!piece.unknown || piece.span.length() == 0)
            continue;
        Span span = hasLetterOrDigit(piece.span.of(prose)) ? split.words[piece.word].span : piece.span;
        span.end -= static_cast<int>(clitic.match(span.of(prose)).capturedLength());
        hidden.push_back(
            {span, piece.span.of(prose).contains(meaningful) ? CodeKind::Placeholder : CodeKind::Standalone});
    }
}

/// Each quantity with the text that says the same in the target language. A unit in words is left to the model, which
/// can inflect it, unless everything is to be taken out.
std::vector<Hidden> quantitiesOf(const QString& prose, const ModelInfo& model, Masking masking) {
    std::vector<Hidden> found;
    for (Quantity quantity : findQuantities(prose, model.from)) {
        if (quantity.doubtful || quantity.kind == Quantity::Kind::Unit)
            continue;
        if (quantity.unitInWords && masking == Masking::Values)
            quantity = quantity.withoutUnit();
        found.push_back({quantity.span, CodeKind::Placeholder, writeQuantity(quantity, prose, model.to)});
    }
    return found;
}

/// Makes one noun of nouns that touch or have only space between them, with the letters that they are written onto.
/// A stand-in that touched a letter would be read as part of a word.
std::vector<Hidden> joinedNouns(std::vector<Hidden> hidden, const Masked& masked) {
    std::ranges::stable_sort(hidden, {}, [](const Hidden& one) { return one.span.start; });
    std::vector<Hidden> joined;
    for (Hidden& one : hidden) {
        const bool noun = one.kind == CodeKind::Placeholder;
        while (noun && one.span.start > 0 && isWordPart(masked.prose[one.span.start - 1]))
            --one.span.start;
        while (noun && one.span.end < masked.prose.size() && isWordPart(masked.prose[one.span.end]))
            ++one.span.end;
        Hidden* last = joined.empty() ? nullptr : &joined.back();
        const bool adjoins = last != nullptr && noun && last->kind == one.kind && (last->text + one.text).isEmpty() &&
                             trimmed(masked.source, {last->span.end, one.span.start}).length() <= 0;
        if (adjoins || (last != nullptr && one.span.start < last->span.end))
            *last = {{last->span.start, std::max(last->span.end, one.span.end)}, last->kind};
        else
            joined.push_back(one);
    }
    return joined;
}

/// A letter and one digit, which models copy more faithfully than names, brackets or symbols. A variable that holds a
/// count gets a number, so that the words around it are those for one.
QString standInFor(int index, const QString& hidden, const QString& source) {
    static const QRegularExpression count(
        R"(^(#|%(\d+\$)?l*[diu]|\{+\s*(n|num|count|\w+Count|\w+,\s*number[^{}]*)\s*\}+)$)");
    if (QString number = QString::number(47 + 6 * index); hidden.contains(count) && !source.contains(number))
        return number;
    QString letters = "XYZQWVKJ";
    for (const QChar letter : QString(letters))
        if (letters.size() > 1 && source.contains(letter) &&
            source.contains(QRegularExpression(letter + QString(" ?[0-9]"))))
            letters.remove(letter);
    return letters[index / 9 % letters.size()] + QString::number(index % 9 + 1);
}

/// Takes a span out, so that one space or none is left between its neighbours.
Replacement lifting(const QString& source, const Hidden& hidden, int earliest) {
    const Span span = hidden.span;
    const QChar before = span.start > 0 ? source[span.start - 1] : ' ';
    const QChar after = span.end < source.size() ? source[span.end] : ' ';
    if (before.isSpace() && span.start > earliest && (after.isSpace() || QStringView(u".,;:!?").contains(after)))
        return {{span.start - 1, span.end}, {}};
    const bool paired = hidden.kind == CodeKind::Opening || hidden.kind == CodeKind::Closing;
    return {span, !paired && before.isLetterOrNumber() && after.isLetterOrNumber() ? " " : ""};
}

} // namespace

Masked mask(const Translator& translator, const Task& task) {
    const Model& model = translator.model();
    const Masking masking = task.request.masking;
    const bool bare = masking == Masking::None;
    Masked masked{!bare && translator.uses("invisibles") ? withoutInvisibles(task.segment)
                                                         : Rewrite(task.segment.source, {})};
    masked.source = masked.prose = masked.visible.text();
    masked.core = spanOf(masked.source);
    masked.rewrite = Rewrite(masked.source, {});
    if (bare)
        return masked;

    std::vector<Hidden> hidden;
    for (const InlineCode& code : task.segment.codes) {
        hidden.push_back({masked.visible.forward(code.span), code.kind});
        std::fill_n(masked.prose.begin() + hidden.back().span.start, code.span.length(), ' ');
    }
    std::ranges::replace_if(
        masked.prose, [](QChar c) { return c.isSpace() || c.category() == QChar::Other_Control; }, ' ');
    if (translator.uses("capitals"))
        masked.capitals = findCapitals(model, masked.prose);
    QString readable = inSentenceCase(model, masked.prose, masked.capitals);
    if (translator.uses("unknown-words"))
        hideUnknowns(model, readable, hidden);
    static const QRegularExpression latin(R"((?<![A-Za-z])[a-z]++)");
    if (translator.quirks().ownScriptOnly && std::ranges::any_of(readable, isUnspaced))
        for (const QRegularExpressionMatch& match : latin.globalMatch(readable))
            hidden.push_back({spanOf(match)});
    if (masking == Masking::Values || masking == Masking::Numbers || masking == Masking::Lifted)
        std::ranges::move(quantitiesOf(readable, model.info(), masking), std::back_inserter(hidden));

    masked.core = trimmed(masked.source, masked.core);
    while (masked.core.length() > 0 && QStringView(u",;，；、").contains(readable[masked.core.end - 1]))
        --masked.core.end;
    std::vector<Replacement> replacements{{{0, masked.core.start}, task.request.leadIn}};
    int standIns = 0;
    for (Hidden& one : joinedNouns(std::move(hidden), masked)) {
        masked.core.end = std::max(masked.core.end, one.span.end);
        if (masking == Masking::Values && !one.text.isEmpty()) {
            replacements.push_back({one.span, one.text});
            continue;
        }
        if (one.kind == CodeKind::Placeholder && masking != Masking::Lifted)
            one.standIn = standInFor(standIns++, one.span.of(masked.source), masked.source);
        replacements.push_back(one.standIn.isEmpty() ? lifting(masked.source, one, replacements.back().span.end)
                                                     : Replacement{one.span, one.standIn});
        std::fill_n(readable.begin() + one.span.start, one.span.length(), ' ');
        one.text = one.text.isEmpty() ? one.span.of(masked.source) : one.text;
        masked.hidden.push_back(std::move(one));
    }
    // A lone letter is a label or a variable, except in scripts where one character is a word.
    static const QRegularExpression word(R"(\p{Lo}|\p{L}['’]?\p{L})");
    masked.wordless = !readable.contains(word);
    const QChar last = masked.wordless ? QChar() : readable.left(masked.core.end).trimmed().back();
    const QString stop = !translator.quirks().needsStop || !last.isLetter() ? "" : isUnspaced(last) ? "。" : ".";
    replacements.push_back({{masked.core.end, static_cast<int>(readable.size())}, stop});
    masked.rewrite = Rewrite(readable, std::move(replacements));
    return masked;
}

std::vector<Span> findStandIn(const QString& output, const QString& standIn) {
    std::vector<Span> places;
    for (int start = 0; !standIn.isEmpty() && (start = static_cast<int>(output.indexOf(standIn, start))) >= 0; ++start)
        if (const int end = start + static_cast<int>(standIn.size());
            (end == output.size() || !output[end].isDigit()) &&
            (start == 0 || !(output[start - 1].isUpper() || output[start - 1].isDigit())))
            places.push_back({start, end});
    return places;
}

} // namespace beamscope
