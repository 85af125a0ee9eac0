#include "core/translation/strategies.h"

#include "core/analysis/margin.h"
#include "core/analysis/winner_map.h"
#include "core/text/phrases.h"
#include "core/translation/cutting.h"

#include <cmath>
#include <set>

namespace beamscope {
namespace {

using Plans = std::vector<Plan>;

constexpr int kHypothesesTried = 6;

/// Adds a plan that searches the same text again, and returns its request to be changed.
Request& searchAgain(Plans& plans, const Answer& answer, Cause title) {
    const bool bare = answer.attempt.task.request.masking == Masking::None;
    plans.push_back({{answer.attempt.task, answer.attempt.sentence, {}, bare ? 0 : -1}, std::move(title)});
    return plans.back().attempt.task.request;
}

/// The same for a request that changes what the model reads.
Request& readAgain(Plans& plans, const Answer& answer) {
    return plans.emplace_back(Plan{{answer.attempt.task}}).attempt.task.request;
}

Plans otherHypotheses(const Translator& translator, const Answer& answer, const Finding& /*finding*/) {
    const Attempt& first = answer.attempt;
    const std::vector<Hypothesis> beam = first.trace.hypotheses(first.trace.lastStep());
    QStringList seen{translator.model().text(beam[first.rank].tokens)};
    Plans plans;
    for (int rank = 0; rank < beam.size() && plans.size() < kHypothesesTried; ++rank) {
        if (const QString text = translator.model().text(beam[rank].tokens);
            beam[rank].finished && !seen.contains(text)) {
            seen << text;
            plans.push_back(
                {{first.task, first.sentence, first.trace, rank}, {"hypothesis", {QString::number(rank + 1)}}});
        }
    }
    return plans;
}

/// The values at which another hypothesis would lead the last beam, nearest first, and then larger moves.
Plans otherAlphas(const Translator& /*translator*/, const Answer& answer, const Finding& finding) {
    const Attempt& first = answer.attempt;
    const SearchOptions& options = first.task.request.options;
    const double alpha = options.scoring.final.cs ? options.alpha : 0;
    const double direction = finding.inSource ? 1 : -1; // more coverage for what is missing, less for what is too much
    std::vector<double> values;
    const std::vector<Hypothesis> beam = first.trace.hypotheses(first.trace.lastStep());
    for (const Hypothesis& other : std::span(beam).first(std::min<std::size_t>(beam.size(), kHypothesesTried)))
        if (const auto swap = marginBetween(beam.front(), other, options.scoring.final, options, first.sentence.source,
                                            first.sentence.attention)
                                  .swapAlpha)
            values.push_back(*swap + 0.01 * direction);
    for (const double move : {0.1, 0.25, 0.5, 1.0})
        values.push_back(alpha + direction * (options.scoring.final.ln ? move / 2 : move));
    std::set<long> moves; // in hundredths
    for (const double value : values)
        moves.insert(std::lround(100 * direction * (std::clamp(value, 0.0, 0.95) - alpha)));
    Plans plans;
    for (auto move = moves.upper_bound(0); move != moves.end(); ++move) {
        const double value = std::max(0.0, std::round(100 * alpha + direction * static_cast<double>(*move)) / 100);
        SearchOptions& changed =
            searchAgain(plans, answer, {options.scoring.final.cs ? "alpha" : "add-coverage", {QString::number(value)}})
                .options;
        changed = withCoverageScore(changed);
        changed.alpha = value;
    }
    return plans;
}

Plans otherSettings(const Translator& /*translator*/, const Answer& answer, const Finding& finding) {
    const SearchOptions& options = answer.attempt.task.request.options;
    Plans plans;
    if (finding.kind == FindingKind::Cut && options.maxLength > 0)
        searchAgain(plans, answer, {"no-length-limit"}).options.maxLength = 0;
    if (const int beam = std::clamp(3 * options.beam, 10, 30); beam > options.beam)
        searchAgain(plans, answer, {"beam", {QString::number(beam)}}).options.beam = beam;
    if (!finding.inSource && options.scoring.final.ln && options.lnWeight > 0)
        searchAgain(plans, answer, {"no-length-normalisation"}).options.lnWeight = 0;
    return plans;
}

Plans withoutTheWords(const Translator& /*translator*/, const Answer& answer, const Finding& finding) {
    Plans plans;
    if (const QString words = answer.translation.review.textOf(finding); !finding.inSource)
        searchAgain(plans, answer, {"ban", {words}}).steering.bans << words;
    return plans;
}

Plans withoutRepeats(const Translator& /*translator*/, const Answer& answer, const Finding& /*finding*/) {
    Plans plans;
    searchAgain(plans, answer, {"no-repeats"}).steering.noRepeats = true;
    return plans;
}

Plans withoutUnknown(const Translator& /*translator*/, const Answer& answer, const Finding& finding) {
    Plans plans;
    if (finding.cause.code == "unwritable" || finding.cause.code == "empty")
        searchAgain(plans, answer, {}).steering.onlyText = true;
    return plans;
}

template <Masking masking>
Plans masked(const Translator& /*translator*/, const Answer& answer, const Finding& /*finding*/) {
    Plans plans;
    readAgain(plans, answer).masking = masking;
    return plans;
}

Plans afterLeadIns(const Translator& translator, const Answer& answer, const Finding& /*finding*/) {
    Plans plans;
    if (answer.attempt.task.request.steering.prefix.empty()) // a prefix would stand where the lead-in has to come
        for (const QString& leadIn : translator.quirks().leadIns)
            readAgain(plans, answer).leadIn = leadIn;
    return plans;
}

/// The clauses of a finding apart from the rest, or else the two halves.
Plans inParts(const Translator& translator, const Answer& answer, const Finding& finding) {
    const Task& task = answer.attempt.task;
    const QString source = solidSource(task);
    const std::vector<Span> clauses = findClauses(source);
    std::vector<Span> around;
    bool wasInside = false;
    for (const Span clause : clauses) {
        const bool inside = finding.inSource && clause.overlaps(finding.span);
        if (std::exchange(wasInside, inside) != inside || around.empty())
            around.push_back(clause);
        around.back().end = clause.end;
    }
    std::vector<std::vector<Span>> ways{around};
    // Parts of a few words are translated badly, and the checks cannot tell.
    constexpr int shortestToHalve = 10;
    if (const std::vector<Span> halves = splitInTwo(source, translator.model().info().from);
        halves != around && (answer.translation.review.sourceWords.size() >= shortestToHalve || clauses.size() > 1))
        ways.push_back(halves);
    Plans plans;
    // A forced prefix belongs to the whole sentence, and might reach into any part.
    for (const std::vector<Span>& parts : ways)
        if (cut(task, parts).size() > 1 && task.request.steering.prefix.empty())
            plans.push_back({{task}, {"split"}, parts});
    return plans;
}

} // namespace

const std::vector<Strategy>& strategies() {
    using enum FindingKind;
    static const std::vector<FindingKind> any{
        Omission, Addition,  Repetition, Loop, Copy,    Number,   Cut,
        Code,     Unrelated, Negation,   Name, Meaning, Language, FindingKind::Term};
    static const std::vector<Strategy> list{
        {"values", Strategy::Translating, {Number}, masked<Masking::Values>},
        {"stand-ins", Strategy::Translating, {Number}, masked<Masking::Numbers>},
        {"correct", Strategy::Translating, {Number}, masked<Masking::Corrected>},
        {"only-text", Strategy::Translating, {Code, Omission}, withoutUnknown},
        {"hypotheses", Strategy::Both, any, otherHypotheses},
        {"alpha", Strategy::Inspecting, any, otherAlphas},
        {"settings", Strategy::Inspecting, any, otherSettings},
        {"no-repeats", Strategy::Both, {Repetition, Loop, Cut}, withoutRepeats},
        {"lead-ins", Strategy::Translating, any, afterLeadIns, true},
        {"ban", Strategy::Both, {Addition, Meaning}, withoutTheWords},
        {"lift", Strategy::Translating, {Number, Code}, masked<Masking::Lifted>},
        {"split", Strategy::Both, {Omission, Loop, Copy, Number, Cut, Code, Unrelated, Negation, Repetition}, inParts},
    };
    return list;
}

} // namespace beamscope
