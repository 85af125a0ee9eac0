#pragma once

#include <QString>

#include <vector>

namespace beamscope {

/// Evidence as numbers. The weights in resources/findings read them by position.
using Features = std::vector<float>;

/// Yes or no as a feature.
inline double bit(bool set) {
    return set ? 1 : 0;
}

inline Features featuresOf(std::initializer_list<double> values) {
    return {values.begin(), values.end()};
}

inline void append(Features& features, std::initializer_list<double> values) {
    features.insert(features.end(), values.begin(), values.end());
}

/// Turns evidence into a risk: a network with at most one small hidden layer, fitted by the scripts in
/// tests/benchmarks.
class RiskModel {
public:
    /// `name` is that of a file in resources/findings.
    explicit RiskModel(const QString& name);

    /// 0 to 1. What is over kReportedRisk is reported.
    double operator()(const Features& features) const;

    /// The share of findings with this risk that were right.
    double confidence(double risk) const;

private:
    /// A bias, then a weight for each input.
    using Unit = std::vector<float>;

    std::vector<Unit> hidden_;
    Unit output_;
    Unit confidence_; ///< Platt's scaling of the risk's log odds
};

float logOdds(double probability);

} // namespace beamscope
