#include "core/analysis/risk_model.h"

#include "core/common/files.h"
#include "core/model/kernels/rows.h"

#include <QJsonArray>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace beamscope {
namespace {

float weightedSum(const std::vector<float>& unit, const Features& inputs) {
    if (unit.size() != inputs.size() + 1)
        throw std::logic_error("The weights of the findings were fitted for other evidence.");
    return unit.front() + rows::dot(inputs, unit.data() + 1);
}

double logistic(double sum) {
    return 1 / (1 + std::exp(-sum));
}

} // namespace

RiskModel::RiskModel(const QString& name) {
    const auto numbers = [](const QJsonValue& array) {
        Unit values;
        for (const auto value : array.toArray())
            values.push_back(static_cast<float>(value.toDouble()));
        return values;
    };
    const QJsonObject weights = readJson(QString(":/findings/%1.json").arg(name));
    for (const auto unit : weights["hidden"].toArray())
        hidden_.push_back(numbers(unit));
    output_ = numbers(weights["output"]);
    confidence_ = numbers(weights["confidence"]);
}

double RiskModel::operator()(const Features& features) const {
    Features units(hidden_.size());
    for (std::size_t unit = 0; unit < hidden_.size(); ++unit)
        units[unit] = std::max(0.0F, weightedSum(hidden_[unit], features));
    return logistic(weightedSum(output_, hidden_.empty() ? features : units));
}

double RiskModel::confidence(double risk) const {
    constexpr double surest = 0.99;
    return std::min(surest, logistic(weightedSum(confidence_, {logOdds(risk)})));
}

float logOdds(double probability) {
    constexpr double least = 1e-6;
    return static_cast<float>(std::log((probability + least) / (1 - probability + least)));
}

} // namespace beamscope
