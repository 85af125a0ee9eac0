#include "ui/inspect/data_export.h"

#include "core/model/model_settings.h"
#include "core/text/csv.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace beamscope {
namespace {

/// One object for each row after the first, which has the keys.
QJsonArray recordsOf(const std::vector<QVariantList>& rows, int keys) {
    QJsonArray records;
    for (std::size_t row = 1; row < rows.size(); ++row) {
        QJsonObject record;
        for (int key = 0; key < keys; ++key)
            record[rows.front()[key].toString()] = QJsonValue::fromVariant(rows[row][key]);
        records << record;
    }
    return records;
}

QByteArray hypothesesBytes(const Inspection& inspection, int step, const QString& suffix) {
    std::vector<QVariantList> rows{{"rank", "text", "finished", "length", "log_prob", "length_norm", "coverage_score",
                                    "coverage_penalty", "score"}};
    for (const Hypothesis& hypothesis : inspection.trace.hypotheses(step)) {
        const Measures& measures = hypothesis.measures;
        rows.push_back({static_cast<int>(rows.size()), inspection.text(hypothesis.tokens), hypothesis.finished,
                        static_cast<int>(hypothesis.tokens.size()), measures.logProb, measures.lengthNorm,
                        measures.coverageScore, measures.coveragePenalty, hypothesis.score.total()});
    }
    if (suffix == "csv")
        return csvBytes(rows);
    return QJsonDocument(QJsonObject{{"source", inspection.source.text},
                                     {"settings", toJson(inspection.trace.options)},
                                     {"attention", inspection.attention.toString()},
                                     {"step", step + 1},
                                     {"hypotheses", recordsOf(rows, rows.front().size())}})
        .toJson();
}

QByteArray attentionBytes(const CoverageTable& table, const QString& suffix) {
    std::vector<QVariantList> rows{{"source", "coverage", "coverage_score", "coverage_penalty"}};
    const int keys = rows.front().size();
    QJsonArray targets;
    for (const CoverageTable::Column& column : table.columns) {
        const QString text = column.end && column.text.isEmpty() ? "</s>" : column.text;
        targets << text;
        rows.front() << text;
    }
    QJsonArray weights;
    QJsonArray wordWeights;
    const auto cell = [](std::optional<double> term) { return term ? QVariant(*term) : QVariant(); };
    for (int row = 0; row < table.rows.size(); ++row) {
        const CoverageTable::Row& source = table.rows[row];
        wordWeights << source.weight;
        QVariantList attention;
        for (int column = 0; column < table.columns.size(); ++column)
            attention << table.weights.at(row, column);
        weights << QJsonArray::fromVariantList(attention);
        rows.push_back(QVariantList{source.text, source.coverage, cell(source.score), cell(source.penalty)} +
                       attention);
    }
    if (suffix == "csv")
        return csvBytes(rows);
    return QJsonDocument(QJsonObject{{"beta", table.beta},
                                     {"sources", recordsOf(rows, keys)},
                                     {"weights", wordWeights},
                                     {"targets", targets},
                                     {"attention", weights}})
        .toJson();
}

} // namespace

Export hypothesesData(std::shared_ptr<const Inspection> inspection, int step) {
    return {QObject::tr("Hypotheses as data"),
            {"json", "csv"},
            [inspection = std::move(inspection), step](const QString& suffix) {
                return hypothesesBytes(*inspection, step, suffix);
            }};
}

Export attentionData(CoverageTable table) {
    return {QObject::tr("Attention as data"), {"json", "csv"}, [table = std::move(table)](const QString& suffix) {
                return attentionBytes(table, suffix);
            }};
}

} // namespace beamscope
