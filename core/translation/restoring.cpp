#include "core/translation/restoring.h"

#include "core/analysis/checks.h"
#include "core/text/language.h"
#include "core/text/matching.h"
#include "core/text/quantities.h"
#include "core/text/sentences.h"
#include "core/text/word_lists.h"
#include "core/text/words.h"
#include "core/translation/code_placement.h"
#include "core/translation/spelling.h"

#include <algorithm>

namespace beamscope {
namespace {

/// Where the translation of a lead-in ends: after a dash or the like, which may simply be gone, or a label's colon.
int endOfLeadIn(const QString& leadIn, const QString& output) {
    static const QRegularExpression mark(R"(^\p{Pd}?\s*)");
    static const QRegularExpression label(R"(^\p{L}+( \w+)?\s?:\s*)");
    const QRegularExpressionMatch match = (leadIn.contains(':') ? label : mark).match(output);
    return match.hasMatch() ? static_cast<int>(match.capturedLength()) : -1;
}

std::vector<Replacement> unknownLetters(const Engine& engine, const SplitText& output) {
    std::vector<Replacement> letters;
    for (int i = 0; i < output.pieces.size(); ++i)
        if (output.pieces[i].id == engine.model->unknownTarget())
            letters.push_back({output.pieces[i].span, spellUnknown(engine, output, i)});
    return letters;
}

/// Puts the source's quantities in place of those that differ from them.
std::vector<Replacement> corrections(const QString& source, const QString& output, const ModelInfo& model) {
    std::vector<Replacement> edits;
    for (const QuantityMismatch& wrong :
         compareQuantities(findQuantities(source, model.from), findQuantities(output, model.to)))
        if (wrong.target && wrong.certain)
            edits.push_back(
                {wrong.target->span, wrong.source ? writeQuantity(*wrong.source, source, model.to) : QString()});
    return edits;
}

void applyEdits(Output& output, Token unknown, std::vector<Replacement> edits) {
    std::erase_if(edits, [&](const Replacement& edit) { return edit.span.start < output.begin; });
    if (edits.empty())
        return;
    const Rewrite rewrite(output.text(), edits);
    std::vector<Piece> pieces = output.split.pieces;
    for (int end = 0; Piece & piece : pieces) {
        // A letter is its unknown token's, and a rewritten number is its first piece's.
        const auto letter = std::ranges::find(edits, piece.span, &Replacement::span);
        const int inserted =
            letter == edits.end() || piece.span.length() > 0 ? 0 : static_cast<int>(letter->text.size());
        const Span moved = rewrite.forward(piece.span);
        piece.span = {std::max(moved.start - inserted, end),
                      std::max(moved.end - (piece.id == unknown ? 0 : inserted), end)};
        end = piece.span.end;
    }
    output.split = SplitText::from(rewrite.text(), std::move(pieces));
}

/// Replaces one use of something hidden, in what a person typed, by its stand-in. Returns false if none is left.
bool maskOnce(QString& typed, const Masked::Hidden& hidden) {
    const qsizetype at = typed.indexOf(hidden.text);
    if (at >= 0)
        typed.replace(at, hidden.text.size(), hidden.standIn);
    return at >= 0;
}

/// Gives a stretch of the translation the case of its source, except where `edits` replace it already.
void restoreCase(const Translator& translator, const Task& task, const Masked& masked, const Review& review, Span range,
                 std::vector<Replacement>& edits) {
    const std::vector<Replacement> earlier = edits;
    const bool continues = !task.first && !masked.prose.trimmed().front().isUpper();
    for (const TargetWord& word : review.targetWords) {
        const QString text = word.span.of(review.target);
        const auto replacesIt = [&](const Replacement& edit) { return edit.span.overlaps(word.span); };
        const auto holdsSource = [&](Span capitals) {
            return capitals == spanOf(masked.source) || capitals.overlaps(masked.rewrite.backward(word.source));
        };
        if (!range.contains(word.span.start) || word.span.end > range.end || std::ranges::any_of(earlier, replacesIt))
            continue;
        if (std::ranges::any_of(masked.capitals, holdsSource))
            edits.push_back({word.span, text.toUpper()});
        else if (continues && word.span.start == range.start &&
                 WordLists::of(translator.model().info().to).openers.contains(text))
            edits.push_back({word.span, text.toLower()});
    }
}

/// What follows the translated core: the source's own ending, in the target language's punctuation.
QString endingOf(const Translator& translator, const Task& task, const Masked& masked) {
    QString ending = masked.source.mid(masked.core.end);
    if (!writesSpaces(translator.model().info().to))
        return ending;
    if (!task.last && ending == " " && isUnspaced(masked.source.trimmed().back())) // a space stood for the comma
        return ", ";
    ending = ending.replace(u'、', ',').normalized(QString::NormalizationForm_KC);
    return task.last || ending.endsWith(' ') ? ending : ending + ' ';
}

/// The edits that turn the model's output into the reader's text, whose translation proper is `range` of the output.
std::vector<Replacement> restorations(const Translator& translator, const Task& task, const Masked& masked,
                                      const Review& review, Span range) {
    const QString& output = review.target;
    std::vector<Replacement> edits;
    std::vector<Masked::Hidden> lifted;
    for (QString typed = task.typed; const Masked::Hidden& hidden : masked.hidden) {
        const std::vector<Span> places = findStandIn(output, hidden.standIn);
        if (const bool isTyped = maskOnce(typed, hidden); places.empty() && !isTyped)
            lifted.push_back(hidden);
        for (const Span place : places) {
            // Models set a comma or a full stop apart from a word that they do not know.
            const bool apart = QStringList{" ,", " ."}.contains(output.mid(place.end, 2));
            if (place.start >= range.start)
                edits.push_back(
                    {{place.start, place.end + (apart ? 1 : 0)}, place == places.front() ? hidden.text : QString()});
        }
    }
    // The tokenizer spells an ellipsis out.
    if (const auto dots = static_cast<int>(output.indexOf("...", range.start));
        dots >= 0 && masked.source.contains(u'…'))
        edits.push_back({{dots, dots + 3}, "…"});
    restoreCase(translator, task, masked, review, range, edits);
    edits.push_back({{0, range.start}, task.typed.isEmpty() ? masked.source.left(masked.core.start) : task.typed});
    for (Replacement insertion : placeCodes(masked, lifted, review, range)) {
        for (const Replacement& edit : edits)
            if (edit.span.overlaps(insertion.span))
                insertion.span = {edit.span.end, edit.span.end};
        edits.push_back(std::move(insertion));
    }
    edits.push_back({{range.end, static_cast<int>(output.size())}, endingOf(translator, task, masked)});
    return edits;
}

} // namespace

QString typedForModel(const Masked& masked, QString typed) {
    for (const Masked::Hidden& hidden : masked.hidden)
        maskOnce(typed, hidden);
    return typed.simplified() + (typed.endsWith(' ') && !typed.trimmed().isEmpty() ? " " : "");
}

Output outputOf(const Translator& translator, const Task& task, const Masked& masked, std::span<const Token> tokens) {
    const Model& model = translator.model();
    Output output{model.join(tokens)};
    if (task.request.masking == Masking::None)
        return output;
    if (const QString typed = typedForModel(masked, task.typed); !typed.isEmpty()) {
        const qsizetype length = model.text(model.splitTarget(typed.trimmed()).tokens()).size();
        output.begin = static_cast<int>(std::min(output.text().size(), length + (typed.endsWith(' ') ? 1 : 0)));
    } else if (!task.request.leadIn.isEmpty()) {
        output.begin = endOfLeadIn(task.request.leadIn, output.text());
    }
    applyEdits(output, model.unknownTarget(), unknownLetters(translator.engine, output.split));
    if (translator.uses("number-format"))
        applyEdits(output, model.unknownTarget(),
                   localiseNumbers(masked.prose, model.info().from, output.text(), model.info().to));
    if (task.request.masking == Masking::Corrected)
        applyEdits(output, model.unknownTarget(), corrections(masked.text(), output.text(), model.info()));
    return output;
}

Review checkOutput(const Translator& translator, const Task& task, const Masked& masked, const Output& output) {
    const int leadInEnd = task.typed.isEmpty() ? std::max(0, output.begin) : 0;
    std::vector<Replacement> edits{{{0, leadInEnd}, {}}};
    std::vector<Finding> lost;
    QString source = masked.prose;
    for (const Masked::Hidden& hidden : masked.hidden) {
        const std::vector<Span> places = findStandIn(output.text(), hidden.standIn);
        if (!hidden.standIn.isEmpty() && places.size() != 1)
            lost.push_back({FindingKind::Code, true, hidden.span, {"lost-code", {hidden.text}}, 1});
        // What comes through whole needs no other check, so both sides have a name in its place.
        source.replace(hidden.span.start, hidden.span.length(),
                       QString(hidden.standIn.left(1)).leftJustified(hidden.span.length()));
        for (const Span place : places)
            if (place.start >= leadInEnd)
                edits.push_back({place, hidden.standIn.left(1)});
    }
    const Rewrite prose(output.text(), std::move(edits));
    const ModelInfo& model = translator.model().info();
    Review review = checkText(source, prose.text(), {model.from, model.to}, Author::Model);
    for (Finding& finding : review.findings)
        finding.span = finding.inSource ? finding.span : prose.backward(finding.span);
    for (const Piece& piece : output.split.pieces)
        if (piece.id == translator.model().unknownTarget() && piece.span.length() == 0 &&
            piece.span.start >= output.begin)
            lost.push_back({FindingKind::Code, false, output.split.words[piece.word].span, {"unwritable"}, 0.9});
    if (output.begin < 0)
        lost.push_back({FindingKind::Code, false, spanOf(output.text()), {"lost-code", {task.request.leadIn}}, 1});
    for (Finding& finding : lost)
        review.add(std::move(finding));
    return review;
}

Translation restore(const Translator& translator, const Task& task, const Masked& masked, const Output& output,
                    const Review& review) {
    Span range{std::max(0, output.begin), static_cast<int>(output.text().size())};
    // Models end everything with a full stop, even a heading or half a sentence.
    const QString& text = output.text();
    const bool stopped = text.endsWith('.') ? !text.endsWith("..")
                                            : masked.core.end < trimmed(masked.source, spanOf(masked.source)).end &&
                                                  isStop(text.right(1).leftJustified(1).front());
    const bool invented = range.length() > 0 && stopped && !endsWithStop(masked.prose);
    if (invented && translator.uses("final-stop") && (task.request.masking != Masking::None || !task.last))
        --range.end;
    const Rewrite restored(output.text(), restorations(translator, task, masked, review, range));
    const auto inSource = [&](Span span) { return masked.visible.backward(masked.rewrite.backward(span)); };
    const int leadInEnd = static_cast<int>(task.request.leadIn.size());

    Translation result{review};
    Review& whole = result.review;
    whole.source = task.segment.source;
    whole.target = restored.text();
    std::erase_if(whole.sourceWords, [&](const SourceWord& word) {
        return word.span.start < leadInEnd || inSource(word.span).length() == 0;
    });
    std::erase_if(whole.targetWords,
                  [&](const TargetWord& word) { return word.span.end <= range.start || word.span.start >= range.end; });
    std::erase_if(whole.findings, [&](const Finding& f) {
        return f.span.length() > 0 && f.span.end <= (f.inSource ? leadInEnd : range.start);
    });
    whole.mapSpans(inSource, [&restored](Span span) { return restored.forward(span); });
    result.passages.push_back({spanOf(whole.source), spanOf(whole.target), task.request, masked.text(), output.text()});
    return result;
}

} // namespace beamscope
