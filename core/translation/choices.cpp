#include "core/translation/choices.h"

#include "core/analysis/forcing.h"
#include "core/search/decoding.h"
#include "core/text/inline_codes.h"
#include "core/text/words.h"
#include "core/translation/cutting.h"
#include "core/translation/loop.h"
#include "core/translation/pivot.h"
#include "core/translation/restoring.h"

#include <algorithm>
#include <cmath>

namespace beamscope {
namespace {

/// Someone is waiting for these searches.
constexpr int kChoiceBeam = 4;
constexpr int kCompletionBeam = 3;
/// How many of a half-typed word's pieces are taken back, and how many of the model's likeliest are looked through.
constexpr std::size_t kPiecesTakenBack = 3;
constexpr int kPiecesLookedThrough = 1000;

/// The likeliest tokens whose text begins with `typed`. The start of a word is often split otherwise than the whole.
std::vector<Token> likeliestSpelling(const Model& model, const std::shared_ptr<PrefixTree>& tree, const QString& typed,
                                     const Progress& progress) {
    std::vector<Token> tokens = model.splitTarget(typed.trimmed()).tokens();
    std::vector<Forced> spellings;
    QString rest = typed.endsWith(' ') ? " " : "";
    if (rest.isEmpty())
        spellings.push_back({tree, tokens});
    for (std::size_t back = 0; !tokens.empty() && back <= kPiecesTakenBack; ++back) {
        const std::vector<Candidate> next =
            rest.isEmpty() ? std::vector<Candidate>() : alternatives(*tree, tokens, kPiecesLookedThrough);
        const auto fits = [&](const Candidate& one) { return model.pieceText(one.token).startsWith(rest); };
        if (const auto found = std::ranges::find_if(next, fits); found != next.end())
            spellings.emplace_back(Forced{tree, tokens}).target.push_back(found->token);
        if (rest.startsWith(' '))
            break;
        rest.prepend(model.pieceText(tokens.back()));
        tokens.pop_back();
        if (tokens.empty() && rest.startsWith(' ')) { // the first word has nothing before it
            const std::vector<Candidate> first = alternatives(*tree, tokens, kPiecesLookedThrough);
            if (const auto found = std::ranges::find_if(first, fits); found != first.end())
                spellings.push_back({tree, {found->token}});
        }
    }
    if (spellings.size() < 2)
        return spellings.empty() ? tokens : spellings.front().target;
    const std::vector<Hypothesis> scored = force(std::move(spellings), progress);
    return std::ranges::max(scored, {}, [](const Hypothesis& one) { return one.measures.logProb; }).tokens;
}

} // namespace

Completer::Completer(Translator translator, Segment segment)
    : translator_(std::move(translator)), segment_(std::move(segment)) {}

void Completer::prepare(const Progress& progress) {
    if (translator_.engine.onward) {
        firstLeg_ = translateTogether(translator_, {&segment_, 1}, progress).front();
        segment_ = onwardSegment(segment_, *firstLeg_);
        translator_ = translator_.onward();
    }
    const std::vector<Task> tasks =
        reliableParts(translator_, {segment_, {translator_.options, {.context = translator_.context}}});
    std::vector<Part> parts;
    std::vector<Attempt> attempts;
    for (const Task& task : tasks) {
        const Masked masked = mask(translator_, task);
        parts.push_back({{task, masked.wordless ? Sentence()
                                                : translator_.model().prepare(masked.text(), translator_.attention,
                                                                              translator_.context)}});
        attempts.push_back(parts.back().attempt);
    }
    if (parts.size() > 1)
        generate(
            translator_, attempts, ReviewDepth::Quick,
            [&](std::size_t i, Answer answer) { parts[i].machine = std::move(answer.translation); }, progress);
    parts_ = std::move(parts);
}

Attempt Completer::attemptAfter(const QString& typed, Translation& before, Translation& after,
                                const Progress& progress) {
    if (parts_.empty())
        prepare(progress);
    auto part = parts_.begin();
    for (; part + 1 != parts_.end() && typed.startsWith(before.text() + part->machine.text()); ++part)
        before.append(part->machine);
    Attempt attempt = part->attempt;
    attempt.task.typed = typed.mid(before.text().size());
    while (++part != parts_.end())
        after.append(part->machine);
    return attempt;
}

std::vector<Translation> Completer::continued(const Attempt& attempt, const std::vector<std::vector<Token>>& prefixes,
                                              int beam, const Progress& progress) const {
    std::vector<Attempt> attempts;
    for (const std::vector<Token>& prefix : prefixes) {
        Request& request = attempts.emplace_back(attempt).task.request;
        request.steering.prefix = prefix;
        request.options.beam = std::min(request.options.beam, beam);
    }
    std::vector<Translation> translations(attempts.size());
    generate(
        translator_, std::move(attempts), ReviewDepth::Quick,
        [&](std::size_t i, Answer answer) { translations[i] = std::move(answer.translation); }, progress);
    return translations;
}

QString Completer::complete(const QString& typed, const Progress& progress) {
    Translation whole;
    Translation after;
    const Attempt attempt = attemptAfter(typed, whole, after, progress);
    const QString forModel = typedForModel(mask(translator_, attempt.task), attempt.task.typed);
    if (!attempt.sentence.tree || forModel.size() >= kMaxOutputTokens / 2)
        return {};
    const std::vector<Token> prefix = likeliestSpelling(translator_.model(), attempt.sentence.tree, forModel, progress);
    whole.append(continued(attempt, {prefix}, kCompletionBeam, progress).front());
    return (whole.text() + after.text()).mid(typed.size());
}

std::vector<Choice> Completer::choices(const QString& typed, const QString& present, int count,
                                       const Progress& progress) {
    Translation before;
    Translation after;
    const Attempt attempt = attemptAfter(typed, before, after, progress);
    const QString forModel = typedForModel(mask(translator_, attempt.task), attempt.task.typed);
    if (!attempt.sentence.tree || forModel.size() >= kMaxOutputTokens / 2)
        return {};
    const Model& model = translator_.model();
    const std::vector<Token> prefix = model.splitTarget(forModel.trimmed()).tokens();
    std::vector<Alternative> words = nextWords(model, *attempt.sentence.tree, prefix, count + 3);
    std::erase_if(words, [&](const Alternative& word) {
        return !hasLetterOrDigit(word.text) || (forModel.endsWith(' ') && !word.text.startsWith(' '));
    });
    std::vector<std::vector<Token>> prefixes(words.size(), prefix);
    for (std::size_t i = 0; i < words.size(); ++i)
        prefixes[i].insert(prefixes[i].end(), words[i].tokens.begin(), words[i].tokens.end());

    std::vector<Choice> choices;
    const auto loses = [](const Finding& f) {
        return f.kind == FindingKind::Code || f.kind == FindingKind::Number || f.kind == FindingKind::Loop;
    };
    for (auto word = words.begin(); const Translation& own : continued(attempt, prefixes, kChoiceBeam, progress)) {
        Choice choice{.probability = std::exp((word++)->logProb), .translation = before};
        choice.translation.append(own);
        choice.translation.append(after);
        choice.translation.mends.clear();
        const std::vector<TargetWord>& written = choice.translation.review.targetWords;
        const auto first =
            std::ranges::find_if(written, [&](const TargetWord& one) { return one.span.start >= typed.size(); });
        choice.word = first == written.end() ? present : first->span.of(choice.translation.text());
        if (firstLeg_)
            choice.translation = chained(*firstLeg_, choice.translation);
        if (choices.size() < count && choice.word != present && std::ranges::none_of(own.review.findings, loses) &&
            std::ranges::count(choices, choice.word, &Choice::word) == 0)
            choices.push_back(std::move(choice));
    }
    return choices;
}

std::vector<Choice> findChoices(const Translator& translator, const Segment& segment, const QString& text, int position,
                                int count, const Progress& progress) {
    for (const Span word : findWords(text))
        if (word.contains(position))
            return Completer(translator, segment).choices(text.left(word.start), word.of(text), count, progress);
    return {};
}

Translation reviewTyped(const Translator& translator, const Segment& segment, const QString& text,
                        const Progress& progress) {
    std::vector<InlineCode> kept;
    std::vector<InlineCode> lost = segment.codes;
    for (const auto& [index, span] : locateCodes(segment, text)) {
        kept.push_back({span});
        lost[index].span = {};
    }
    Checker checker = translator.checker();
    if (translator.engine.onward) // no one model has read both texts
        checker = {nullptr, checker.reader, {translator.engine.from(), translator.engine.to()}};
    const TextPair pair{blanked(segment.source, segment.codes), blanked(text, kept)};
    Translation translation{review(checker, {&pair, 1}, ReviewDepth::Quick, progress).front()};
    translation.review.source = segment.source;
    translation.review.target = text;
    for (const InlineCode& code : lost)
        if (code.span.length() > 0)
            translation.review.add(
                {FindingKind::Code, true, code.span, {"lost-code", {code.span.of(segment.source)}}, 1});
    return translation;
}

} // namespace beamscope
