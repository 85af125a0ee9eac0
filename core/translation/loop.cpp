#include "core/translation/loop.h"

#include "core/terms/glossary.h"
#include "core/text/inline_codes.h"
#include "core/text/language_detection.h"
#include "core/translation/cutting.h"
#include "core/translation/formulas.h"
#include "core/translation/names.h"

#include <algorithm>

namespace beamscope {
namespace {

/// A finding of less weight is reported, but is too often wrong or harmless to search again for.
constexpr double kWorthRetrying = 0.35;
constexpr double kDoubtful = 0.3;

double costOf(const Translation& translation) {
    return translation.review.cost() + translation.review.doubt;
}

/// What a strategy has to mend in a translation: the weightiest finding that it treats, or plain doubt.
std::optional<Finding> findingFor(const Strategy& strategy, const Review& review) {
    for (const Finding& finding : review.findings)
        if (finding.weight() >= kWorthRetrying && std::ranges::count(strategy.treats, finding.kind) > 0)
            return finding;
    return strategy.treatsDoubt && review.doubt >= kDoubtful ? std::optional(Finding()) : std::nullopt;
}

/// Text that says nothing, or that is mostly a loop, is worse than the source.
bool isHopeless(const Review& review) {
    return review.target.trimmed().isEmpty() || std::ranges::any_of(review.findings, [&](const Finding& finding) {
               return finding.kind == FindingKind::Loop && 2 * finding.span.length() > review.target.size();
           });
}

/// Tries each strategy on all the answers that it may mend, and keeps whatever costs clearly less.
void improve(const Translator& translator, std::span<Answer> answers, const Progress& progress) {
    for (const Strategy& strategy : strategies()) {
        if ((strategy.use & Strategy::Translating) == 0 || !translator.uses(strategy.name))
            continue;
        std::vector<Plan> plans;
        std::vector<Answer*> owners;
        for (Answer& answer : answers) {
            if (const auto finding = findingFor(strategy, answer.translation.review);
                finding && answer.attempt.trace.done)
                std::ranges::move(strategy.plans(translator, answer, *finding), std::back_inserter(plans));
            owners.resize(plans.size(), &answer);
        }
        for (auto owner = owners.begin();
             Answer & other : carryOut(translator, std::move(plans), ReviewDepth::Quick, progress))
            if (Answer& best = **owner++; costOf(other.translation) < costOf(best.translation) - kClearGain)
                best = std::move(other);
    }
}

/// One translation for each task.
std::vector<Translation> translateTasks(const Translator& translator, const std::vector<Task>& tasks, ReviewDepth depth,
                                        const Progress& progress) {
    std::vector<Attempt> attempts;
    attempts.reserve(tasks.size());
    for (const Task& task : tasks)
        attempts.push_back({task});
    std::vector<Translation> translations(tasks.size());
    std::vector<Answer> open;
    std::vector<std::size_t> places;
    const auto receive = [&](std::size_t index, Answer answer) {
        translations[index] = answer.translation;
        if (tasks[index].request.masking != Masking::None && costOf(answer.translation) >= kDoubtful) {
            open.push_back(std::move(answer));
            places.push_back(index);
        }
    };
    generate(translator, std::move(attempts), depth, receive, progress);
    improve(translator, open, progress);

    for (std::size_t i = 0; i < open.size(); ++i) {
        Translation& first = translations[places[i]];
        Translation& best = open[i].translation;
        if (isHopeless(best.review))
            best = untranslated(tasks[places[i]]);
        else if (best.text() != first.text())
            markMend(best, first);
        first = std::move(best);
    }
    return translations;
}

/// One translation for each list of tasks, whose sources are one text.
std::vector<Translation> translateJoined(const Translator& translator, const std::vector<std::vector<Task>>& lists,
                                         ReviewDepth depth, const Progress& progress) {
    std::vector<Task> tasks;
    for (const std::vector<Task>& list : lists)
        tasks.insert(tasks.end(), list.begin(), list.end());
    const std::vector<Translation> parts = translateTasks(translator, tasks, depth, progress);
    std::vector<Translation> joined(lists.size());
    for (std::size_t i = 0, next = 0; i < lists.size(); ++i)
        for (const std::size_t end = next + lists[i].size(); next < end; ++next)
            joined[i].append(parts[next]);
    return joined;
}

/// The translation of a segment that needs no model: a name, a letter's formula, or text that is not in the source
/// language.
std::optional<Translation> withoutModel(const Translator& translator, const Task& task) {
    const ModelInfo& model = translator.model().info();
    const QString prose = blanked(task.segment.source, task.segment.codes).simplified();
    const bool hasTerm = translator.glossary && !translator.glossary->termsToTranslate(prose).empty();
    if (translator.uses("names") && !hasTerm && isName(translator.model(), prose))
        return unchanged(task);
    if (const auto formula = formulaFor(task.segment.source, model.from, model.to); formula && !hasTerm)
        return Translation{{task.segment.source, *formula}, {}, {{spanOf(*formula), {"formula"}}}};
    if (!translator.uses("other-languages") || model.from.isEmpty())
        return std::nullopt;
    if (isInLanguage(prose, model.to, model.from))
        return unchanged(task);
    // A few words in the source's own script are too little to be sure enough to leave them.
    const bool telling =
        prose.count(' ') >= 5 || std::ranges::none_of(prose, [](QChar c) { return c.script() == QChar::Script_Latin; });
    return telling && otherLanguage(prose, model.from) ? std::optional(untranslated(task)) : std::nullopt;
}

} // namespace

std::vector<Answer> carryOut(const Translator& translator, std::vector<Plan> plans, ReviewDepth depth,
                             const Progress& progress) {
    std::vector<Answer> answers(plans.size());
    std::vector<Attempt> attempts;
    std::vector<Answer*> ofAttempts;
    std::vector<std::vector<Task>> splits;
    std::vector<Answer*> ofSplits;
    for (std::size_t i = 0; i < plans.size(); ++i) {
        if (plans[i].parts.empty())
            attempts.push_back(std::move(plans[i].attempt));
        else
            splits.push_back(cut(plans[i].attempt.task, plans[i].parts));
        (plans[i].parts.empty() ? ofAttempts : ofSplits).push_back(&answers[i]);
    }
    generate(
        translator, std::move(attempts), depth,
        [&](std::size_t i, Answer answer) { *ofAttempts[i] = std::move(answer); }, progress);
    if (!splits.empty())
        for (auto answer = ofSplits.begin();
             Translation & joined : translateJoined(translator, splits, depth, progress))
            (*answer++)->translation = std::move(joined);
    return answers;
}

std::vector<Translation> translateTogether(const Translator& translator, std::span<const Segment> segments,
                                           const Progress& progress) {
    std::vector<std::optional<Translation>> known;
    std::vector<std::vector<Task>> lists;
    for (const Segment& segment : segments) {
        progress.check();
        const Task task{segment, {translator.options, {.context = translator.context}}};
        lists.push_back(known.emplace_back(withoutModel(translator, task)) ? std::vector<Task>()
                                                                           : reliableParts(translator, task));
    }
    std::vector<Translation> translations = translateJoined(translator, lists, ReviewDepth::Quick, progress);
    for (std::size_t i = 0; i < segments.size(); ++i)
        translations[i] = known[i].value_or(std::move(translations[i]));
    return translations;
}

} // namespace beamscope
