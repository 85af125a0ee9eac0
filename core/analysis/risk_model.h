#pragma once

#include "core/analysis/evidence.h"

namespace beamscope {

/// Turns a word's evidence into a risk: a network with one small hidden layer, fitted by
/// tests/benchmarks/fit_findings.py.
class RiskModel {
public:
    /// `name` is "omission" or "addition".
    explicit RiskModel(const QString& name);

    /// 0 to 1. A word over one half is reported.
    double operator()(const Features& features) const;

private:
    std::vector<std::vector<double>> hidden_; ///< each a bias, then a weight for each feature
    std::vector<double> output_;              ///< a bias, then a weight for each hidden unit
};

} // namespace beamscope
