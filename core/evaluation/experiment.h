#pragma once

#include "core/evaluation/corpus.h"
#include "core/model/model.h"

#include <optional>

namespace beamscope {

/// What a search made of one sentence.
struct Decoded {
    QString text;
    bool cut = false;   ///< the length limit came before the end token
    int budget = 0;     ///< the length at which tuning gave the search up; 0 if it ran its course
    int omissions = -1; ///< findings of that kind; −1 if none were looked for
    bool operator==(const Decoded&) const = default;
};

struct Output : Decoded {
    MetricCounts counts;
};

/// An estimate with its 95% bootstrap interval.
struct Interval {
    double value = 0;
    double low = 0;
    double high = 0;
};

/// How a run differs from its baseline, on the same resamples of the sentences.
struct Gain {
    Interval bleu;
    Interval chrf;
    Interval omissions;
    double pValue = 1; ///< of the difference in BLEU, two-sided
    int changed = 0;   ///< sentences translated differently
};

/// One setting, or one file of given translations, on the whole corpus.
struct Run {
    QString name;                                       ///< `cs@10`, with the weights if that alone is ambiguous
    std::optional<SearchOptions> options;               ///< none for given translations
    std::vector<std::shared_ptr<const Output>> outputs; ///< [lines]; runs that agree share one
    int baseline = -1;                                  ///< the run that this one is compared with
    bool chosen = false;                                ///< tuning's pick for its scoring

    MetricCounts total;
    int cut = 0;
    int overBudget = 0;
    int omissions = -1;
    std::optional<Interval> bleuInterval;
    std::optional<Gain> gain;

    /// Sums the outputs into `total` and the counts beside it.
    void addUp();
};

/// What the searches cost, on the sentences that were not already known from an earlier start.
struct ExperimentCost {
    int sentences = 0;
    qint64 computed = 0;  ///< prefixes that the model was asked about
    qint64 singleRun = 0; ///< the same for the first run, had it run alone
    qint64 apart = 0;     ///< the same for all runs, had each run alone
    double seconds = 0;
};

/// Lines with sources of about the same length in words.
struct LengthGroup {
    int shortest = 0;
    int longest = 0;
    double meanLength = 0;
    std::vector<int> lines;

    MetricCounts totalOf(const Run& run) const;
};

struct Experiment {
    enum class Kind { Evaluation, Tuning };

    Kind kind = Kind::Evaluation;
    QString model; ///< empty for given translations
    QString revision;
    ModelOptions modelOptions;
    AttentionChoice attention;
    Corpus corpus;
    std::vector<Run> runs;
    ExperimentCost cost;
    std::vector<LengthGroup> byLength;

    /// Whether a run is a result in its own right: any of an evaluation, or a pick of tuning.
    bool features(const Run& run) const { return kind == Kind::Evaluation || run.chosen; }
    /// The run with these settings, or −1.
    int find(const SearchOptions& options) const;
    /// Scores what each run made of one line, once for each distinct text, and puts it among the runs' outputs.
    void addLine(std::size_t line, std::span<const Decoded* const> decoded);
};

/// A line that two runs translate differently.
struct Change {
    int line = 0;    ///< index in the corpus
    double chrf = 0; ///< the sentence's, less the baseline's
    int words = 0;   ///< likewise
};

/// Largest change in chrF first.
std::vector<Change> changesBetween(const Run& run, const Run& baseline);

/// Up to six groups of about equal size, shortest first. Without sources, the references' lengths count.
std::vector<LengthGroup> lengthGroups(const Corpus& corpus);

} // namespace beamscope
