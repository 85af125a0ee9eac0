#include "core/translation/generation.h"

#include "core/analysis/difference.h"
#include "core/terms/glossary.h"
#include "core/text/words.h"
#include "core/translation/batch.h"
#include "core/translation/hypothesis_json.h"
#include "core/translation/restoring.h"

namespace beamscope {
namespace {

constexpr std::size_t kReviewedAtOnce = 16; ///< each holds its encoder's output until then
/// A source with so many letters and none that the model can read is text in another script, not a name or a sign.
constexpr int kLettersOfAText = 12;

/// A hypothesis that the checks of the text have seen.
struct Draft {
    Hypothesis hypothesis;
    Output output;
    Review checked;
};

/// An attempt that waits for the checks that need a model.
struct Pending {
    std::size_t index = 0;
    Attempt attempt;
    Masked masked;
    Draft draft;
    std::optional<Translation> passedOver; ///< the winner of the search, if it was not taken
};

/// Whether a hypothesis leaves out words that the first one translates. The checks of the text cannot see that.
bool dropsWords(const Hypothesis& other, const Hypothesis& first) {
    constexpr double aWord = 1;
    double lost = 0;
    for (std::size_t unit = 0; unit < first.coverage().size(); ++unit)
        lost += first.foci.back()->weightOf(unit) *
                (std::min(first.coverage()[unit], 0.5) - std::min(other.coverage()[unit], 0.5)) / 0.5;
    return lost > aWord;
}

/// Takes the hypothesis that was asked for, or the first in which the checks of the text find clearly least.
void takeHypothesis(const Translator& translator, Pending& pending) {
    Attempt& attempt = pending.attempt;
    const Trace& trace = attempt.trace;
    const std::vector<int> ranking = trace.ranking(trace.lastStep());
    const auto draftAt = [&](int rank) {
        Draft draft{trace.hypothesis(trace.lastStep(), ranking[rank])};
        draft.output = outputOf(translator, attempt.task, pending.masked, draft.hypothesis.tokens);
        if (attempt.task.request.masking != Masking::None)
            draft.checked = checkOutput(translator, attempt.task, pending.masked, draft.output);
        return draft;
    };
    const bool free = attempt.rank < 0 && translator.uses("next-hypothesis");
    attempt.rank = std::max(0, attempt.rank);
    pending.draft = draftAt(attempt.rank);
    for (int rank = 1; free && rank < ranking.size() && pending.draft.checked.cost() > kClearGain; ++rank) {
        Draft other = draftAt(rank);
        if (!other.hypothesis.finished || dropsWords(other.hypothesis, pending.draft.hypothesis) ||
            other.checked.cost() > pending.draft.checked.cost() - kClearGain)
            continue;
        if (const Draft& first = pending.draft; attempt.rank == 0) {
            pending.passedOver = restore(translator, attempt.task, pending.masked, first.output,
                                         {pending.masked.text(), first.output.text()});
            pending.passedOver->review.findings = first.checked.findings;
        }
        pending.draft = std::move(other);
        attempt.rank = rank;
    }
}

/// 0 to 1: how much of its source a translation ignores. A model that recites its training data is sure of every word,
/// so nothing but coverage shows it.
double uncoveredShare(const Review& review) {
    constexpr double covered = 0.3; // a word that was translated has about a half or more
    constexpr double ignored = 0.1;
    constexpr int heaviestWord = 6; // in letters; short words are often left out for good reason
    double all = 0;
    double uncovered = 0;
    for (const SourceWord& word : review.sourceWords) {
        const int weight =
            hasLetterOrDigit(word.span.of(review.source)) ? std::min(heaviestWord, word.span.length()) : 0;
        all += weight;
        uncovered += weight * std::clamp((covered - word.coverage) / (covered - ignored), 0.0, 1.0);
    }
    return all > 0 ? uncovered / all : 0;
}

Answer answerOf(const Translator& translator, Pending pending, Review review) {
    const Task& task = pending.attempt.task;
    // The model may have read other quantities and codes than the user wrote, so these are judged on the user's.
    const auto isLiteral = [&](const Finding& finding) {
        return task.request.masking != Masking::None &&
               (finding.kind == FindingKind::Number || finding.kind == FindingKind::Code);
    };
    std::erase_if(review.findings, isLiteral);
    for (Finding& finding : pending.draft.checked.findings) {
        finding.span = finding.inSource ? pending.masked.rewrite.forward(finding.span) : finding.span;
        if (isLiteral(finding))
            review.add(std::move(finding));
    }
    Translation translation = restore(translator, task, pending.masked, pending.draft.output, review);
    if (Review& whole = translation.review;
        translator.uses("uncovered") && task.typed.isEmpty() && task.request.masking != Masking::None) {
        const double share = uncoveredShare(whole);
        whole.doubt = std::max(whole.doubt, share);
        if (share >= kReportedRisk && whole.findings.empty() && !translator.checker().reads())
            whole.add({FindingKind::Omission, true, spanOf(whole.source), {"unread"}, share});
    }
    if (pending.passedOver)
        markMend(translation, *pending.passedOver);
    if (translator.detailed)
        translation.passages.front().hypotheses = hypothesesJson(pending.attempt.trace, translator.model());
    return {std::move(pending.attempt), std::move(translation)};
}

} // namespace

void generate(const Translator& translator, std::vector<Attempt> attempts, ReviewDepth depth,
              const std::function<void(std::size_t, Answer)>& finish, const Progress& progress) {
    const Model& model = translator.model();
    std::vector<Pending> searched;
    const auto reviewSearched = [&] {
        std::vector<Translated> translated;
        translated.reserve(searched.size());
        for (const Pending& pending : searched)
            translated.push_back({&pending.attempt.sentence, &pending.draft.hypothesis, &pending.draft.output.split});
        std::vector<Review> reviews = review(translator.checker(), translated, depth, progress);
        for (auto next = reviews.begin(); Pending & pending : std::exchange(searched, {}))
            finish(pending.index, answerOf(translator, pending, std::move(*next++)));
    };
    const auto take = [&](Pending pending) {
        takeHypothesis(translator, searched.emplace_back(std::move(pending)));
        if (searched.size() == kReviewedAtOnce)
            reviewSearched();
    };

    std::vector<Pending> waiting;
    for (std::size_t i = 0; i < attempts.size(); ++i) {
        progress.check();
        Masked masked = mask(translator, attempts[i].task);
        if (masked.wordless) {
            const bool foreign =
                std::ranges::count_if(masked.prose, [](QChar c) { return c.isLetter(); }) >= kLettersOfAText;
            finish(i, {attempts[i], foreign ? untranslated(attempts[i].task) : unchanged(attempts[i].task)});
        } else if (attempts[i].trace.done) {
            take({i, std::move(attempts[i]), std::move(masked)});
        } else {
            waiting.push_back({i, std::move(attempts[i]), std::move(masked)});
        }
    }
    const Glossary* glossary = translator.checker().glossary;
    const auto start = [&](std::size_t i) {
        Attempt& attempt = waiting[i].attempt;
        Request& request = attempt.task.request;
        if (glossary != nullptr)
            request.steering.terms = glossary->termsToTranslate(waiting[i].masked.text());
        const Sentence sentence = attempt.sentence.tree ? attempt.sentence
                                                        : model.prepare(waiting[i].masked.text(), translator.attention,
                                                                        request.steering.context);
        if (!attempt.sentence.tree)
            sentence.tree->setBudget(0);
        BatchItem item{sentence, {{sentence.tree, request.options, constraintsFor(model, sentence, request.steering)}}};
        // Terms take their share of the beam, which harms a sentence that uses them anyway. So it is also searched
        // freely.
        if (Steering free = request.steering; !std::exchange(free.terms, {}).empty())
            item.searches.emplace_back(sentence.tree, request.options, constraintsFor(model, sentence, free));
        return item;
    };
    const auto end = [&](std::size_t i, BatchItem item) {
        Attempt& attempt = waiting[i].attempt;
        attempt.sentence = std::move(item.sentence);
        attempt.trace = item.searches.back().trace();
        if (item.searches.size() > 1 &&
            !glossary->missedIn(waiting[i].masked.text(), model.text(attempt.trace.winner().tokens)).empty())
            attempt.trace = item.searches.front().trace();
        else
            attempt.task.request.steering.terms.clear();
        take(std::move(waiting[i]));
    };
    decodeBatched(waiting.size(), translator.batch, start, end, progress);
    reviewSearched();
}

Translation unchanged(const Task& task) {
    return {{task.segment.source, task.segment.source}};
}

Translation untranslated(const Task& task) {
    Translation translation = unchanged(task);
    translation.review.add({FindingKind::Copy, false, spanOf(task.segment.source), {"untranslatable"}, 1});
    return translation;
}

void markMend(Translation& translation, const Translation& first) {
    const auto inWords = [](const QString& text) {
        SplitText split{text};
        for (const Span word : findWords(text))
            split.words.push_back({word});
        return split;
    };
    const std::vector<WordChange> changes = diffWords(inWords(first.text()), inWords(translation.text()));
    if (changes.empty())
        return;
    const Span changed{changes.front().b.start, changes.back().b.end};
    const QString kind =
        nameOf(first.review.findings.empty() ? FindingKind::Meaning : first.review.findings.front().kind);
    translation.mends = {
        {changed.length() > 0 ? changed : spanOf(translation.text()), {"replaced", {kind, first.text()}}}};
}

} // namespace beamscope
