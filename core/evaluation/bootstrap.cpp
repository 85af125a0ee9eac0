#include "core/evaluation/bootstrap.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <random>

namespace beamscope {
namespace {

/// A run's figures on each resample: [kResamples].
struct Resampled {
    std::vector<double> bleu;
    std::vector<double> chrf;
    std::vector<double> omissions;
};

/// Every run draws the same sentences, which is what makes the test paired.
Resampled resample(const Run& run) {
    std::vector<MetricCounts> counts;
    std::vector<int> omissions;
    for (const auto& output : run.outputs) {
        counts.push_back(output->counts);
        omissions.push_back(output->omissions);
    }
    std::mt19937 random(2018);
    Resampled result;
    for (int sample = 0; sample < kResamples; ++sample) {
        MetricCounts total;
        int omitted = 0;
        for (std::size_t draw = 0; draw < counts.size(); ++draw) {
            const std::size_t line = (std::uint64_t{random()} * counts.size()) >> 32U;
            total += counts[line];
            omitted += omissions[line];
        }
        result.bleu.push_back(total.bleu());
        result.chrf.push_back(total.chrf());
        result.omissions.push_back(omitted);
    }
    return result;
}

Interval intervalAround(double value, std::vector<double> samples) {
    std::ranges::sort(samples);
    return {value, samples[kResamples / 40], samples[kResamples - 1 - kResamples / 40]};
}

std::vector<double> pairedDifferences(std::vector<double> a, const std::vector<double>& b) {
    std::ranges::transform(a, b, a.begin(), std::minus());
    return a;
}

/// Twice the share of resamples on the rarer side of zero, so p is under 0.05 when the interval leaves zero out.
double pValueOf(const std::vector<double>& differences) {
    const auto notAbove = std::ranges::count_if(differences, [](double d) { return d <= 0; });
    const auto notBelow = std::ranges::count_if(differences, [](double d) { return d >= 0; });
    return std::min(1.0, 2.0 * static_cast<double>(std::min(notAbove, notBelow) + 1) / (kResamples + 1));
}

} // namespace

void summarise(Experiment& experiment, const Progress& progress) {
    std::vector<Run>& runs = experiment.runs;
    std::ranges::for_each(runs, &Run::addUp);
    experiment.byLength = lengthGroups(experiment.corpus);

    std::map<int, Resampled> known;
    const auto samplesOf = [&](int run) -> const Resampled& {
        if (!known.contains(run))
            known[run] = resample(runs[run]);
        return known[run];
    };
    for (int index = 0; index < runs.size(); ++index) {
        progress.report("Resampling", index, std::ssize(runs));
        Run& run = runs[index];
        if (!experiment.features(run))
            continue;
        const Resampled& own = samplesOf(index);
        run.bleuInterval = intervalAround(run.total.bleu(), own.bleu);
        if (run.baseline < 0)
            continue;
        const Run& baseline = runs[run.baseline];
        const Resampled& other = samplesOf(run.baseline);
        const std::vector<double> bleu = pairedDifferences(own.bleu, other.bleu);
        run.gain = Gain{
            .bleu = intervalAround(run.total.bleu() - baseline.total.bleu(), bleu),
            .chrf = intervalAround(run.total.chrf() - baseline.total.chrf(), pairedDifferences(own.chrf, other.chrf)),
            .omissions =
                intervalAround(run.omissions - baseline.omissions, pairedDifferences(own.omissions, other.omissions)),
            .pValue = pValueOf(bleu),
            .changed = static_cast<int>(changesBetween(run, baseline).size())};
    }
}

} // namespace beamscope
