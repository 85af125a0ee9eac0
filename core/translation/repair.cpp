#include "core/translation/repair.h"

#include "core/analysis/margin.h"
#include "core/analysis/winner_map.h"
#include "core/search/decoding.h"
#include "core/text/sentences.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace beamscope {
namespace {

constexpr int kHypothesesTried = 6;

bool sameFault(const Review& reviewA, const Finding& a, const Review& reviewB, const Finding& b) {
    if (a.kind != b.kind || a.inSource != b.inSource)
        return false;
    return a.inSource ? a.span.overlaps(b.span) : a.span.of(reviewA.target) == b.span.of(reviewB.target);
}

/// The sum of a value of each source word over the words in a span.
double sumOverSpan(const std::vector<double>& byWord, const SplitText& source, Span span) {
    double sum = 0;
    for (std::size_t word = 0; word < source.words.size(); ++word)
        if (source.words[word].span.overlaps(span))
            sum += byWord[word];
    return sum;
}

/// Joins the translations of a sentence's parts. A model tends to close each with a full stop that its source lacks.
QString joinParts(const QStringList& sources, QStringList targets, const QString& language) {
    for (qsizetype i = 0; i + 1 < targets.size(); ++i) {
        const QChar last = sources[i].back();
        if (targets[i].endsWith('.') && !QStringLiteral(".。").contains(last)) {
            targets[i].chop(1);
            if (QStringLiteral(",，、;；:：").contains(last))
                targets[i] += last == u'、' ? QString(',') : QString(last).normalized(QString::NormalizationForm_KC);
        }
    }
    return targets.join(language == "zh" || language == "ja" ? "" : " ");
}

class Repairer {
public:
    Repairer(const Model& model, const Faulty& faulty, ReviewDepth depth, const Progress& progress)
        : model_(model), faulty_(faulty), sentence_(*faulty.sentence), options_(faulty.trace->options),
          depth_(depth), progress_{.stop = progress.stop} {
        // Quick repairs are a small part of a larger job, whose count of progress they must not disturb.
        if (depth == ReviewDepth::Thorough)
            progress_.listener = [&progress](const QString&, qint64, qint64) {
                progress.report("Trying repairs", 0, 0);
            };
    }

    std::optional<Repair> byHypothesis() {
        const std::vector<Hypothesis> beam = faulty_.trace->hypotheses(faulty_.trace->lastStep());
        int tried = 0;
        for (int rank = 0; rank < beam.size() && tried < kHypothesesTried; ++rank) {
            if (!isPromising(beam[rank]))
                continue;
            ++tried;
            if (auto repair = attempt(beam[rank], {.title = QString("Use hypothesis %1").arg(rank + 1),
                                                   .options = options_,
                                                   .steering = faulty_.steering,
                                                   .slot = beam[rank].slot})) {
                swapAlpha_ = marginBetween(beam.front(), beam[rank], options_.scoring.final, options_, sentence_.source,
                                           sentence_.attention)
                                 .swapAlpha;
                return repair;
            }
        }
        return std::nullopt;
    }

    std::optional<Repair> bySearch() {
        for (const Repair& plan : searchPlans()) {
            const Trace trace = steeredSearch(model_, sentence_, plan.options, plan.steering, progress_);
            if (const Hypothesis winner = trace.winner(); isPromising(winner))
                if (auto repair = attempt(winner, plan))
                    return repair;
        }
        return std::nullopt;
    }

    std::optional<Repair> bySplitting() {
        const QString& source = sentence_.source.text;
        std::vector<std::vector<Span>> tried;
        for (const std::vector<Span>& parts : {findSentences(source), splitInTwo(source),
                                               splitAtPhraseEnds(source, std::max<int>(40, source.size() * 2 / 5))}) {
            // A forced prefix belongs to the whole sentence, and might reach into any part.
            if (parts.size() < 2 || !faulty_.steering.prefix.empty() || std::ranges::count(tried, parts) > 0)
                continue;
            tried.push_back(parts);
            Repair repair{RepairKind::Split, "Split the sentence", {}, options_, faulty_.steering};
            repair.parts = parts;
            const TextPair pair{source, translateParts(parts)};
            if (pair.target.isEmpty())
                continue;
            const Checker checker{&model_, nullptr, {model_.info().from, model_.info().to}, sentence_.attention};
            repair.review = review(checker, {&pair, 1}, ReviewDepth::Thorough, progress_).front();
            if (mends(*faulty_.review, faulty_.finding, repair.review))
                return repair;
        }
        return std::nullopt;
    }

private:
    /// Spares the review of hypotheses that cannot help.
    bool isPromising(const Hypothesis& hypothesis) const {
        if (!hypothesis.finished || model_.text(hypothesis.tokens) == faulty_.review->target)
            return false;
        if (faulty_.finding.kind != FindingKind::Omission)
            return true;
        std::vector<double> before(sentence_.source.words.size());
        for (int word = 0; word < before.size(); ++word)
            before[word] = faulty_.review->sourceWords[word].coverage;
        const std::vector<double> now = sumByWord(hypothesis.coverage(), sentence_.source, sentence_.attention);
        return sumOverSpan(now, sentence_.source, faulty_.finding.span) >
               sumOverSpan(before, sentence_.source, faulty_.finding.span);
    }

    std::optional<Repair> attempt(const Hypothesis& hypothesis, Repair repair) {
        if (!reviews_.contains(hypothesis.tokens)) {
            const Translated translated{&sentence_, &hypothesis};
            reviews_[hypothesis.tokens] = review(model_, {&translated, 1}, depth_, progress_).front();
        }
        repair.tokens = hypothesis.tokens;
        repair.review = reviews_[hypothesis.tokens];
        return mends(*faulty_.review, faulty_.finding, repair.review) ? std::optional(std::move(repair)) : std::nullopt;
    }

    /// The settings worth trying for this kind of finding, smallest change first.
    std::vector<Repair> searchPlans() const {
        std::vector<Repair> plans;
        const auto plan = [&](const QString& title) -> Repair& {
            return plans.emplace_back(Repair{RepairKind::Search, title, {}, options_, faulty_.steering});
        };
        const bool hasAlpha = options_.scoring.final.cs;
        const double alpha = hasAlpha ? options_.alpha : 0;
        const auto planAlpha = [&](double value) {
            value = std::round(std::clamp(value, 0.0, 0.95) * 100) / 100;
            if (value == alpha)
                return;
            SearchOptions& options =
                plan(QString(hasAlpha ? "Set α to %1" : "Add the coverage score, α %1").arg(value)).options;
            options = withCoverageScore(options);
            options.alpha = value;
        };

        const FindingKind kind = faulty_.finding.kind;
        const bool repeats = kind == FindingKind::Repetition || kind == FindingKind::Loop;
        if (swapAlpha_)
            planAlpha(*swapAlpha_ + (*swapAlpha_ > alpha ? 0.01 : -0.01));
        if (kind == FindingKind::Cut && options_.maxLength > 0)
            plan("Lift the length limit").options.maxLength = 0;
        if (kind == FindingKind::Omission || kind == FindingKind::Number) {
            for (const double move : {0.1, 0.25, 0.5})
                planAlpha(alpha + (options_.scoring.final.ln ? move / 2 : move));
        } else {
            planAlpha(alpha / 2);
            planAlpha(0);
        }
        if (const int beam = std::clamp(3 * options_.beam, 10, 30); beam > options_.beam)
            plan(QString("Set the beam to %1").arg(beam)).options.beam = beam;
        if (repeats && options_.scoring.final.ln && options_.lnWeight > 0)
            plan("Turn length normalisation off").options.lnWeight = 0;
        if ((repeats || kind == FindingKind::Cut) && !faulty_.steering.noRepeats)
            plan("Forbid repeats").steering.noRepeats = true;
        if (kind == FindingKind::Addition) {
            const QString words = faulty_.finding.span.of(faulty_.review->target);
            plan(QString("Ban “%1”").arg(words)).steering.bans << words;
        }
        return plans;
    }

    /// Empty if a part got no finished translation.
    QString translateParts(const std::vector<Span>& parts) const {
        QStringList sources;
        std::vector<BeamSearch> searches;
        for (const Span& part : parts) {
            sources << part.of(sentence_.source.text);
            searches.emplace_back(model_.prepare(sources.back(), sentence_.attention).tree, options_,
                                  constraintsFor(model_, faulty_.steering));
        }
        while (advance(searches))
            progress_.report({}, 0, 0);
        QStringList targets;
        for (const BeamSearch& search : searches) {
            const Hypothesis winner = search.trace().winner();
            targets << model_.text(winner.tokens);
            if (!winner.finished || targets.back().isEmpty())
                return {};
        }
        return joinParts(sources, targets, model_.info().to);
    }

    const Model& model_;
    const Faulty& faulty_;
    const Sentence& sentence_;
    const SearchOptions& options_;
    ReviewDepth depth_;
    Progress progress_;
    std::map<std::vector<Token>, Review> reviews_;
    std::optional<double> swapAlpha_; ///< at which the hypothesis that mends would lead the last beam
};

} // namespace

bool mends(const Review& before, const Finding& finding, const Review& after) {
    for (const Finding& left : after.findings) {
        const auto isKnown = [&](const Finding& old) { return sameFault(before, old, after, left); };
        if (isKnown(finding) || std::ranges::none_of(before.findings, isKnown))
            return false;
    }
    const auto risk = [&finding](const Review& review) {
        double sum = 0;
        for (const SourceWord& word : review.sourceWords)
            sum += word.span.overlaps(finding.span) ? word.omissionRisk : 0;
        return sum;
    };
    // Slipping just under the threshold of a finding mends nothing.
    return finding.kind != FindingKind::Omission || risk(after) < 0.5 * risk(before);
}

std::vector<Repair> findRepairs(const Engine& engine, const Faulty& faulty, const Progress& progress) {
    Repairer repairer(*engine.model, faulty, ReviewDepth::Thorough, progress);
    std::vector<Repair> repairs;
    for (const auto way : {&Repairer::byHypothesis, &Repairer::bySearch, &Repairer::bySplitting}) {
        progress.check();
        if (std::optional<Repair> repair = (repairer.*way)())
            repairs.push_back(std::move(*repair));
    }
    return repairs;
}

} // namespace beamscope
