#include "core/translation/hypothesis_json.h"

#include "core/storage/inspection_json.h"

namespace beamscope {

QJsonObject toJson(const Hypothesis& hypothesis, const Model& model) {
    const auto array = [](const auto& values) {
        QJsonArray result;
        for (const auto value : values)
            result << value;
        return result;
    };
    return {{"text", model.text(hypothesis.tokens)},    {"ids", array(hypothesis.tokens)},
            {"finished", hypothesis.finished},          {"score", hypothesis.score.total()},
            {"log_prob", hypothesis.measures.logProb},  {"coverage_score", hypothesis.measures.coverageScore},
            {"coverage", array(hypothesis.coverage())}, {"coverage_weights", weightsJson(*hypothesis.foci.back())}};
}

QJsonArray hypothesesJson(const Trace& trace, const Model& model) {
    QJsonArray array;
    for (const Hypothesis& hypothesis : trace.hypotheses(trace.lastStep()))
        array << toJson(hypothesis, model);
    return array;
}

} // namespace beamscope
