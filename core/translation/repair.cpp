#include "core/translation/repair.h"

#include "core/translation/loop.h"

#include <algorithm>

namespace beamscope {
namespace {

bool sameFault(const Review& reviewA, const Finding& a, const Review& reviewB, const Finding& b) {
    if (a.kind != b.kind || a.inSource != b.inSource)
        return false;
    return a.inSource ? a.span.overlaps(b.span) : reviewA.textOf(a) == reviewB.textOf(b);
}

double omissionRiskOf(const Review& review, Span span) {
    double sum = 0;
    for (const SourceWord& word : review.sourceWords)
        sum += word.span.overlaps(span) ? word.omissionRisk : 0;
    return sum;
}

/// Whether `after` is rid of a finding of `before`, and has none that `before` lacked.
bool mends(const Review& before, const Finding& finding, const Review& after) {
    for (const Finding& left : after.findings) {
        const auto isKnown = [&](const Finding& old) { return sameFault(before, old, after, left); };
        if (isKnown(finding) || std::ranges::none_of(before.findings, isKnown))
            return false;
    }
    // Slipping just under the threshold of a finding mends nothing.
    return finding.kind != FindingKind::Omission ||
           omissionRiskOf(after, finding.span) < 0.5 * omissionRiskOf(before, finding.span);
}

} // namespace

std::vector<Repair> findRepairs(const Engine& engine, const Faulty& faulty, const Progress& progress) {
    const Translator translator{engine, faulty.sentence->attention, faulty.trace->options};
    const Task task{{.source = faulty.sentence->source.text}, {translator.options, faulty.steering, Masking::None}};
    const Answer first{{task, *faulty.sentence, *faulty.trace, 0}, {*faulty.review}};
    const Progress steps{[&](const QString&, qint64, qint64) { progress.report("Trying repairs", 0, 0); },
                         progress.stop};
    std::vector<Repair> repairs;
    for (const Strategy& strategy : strategies()) {
        if ((strategy.use & Strategy::Inspecting) == 0 || std::ranges::count(strategy.treats, faulty.finding.kind) == 0)
            continue;
        for (const Plan& plan : strategy.plans(translator, first, faulty.finding)) {
            const Attempt& attempt = plan.attempt;
            const RepairKind kind = !plan.parts.empty()  ? RepairKind::Split
                                    : attempt.trace.done ? RepairKind::Hypothesis
                                                         : RepairKind::Search;
            if (std::ranges::count(repairs, kind, &Repair::kind) > 0)
                break;
            const Review review = carryOut(translator, {plan}, ReviewDepth::Thorough, steps).front().translation.review;
            const int slot = attempt.trace.done ? attempt.trace.ranking(attempt.trace.lastStep())[attempt.rank] : 0;
            if (review.target != faulty.review->target && mends(*faulty.review, faulty.finding, review))
                repairs.push_back({kind, plan.title, review, attempt.task.request.options,
                                   attempt.task.request.steering, slot, plan.parts});
        }
    }
    return repairs;
}

} // namespace beamscope
