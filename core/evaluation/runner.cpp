#include "core/evaluation/runner.h"

#include "core/analysis/checks.h"
#include "core/evaluation/run_spec.h"
#include "core/translation/batch.h"

#include <QElapsedTimer>

#include <algorithm>
#include <map>

namespace beamscope {

/// One list of settings on its way through the corpus.
class ExperimentRunner::Pass {
public:
    Pass(ExperimentRunner& runner, const std::vector<SearchOptions>& settings, Length length)
        : runner_(runner), model_(*runner.engine_.model), setup_(runner.setup_), settings_(settings),
          length_(length), experiment_{.model = runner.engine_.name,
                                       .revision = runner.engine_.revision,
                                       .modelOptions = {.precision = setup_.modelOptions.precision,
                                                        .from = model_.info().from,
                                                        .to = model_.info().to},
                                       .attention = setup_.attention,
                                       .corpus = setup_.corpus} {
        QStringList context{model_.info().fingerprint + model_.info().promptMark(), model_.info().from,
                            model_.info().to, setup_.modelOptions.precision == Precision::Int8 ? "int8" : "fp32",
                            setup_.attention.toString()};
        if (setup_.findings && runner.engine_.checker().reads())
            context << "reader"; // it counts other omissions
        QHash<QString, int> groupOfSpec;
        for (const SearchOptions& options : settings) {
            experiment_.runs.push_back({.name = specOf(options), .options = options});
            keys_.push_back(Journal::keyFor(context.join('\n') + '\n' + specOf(options)));
            const QString pruning = pruningSpecOf(options);
            if (!groupOfSpec.contains(pruning))
                groupOfSpec.insert(pruning, static_cast<int>(groupOfSpec.size()));
            groupOfRun_.push_back(groupOfSpec[pruning]);
        }
    }

    Experiment run() {
        timer_.start();
        const auto count = std::ssize(setup_.corpus.lines);
        std::vector<Job> jobs;
        for (int line = 0; line < count; ++line) {
            runner_.progress_.check();
            if (Job job = jobFor(line); job.searches.empty())
                score(line);
            else
                jobs.push_back(std::move(job));
        }
        report();
        decodeBatched(
            jobs.size(), setup_.batch, [&](std::size_t index) { return start(jobs[index]); },
            [&](std::size_t index, const BatchItem& item) { finish(jobs[index], item); }, inner_);
        std::ranges::for_each(experiment_.runs, &Run::addUp);
        experiment_.cost.seconds = static_cast<double>(timer_.elapsed()) / 1000;
        return std::move(experiment_);
    }

private:
    /// The searches that one line still needs, each with the runs that it answers.
    struct Job {
        int line = 0;
        int budget = 0;
        std::vector<std::vector<int>> searches;
    };

    const QString& sourceOf(int line) const { return setup_.corpus.lines[line].source; }

    int budgetFor(int line) const {
        if (length_ == Length::Full)
            return 0;
        const int source = runner_.sourcePieces_[line];
        const auto reference = static_cast<int>(model_.splitTarget(setup_.corpus.lines[line].reference).pieces.size());
        const int budget = std::max(source, reference) * 4 / 3 + 8;
        return budget < std::min(3 * source + 10, kMaxOutputTokens) ? budget : 0;
    }

    Job jobFor(int line) const {
        if (runner_.sourcePieces_[line] == 0)
            return {};
        Job job{.line = line, .budget = budgetFor(line)};
        std::map<int, std::vector<int>> byGroup;
        for (int run = 0; run < settings_.size(); ++run) {
            const Decoded* known = runner_.journal_.find(sourceOf(line), keys_[run]);
            if (known == nullptr || (known->budget != 0 && known->budget != job.budget) ||
                (setup_.findings && known->omissions < 0))
                byGroup[groupOfRun_[run]].push_back(run);
        }
        for (auto& [group, runs] : byGroup)
            job.searches.push_back(std::move(runs));
        return job;
    }

    BatchItem start(const Job& job) const {
        BatchItem item{model_.prepare(sourceOf(job.line), setup_.attention)};
        // The searches move in step, so none comes back to a prefix that all have left.
        item.sentence.tree->setBudget(0);
        for (const std::vector<int>& runs : job.searches) {
            SearchOptions options = settings_[runs.front()];
            if (options.maxLength == 0)
                options.maxLength = job.budget;
            item.searches.emplace_back(item.sentence.tree, options);
        }
        return item;
    }

    void finish(const Job& job, const BatchItem& item) {
        std::vector<Journal::Result> results;
        std::vector<Hypothesis> winners;
        std::map<std::pair<std::vector<Token>, int>, std::size_t> distinct;
        for (std::size_t search = 0; search < job.searches.size(); ++search) {
            const Trace& searched = item.searches[search].trace();
            const bool ranOn = !std::ranges::all_of(searched.steps.back()->beam, &Entry::finished);
            for (const int run : job.searches[search]) {
                const Trace trace = reranked(searched, settings_[run]);
                const int budget = ranOn && settings_[run].maxLength == 0 ? job.budget : 0;
                const int slot = trace.ranking(trace.lastStep()).front();
                const auto [place, added] =
                    distinct.try_emplace({trace.tokens(trace.lastStep(), slot), budget}, results.size());
                if (added) {
                    const Hypothesis& winner = winners.emplace_back(trace.hypothesis(trace.lastStep(), slot));
                    results.push_back({{model_.text(winner.tokens), !winner.finished, budget}});
                }
                results[place->second].keys.push_back(keys_[run]);
            }
        }
        addCost(job, item);
        if (setup_.findings)
            countOmissions(item.sentence, winners, results);
        runner_.journal_.add(sourceOf(job.line), results);
        score(job.line);
    }

    void addCost(const Job& job, const BatchItem& item) {
        ExperimentCost& cost = experiment_.cost;
        ++cost.sentences;
        cost.computed += static_cast<qint64>(item.sentence.tree->computed());
        cost.singleRun += static_cast<qint64>(item.searches.front().visited());
        for (std::size_t search = 0; search < job.searches.size(); ++search)
            cost.apart += static_cast<qint64>(item.searches[search].visited() * job.searches[search].size());
    }

    void countOmissions(const Sentence& sentence, const std::vector<Hypothesis>& winners,
                        std::vector<Journal::Result>& results) const {
        std::vector<Translated> translations;
        translations.reserve(winners.size());
        for (const Hypothesis& winner : winners)
            translations.push_back({&sentence, &winner});
        const auto reviews = review(runner_.engine_.checker(), translations, ReviewDepth::Thorough, inner_);
        for (std::size_t i = 0; i < reviews.size(); ++i)
            results[i].decoded.omissions =
                static_cast<int>(std::ranges::count(reviews[i].findings, FindingKind::Omission, &Finding::kind));
    }

    void score(int line) {
        const Decoded blank{.omissions = setup_.findings ? 0 : -1};
        std::vector<const Decoded*> decoded;
        decoded.reserve(keys_.size());
        for (const Journal::Key key : keys_)
            decoded.push_back(runner_.sourcePieces_[line] == 0 ? &blank : runner_.journal_.find(sourceOf(line), key));
        experiment_.addLine(line, decoded);
        ++scored_;
        report();
    }

    void report() const {
        const auto count = std::ssize(setup_.corpus.lines);
        QString what = QString("Decoded %1 of %2").arg(scored_).arg(count);
        // Sentences end in batches, so the first few say little about the pace.
        if (const int decoded = experiment_.cost.sentences; decoded >= 10)
            if (const qint64 minutes = (timer_.elapsed() * (count - scored_) / decoded + 30'000) / 60'000; minutes > 0)
                what += QString(", about %1 min left").arg(minutes);
        runner_.progress_.report(what, scored_, count);
    }

    ExperimentRunner& runner_;
    const Model& model_;
    const ExperimentSetup& setup_;
    const std::vector<SearchOptions>& settings_;
    Length length_;
    Experiment experiment_;
    std::vector<Journal::Key> keys_; ///< [runs]
    std::vector<int> groupOfRun_;    ///< [runs]; the runs of one group prune alike
    int scored_ = 0;
    QElapsedTimer timer_;
    /// For the work within sentences: it can be stopped, and shows as this pass's progress.
    Progress inner_{[this](const QString&, qint64, qint64) { report(); }, runner_.progress_.stop};
};

ExperimentRunner::ExperimentRunner(const Engine& engine, ExperimentSetup setup, Progress progress)
    : engine_(engine), setup_(std::move(setup)), progress_(std::move(progress)),
      journal_(setup_.folder + "/journal.jsonl", setup_.fresh, progress_) {
    for (const Corpus::Line& line : setup_.corpus.lines) {
        progress_.check();
        const std::size_t pieces = engine.model->splitSource(line.source).pieces.size();
        if (pieces > kMaxSourcePieces)
            throw Error(QString("Line %1 of %2 is %3 pieces long, and the limit is %4. Give one sentence to a line.")
                            .arg(QString::number(line.number), setup_.corpus.sourcePath, QString::number(pieces),
                                 QString::number(kMaxSourcePieces)));
        sourcePieces_.push_back(static_cast<int>(pieces));
    }
}

Experiment ExperimentRunner::run(const std::vector<SearchOptions>& settings, Length length) {
    return Pass(*this, settings, length).run();
}

} // namespace beamscope
