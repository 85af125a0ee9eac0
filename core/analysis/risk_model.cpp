#include "core/analysis/risk_model.h"

#include "core/common/files.h"

#include <QJsonArray>

#include <cmath>
#include <numeric>

namespace beamscope {

RiskModel::RiskModel(const QString& name) {
    const auto numbers = [](const QJsonValue& array) {
        std::vector<double> values;
        for (const auto value : array.toArray())
            values.push_back(value.toDouble());
        return values;
    };
    const QJsonObject weights = readJson(QString(":/findings/%1.json").arg(name));
    for (const auto unit : weights["hidden"].toArray())
        hidden_.push_back(numbers(unit));
    output_ = numbers(weights["output"]);
}

double RiskModel::operator()(const Features& features) const {
    double sum = output_.front();
    for (std::size_t unit = 0; unit < hidden_.size(); ++unit) {
        const std::vector<double>& weights = hidden_[unit];
        if (weights.size() != features.size() + 1)
            throw std::logic_error("The weights of the findings were fitted for other evidence.");
        sum += output_[unit + 1] * std::max(0.0, std::inner_product(features.begin(), features.end(),
                                                                    weights.begin() + 1, weights.front()));
    }
    return 1 / (1 + std::exp(-sum));
}

} // namespace beamscope
