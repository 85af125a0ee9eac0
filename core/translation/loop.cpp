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

/// A task whose translation is appended to that of a longer text.
struct PartOfWhole {
    Task task;
    Translation* whole = nullptr;
};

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

/// Translates the parts together, and appends each to its whole, in order.
void translateParts(const Translator& translator, const std::vector<PartOfWhole>& parts, ReviewDepth depth,
                    const Progress& progress) {
    std::vector<Attempt> attempts;
    attempts.reserve(parts.size());
    for (const PartOfWhole& part : parts)
        attempts.push_back({part.task});
    std::vector<Translation> translations(parts.size());
    std::vector<Answer> open;
    std::vector<std::size_t> places;
    const auto receive = [&](std::size_t index, Answer answer) {
        translations[index] = answer.translation;
        if (parts[index].task.request.masking != Masking::None && costOf(answer.translation) >= kDoubtful) {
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
            best = untranslated(parts[places[i]].task);
        else if (best.text() != first.text())
            markMend(best, first);
        first = std::move(best);
    }
    for (std::size_t i = 0; i < parts.size(); ++i)
        parts[i].whole->append(translations[i]);
}

/// The translation of a segment that needs no model: a name, a letter's formula, or text that is not in the source
/// language. A formula that only begins the translation becomes the task's prefix.
std::optional<Translation> withoutModel(const Translator& translator, Task& task) {
    const ModelInfo& model = translator.model().info();
    const QString prose = blanked(task.segment.source, task.segment.codes).simplified();
    const bool hasTerm = translator.glossary && !translator.glossary->termsToTranslate(prose).empty();
    if (translator.uses("names") && !hasTerm && isName(translator.model(), prose))
        return unchanged(task);
    if (const auto formula = formulaFor(task.segment.source, model.from, model.to); formula && !hasTerm) {
        if (!formula->beforeName)
            return Translation{{task.segment.source, formula->text}, {}, {{spanOf(formula->text), {"formula"}}}};
        task.request.steering.prefix = translator.model().splitTarget(formula->text).tokens();
        return std::nullopt;
    }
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
    std::vector<PartOfWhole> parts;
    for (std::size_t i = 0; i < plans.size(); ++i) {
        for (Task& part : cut(plans[i].attempt.task, plans[i].parts))
            parts.push_back({std::move(part), &answers[i].translation});
        if (plans[i].parts.empty()) {
            attempts.push_back(std::move(plans[i].attempt));
            ofAttempts.push_back(&answers[i]);
        }
    }
    generate(
        translator, std::move(attempts), depth,
        [&](std::size_t i, Answer answer) { *ofAttempts[i] = std::move(answer); }, progress);
    if (!parts.empty())
        translateParts(translator, parts, depth, progress);
    return answers;
}

std::vector<Translation> translateTogether(const Translator& translator, std::span<const Segment> segments,
                                           const Progress& progress) {
    std::vector<Translation> translations(segments.size());
    std::vector<PartOfWhole> parts;
    for (std::size_t i = 0; i < segments.size(); ++i) {
        progress.check();
        Task task{segments[i], {translator.options, {.context = translator.context}}};
        if (std::optional<Translation> known = withoutModel(translator, task))
            translations[i] = std::move(*known);
        else
            for (Task& part : reliableParts(translator, task))
                parts.push_back({std::move(part), &translations[i]});
    }
    translateParts(translator, parts, ReviewDepth::Quick, progress);
    return translations;
}

} // namespace beamscope
