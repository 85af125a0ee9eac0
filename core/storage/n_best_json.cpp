#include "core/storage/n_best_json.h"

#include "core/model/model.h"
#include "core/storage/n_best_fields.h"

#include <QJsonArray>

namespace beamscope {
namespace {

constexpr double kLeastImportedScore = -1e9;

QJsonArray tokensJson(QStringList tokens) {
    return QJsonArray::fromStringList(tokens.replaceInStrings(" ", "▁"));
}

/// A list of tokens, or a text whose tokens have spaces between them.
QStringList tokensFrom(const CheckedJson& json) {
    if (json.value().isString())
        return spacedTokens(json.text().simplified().split(' ', Qt::SkipEmptyParts));
    QStringList tokens;
    for (const CheckedJson& token : json.items(0, kMaxOutputTokens))
        tokens << token.text();
    return spacedTokens(tokens);
}

NBest::Item nBestItemFrom(const CheckedJson& json, int sources) {
    json.allowOnly({"tokens", "log_prob", "log_probs", "attention", "finished"});
    NBest::Item item{tokensFrom(json["tokens"]), !json.has("finished") || json["finished"].flag()};
    if (json.has("log_probs")) {
        std::vector<double> logProbs;
        for (const CheckedJson& value : json["log_probs"].items(item.tokens.size(), item.length()))
            logProbs.push_back(value.number(kLeastImportedScore, 1));
        setTokenScores(item, std::move(logProbs));
    }
    if (json.has("log_prob") || !json.has("log_probs"))
        item.logProb = json["log_prob"].number(kLeastImportedScore, -kLeastImportedScore);
    if (json.has("attention")) {
        AttentionRows rows;
        for (const CheckedJson& row : json["attention"].items(item.tokens.size(), item.length())) {
            rows.emplace_back();
            for (const CheckedJson& weight : row.items(sources, sources + 1))
                rows.back().push_back(static_cast<float>(weight.number(0, 1000)));
        }
        setAttention(item, std::move(rows), sources);
    }
    return item;
}

} // namespace

QJsonObject toJson(const NBest& list) {
    QJsonArray hypotheses;
    for (const NBest::Item& item : list.items) {
        QJsonObject object{{"tokens", tokensJson(item.tokens)}, {"log_prob", item.logProb}};
        if (!item.finished)
            object["finished"] = false;
        if (!item.logProbs.empty())
            object["log_probs"] = QJsonArray::fromVariantList({item.logProbs.begin(), item.logProbs.end()});
        QJsonArray rows;
        for (const std::vector<float>& row : item.attention) {
            QJsonArray weights;
            for (const float weight : row)
                weights << shortest(weight);
            rows << weights;
        }
        if (!rows.isEmpty())
            object["attention"] = rows;
        hypotheses << object;
    }
    QJsonObject object{{"system", list.system}, {"source", tokensJson(list.source)}, {"hypotheses", hypotheses}};
    if (list.alignedByReader)
        object["aligned_by_reader"] = true;
    return object;
}

NBest nBestFromJson(const CheckedJson& json) {
    json.allowOnly({"system", "source", "hypotheses", "aligned_by_reader"});
    NBest list{.system = json.has("system") ? json["system"].text() : QString(),
               .source = tokensFrom(json["source"]),
               .alignedByReader = json.has("aligned_by_reader") && json["aligned_by_reader"].flag()};
    for (const CheckedJson& item : json["hypotheses"].items(1, kMaxBeam))
        list.items.push_back(nBestItemFrom(item, static_cast<int>(list.source.size())));
    return completed(std::move(list));
}

} // namespace beamscope
