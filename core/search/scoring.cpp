#include "core/search/scoring.h"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <stdexcept>

namespace beamscope {

double logOfCoverage(double coverage) {
    return std::log(std::max(coverage, 1e-10));
}

double coverageScore(std::span<const double> logCoverage, double beta, std::span<const double> weights) {
    const double floor = logOfCoverage(beta);
    double sum = 0;
    for (std::size_t unit = 0; unit < logCoverage.size(); ++unit)
        sum += (weights.empty() ? 1 : weights[unit]) * std::max(logCoverage[unit], floor);
    return sum;
}

double coveragePenalty(std::span<const double> logCoverage) {
    double sum = 0;
    for (const double value : logCoverage)
        sum += std::min(value, 0.0);
    return sum;
}

double lengthNorm(int length, const SearchOptions& options) {
    return std::pow((options.lnOffset + length) / (options.lnOffset + 1), options.lnWeight);
}

Score scoreOf(const Measures& measures, Terms terms, const SearchOptions& options) {
    Score score{.model = terms.ln ? measures.logProb / measures.lengthNorm : measures.logProb};
    if (terms.cs) {
        score.model *= 1 - options.alpha;
        score.coverage = options.alpha * measures.coverageScore;
    }
    if (terms.cp)
        score.penalty = options.cpWeight * measures.coveragePenalty;
    return score;
}

const Scoring& scoringNamed(std::string_view name) {
    std::string names;
    for (const Scoring& scoring : kScorings) {
        if (scoring.name == name)
            return scoring;
        names.append(names.empty() ? "" : ", ").append(scoring.name);
    }
    throw std::invalid_argument("There is no scoring \"" + std::string(name) + "\". Choose one of " + names + ".");
}

void SearchOptions::validate() const {
    const auto require = [](const char* name, double value, double low, double high) {
        if (value >= low && value <= high)
            return;
        std::ostringstream message;
        message << name << " must be between " << low << " and " << high << ", not " << value << '.';
        throw std::invalid_argument(message.str());
    };
    require("The beam size", beam, 1, kMaxBeam);
    require("The coverage weight alpha", alpha, 0, 1);
    require("The coverage floor beta", beta, 0, 1);
    require("The length weight (ln-weight)", lnWeight, 0, 5);
    require("The length offset (ln-offset)", lnOffset, 0, 100);
    require("The penalty weight (cp-weight)", cpWeight, 0, 10);
    require("The length limit (max-length)", maxLength, 0, kMaxOutputTokens);
}

} // namespace beamscope
