#pragma once

#include <array>
#include <span>
#include <string_view>

namespace beamscope {

/// Which terms join log P in a score.
struct Terms {
    bool ln = false; ///< length normalisation (Wu et al. 2016)
    bool cp = false; ///< coverage penalty (Wu et al. 2016)
    bool cs = false; ///< coverage score (Li et al. 2018)
    bool operator==(const Terms&) const = default;
};

/// A preset of terms: those that prune the beam at every step, and those that rank the last beam.
struct Scoring {
    std::string_view name;
    Terms step;
    Terms final;
    bool operator==(const Scoring&) const = default;
};

inline constexpr std::array<Scoring, 9> kScorings{{
    {"base", {}, {}},
    {"ln", {.ln = true}, {.ln = true}},
    {"cp", {}, {.cp = true}},
    {"cp-step", {.cp = true}, {.cp = true}},
    {"cs", {.cs = true}, {.cs = true}},
    {"cs-rerank", {}, {.cs = true}},
    {"ln+cp", {.ln = true}, {.ln = true, .cp = true}},
    {"ln+cs", {.ln = true, .cs = true}, {.ln = true, .cs = true}},
    {"ln+cp+cs", {.ln = true, .cs = true}, {.ln = true, .cp = true, .cs = true}},
}};

/// Throws std::invalid_argument, listing the names, if there is no such scoring.
const Scoring& scoringNamed(std::string_view name);

inline constexpr int kMaxBeam = 1000;
inline constexpr int kMaxOutputTokens = 2048;

struct SearchOptions {
    Scoring scoring = scoringNamed("cs");
    int beam = 4;          ///< hypotheses kept at each step; 1 is greedy search
    double alpha = 0.3;    ///< α, the weight of the coverage score; 0 is off
    double beta = 0.2;     ///< β, the floor under each coverage; 0 is none
    double lnWeight = 1.0; ///< w; 0 is off
    double lnOffset = 5.0; ///< d; 5 in Wu et al., 0 divides by the plain length
    double cpWeight = 0.3; ///< γ; 0 is off
    int maxLength = 0;     ///< in tokens; 0 is three times the source, plus ten

    /// Throws std::invalid_argument, naming the setting and its range.
    void validate() const;
    bool operator==(const SearchOptions&) const = default;
};

/// log c for a coverage c, kept finite at c = 0.
double logOfCoverage(double coverage);

/// Σ w · log max(c, β), from the logs of the coverages. With no weights, each w is 1: equation 2 of Li et al.
double coverageScore(std::span<const double> logCoverage, double beta, std::span<const double> weights = {});

/// Σ log min(c, 1), from the logs of the coverages.
double coveragePenalty(std::span<const double> logCoverage);

/// What log P is divided by for `length` tokens, the end token among them.
double lengthNorm(int length, const SearchOptions& options);

/// What a hypothesis is scored on.
struct Measures {
    double logProb = 0;
    double lengthNorm = 1;
    double coverageScore = 0;
    double coveragePenalty = 0;
    bool operator==(const Measures&) const = default;
};

/// A score as the sum of its weighted parts. A term that is not in use is 0.
struct Score {
    double model = 0;    ///< (1 − α) · log P / LN
    double coverage = 0; ///< α · c
    double penalty = 0;  ///< γ · CP
    double total() const { return model + coverage + penalty; }
};

/// Equation 3 of Li et al., with LN and CP beside it.
Score scoreOf(const Measures& measures, Terms terms, const SearchOptions& options);

} // namespace beamscope
