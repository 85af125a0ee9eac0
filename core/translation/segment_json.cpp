#include "core/translation/segment_json.h"

namespace beamscope {
namespace {

/// `text`, `start` and `end` of a span.
class SpanWriter {
public:
    explicit SpanWriter(const QString& text) : text_(text), codePoints_{0} {
        for (const QChar unit : text)
            codePoints_.push_back(codePoints_.back() + (unit.isLowSurrogate() ? 0 : 1));
    }

    QJsonObject operator()(Span span) const {
        return {{"text", span.of(text_)}, {"start", codePoints_[span.start]}, {"end", codePoints_[span.end]}};
    }

private:
    const QString& text_;
    std::vector<int> codePoints_;
};

} // namespace

QJsonObject toJson(const Review& review) {
    const SpanWriter inSource(review.source.text);
    const SpanWriter inTarget(review.target.text);
    QJsonArray words;
    for (int i = 0; i < review.source.words.size(); ++i) {
        QJsonObject word = inSource(review.source.words[i].span);
        word["coverage"] = review.words.coverage(i);
        word["omission_risk"] = review.omissionRisk[i];
        words << word;
    }
    QJsonArray targetWords;
    for (int j = 0; j < review.target.words.size(); ++j) {
        QJsonObject word = inTarget(review.target.words[j].span);
        word["addition_risk"] = review.additionRisk[j];
        if (review.target.words[j].span.length() > 0)
            targetWords << word;
    }
    QJsonArray findings;
    for (const Finding& finding : review.findings) {
        QJsonObject object = finding.inSource ? inSource(finding.span) : inTarget(finding.span);
        object["kind"] = nameOf(finding.kind);
        object["side"] = finding.inSource ? "source" : "target";
        object["reason"] = finding.reason;
        object["confidence"] = finding.confidence;
        findings << object;
    }
    return {{"source", review.source.text},
            {"translation", review.target.text},
            {"words", words},
            {"target_words", targetWords},
            {"findings", findings},
            {"risk", review.risk()}};
}

QJsonObject toJson(const Hypothesis& hypothesis, const Model& model) {
    const auto array = [](const auto& values) {
        QJsonArray result;
        for (const auto value : values)
            result << value;
        return result;
    };
    return {{"text", model.text(hypothesis.tokens)},   {"ids", array(hypothesis.tokens)},
            {"finished", hypothesis.finished},         {"score", hypothesis.score.total()},
            {"log_prob", hypothesis.measures.logProb}, {"coverage_score", hypothesis.measures.coverageScore},
            {"coverage", array(hypothesis.coverage())}};
}

QJsonArray hypothesesJson(const Trace& trace, const Model& model) {
    QJsonArray array;
    for (const Hypothesis& hypothesis : trace.hypotheses(trace.lastStep()))
        array << toJson(hypothesis, model);
    return array;
}

} // namespace beamscope
