#include "core/wording/review_json.h"

#include "core/wording/findings.h"
#include "core/wording/mends.h"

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

/// The best hypotheses of several passages as one.
QJsonObject joinedWinners(const Translation& translation) {
    QJsonObject joined{{"text", translation.text()}, {"finished", true}};
    for (const Passage& passage : translation.passages) {
        const QJsonObject winner = passage.hypotheses.at(0).toObject();
        for (const char* sum : {"score", "log_prob", "coverage_score"})
            joined[sum] = joined[sum].toDouble() + winner[sum].toDouble();
        for (const char* list : {"ids", "coverage"})
            joined[list] = QJsonArray::fromVariantList(joined[list].toArray().toVariantList() +
                                                       winner[list].toArray().toVariantList());
    }
    return joined;
}

} // namespace

QJsonObject toJson(const Review& review) {
    const SpanWriter inSource(review.source);
    const SpanWriter inTarget(review.target);
    QJsonArray words;
    for (const SourceWord& word : review.sourceWords) {
        QJsonObject object = inSource(word.span);
        object["coverage"] = word.coverage;
        object["omission_risk"] = word.omissionRisk;
        words << object;
    }
    QJsonArray targetWords;
    for (const TargetWord& word : review.targetWords) {
        QJsonObject object = inTarget(word.span);
        object["addition_risk"] = word.additionRisk;
        object["doubt"] = word.doubt;
        targetWords << object;
    }
    QJsonArray findings;
    for (const Finding& finding : review.findings) {
        QJsonObject object = finding.inSource ? inSource(finding.span) : inTarget(finding.span);
        object["kind"] = nameOf(finding.kind);
        object["side"] = finding.inSource ? "source" : "target";
        object["cause"] = finding.cause.code;
        object["reason"] = reasonOf(finding);
        object["severity"] = nameOf(severityOf(finding));
        object["confidence"] = finding.confidence;
        findings << object;
    }
    QJsonArray checked;
    for (const FindingKind kind : review.checked.kinds())
        checked << nameOf(kind);
    return {{"source", review.source}, {"translation", review.target},
            {"words", words},          {"target_words", targetWords},
            {"findings", findings},    {"risk", review.risk()},
            {"doubt", review.doubt},   {"checked", checked}};
}

QJsonObject toJson(const Translation& translation) {
    QJsonObject object = toJson(translation.review);
    const SpanWriter inTarget(translation.text());
    QJsonArray repairs;
    for (const Mend& mend : translation.mends) {
        QJsonObject repair = inTarget(mend.span);
        repair["reason"] = reasonOf(mend);
        repairs << repair;
    }
    object["repairs"] = repairs;

    const bool single = translation.passages.size() == 1;
    QJsonArray passages;
    for (const Passage& passage : translation.passages) {
        QJsonObject entry{{"model_source", passage.modelSource}, {"model_output", passage.modelTarget}};
        if (!single)
            entry["hypotheses"] = passage.hypotheses;
        passages << entry;
    }
    object["passages"] = passages;
    object["hypotheses"] = single ? translation.passages.front().hypotheses : QJsonArray{joinedWinners(translation)};
    return object;
}

} // namespace beamscope
