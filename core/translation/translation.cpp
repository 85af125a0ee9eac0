#include "core/translation/translation.h"

#include "core/translation/segment_json.h"

namespace beamscope {
namespace {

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

/// A review that holds just what toJson() reads of one.
Review reviewForJson(const Passage& passage) {
    Review result{.source = {passage.source}, .target = {passage.text}, .findings = passage.findings};
    result.words = {static_cast<int>(passage.sourceWords.size()), 1};
    for (const SourceWord& word : passage.sourceWords) {
        result.source.words.push_back({word.span});
        result.words.weights.push_back(word.coverage);
        result.omissionRisk.push_back(word.omissionRisk);
    }
    for (const TargetWord& word : passage.targetWords) {
        result.target.words.push_back({word.span});
        result.additionRisk.push_back(word.additionRisk);
    }
    return result;
}

} // namespace

QString Translation::source() const {
    QString joined;
    for (const Passage& passage : passages)
        joined += passage.source;
    return joined;
}

QString Translation::text() const {
    QString joined;
    for (const Passage& passage : passages)
        joined += passage.text;
    return joined;
}

Passage Translation::whole() const {
    Passage all;
    for (const Passage& passage : passages) {
        const int inSource = static_cast<int>(all.source.size());
        const int inText = static_cast<int>(all.text.size());
        for (const SourceWord& word : passage.sourceWords)
            all.sourceWords.push_back({word.span.moved(inSource), word.coverage, word.omissionRisk});
        for (const TargetWord& word : passage.targetWords)
            all.targetWords.push_back(
                {word.span.moved(inText), word.source.moved(inSource), word.offset, word.additionRisk});
        for (const Finding& finding : passage.findings)
            all.findings.emplace_back(finding).span = finding.span.moved(finding.inSource ? inSource : inText);
        for (const Mend& mend : passage.mends)
            all.mends.push_back({mend.span.moved(inText), mend.reason});
        all.source += passage.source;
        all.text += passage.text;
    }
    return all;
}

std::pair<int, int> Translation::wordAt(int position) const {
    for (int index = 0; index < passages.size(); ++index) {
        const std::vector<TargetWord>& words = passages[index].targetWords;
        for (int word = 0; word < words.size(); ++word)
            if (words[word].span.contains(position))
                return {index, word};
        position -= static_cast<int>(passages[index].text.size());
    }
    return {-1, -1};
}

QJsonObject toJson(const Translation& translation) {
    const Passage whole = translation.whole();
    QJsonObject object = toJson(reviewForJson(whole));
    const auto points = [&whole](int units) { return QStringView(whole.text).left(units).toUcs4().size(); };
    QJsonArray repairs;
    for (const Mend& mend : whole.mends)
        repairs << QJsonObject{{"text", mend.span.of(whole.text)},
                               {"start", points(mend.span.start)},
                               {"end", points(mend.span.end)},
                               {"reason", mend.reason}};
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
