#include "core/storage/inspection_json.h"

#include "core/model/model_settings.h"
#include "core/storage/n_best_json.h"

#include <algorithm>

namespace beamscope {
namespace {

constexpr int kLargestToken = 1 << 24;
constexpr int kMostLosers = 16;
constexpr double kLowestLogProb = -1e9;

QJsonObject stepJson(const Step& step, const Step* before) {
    QVariantList rows(before != nullptr ? before->beam.size() : 1);
    const auto entriesJson = [&](const std::vector<Entry>& entries) {
        QJsonArray list;
        for (const Entry& entry : entries) {
            QJsonArray fields{entry.parent, entry.token, std::max(entry.measures.logProb, kLowestLogProb)};
            if (entry.guided)
                fields << true;
            list.append(fields);
            QVariant& row = rows[std::max(entry.parent, 0)];
            if (row.isValid() || (before != nullptr && before->beam[entry.parent].finished))
                continue;
            QJsonArray weights;
            for (const float weight : entry.focus->attention)
                weights << shortest(weight);
            row = weights;
        }
        return list;
    };
    QJsonObject object{{"beam", entriesJson(step.beam)}, {"losers", entriesJson(step.losers)}};
    object["attention"] = QJsonArray::fromVariantList(rows);
    return object;
}

SplitText sourceFromJson(const CheckedJson& json) {
    const QString text = json["source"].text();
    std::vector<Piece> pieces;
    for (const CheckedJson& item : json["source_pieces"].items(1, kMaxSourcePieces)) {
        pieces.push_back({item["id"].integer(0, kLargestToken), item["span"].span(text.size()), 0,
                          !item["unknown"].isNull() && item["unknown"].flag()});
        if (pieces.size() > 1 && pieces.back().span.start < pieces[pieces.size() - 2].span.start)
            item["span"].refuse("in order");
    }
    return SplitText::from(text, std::move(pieces));
}

std::vector<int> coverageUnits(const Inspection& inspection) {
    std::vector<int> units;
    for (const Piece& piece : inspection.source.pieces)
        units.push_back(inspection.attention.byWord ? piece.word : static_cast<int>(units.size()));
    return units;
}

std::vector<double> weightsFromJson(const CheckedJson& json, const Inspection& inspection) {
    std::vector<double> weights;
    const int units = coverageUnits(inspection).back() + 1;
    if (inspection.attention.weigh)
        for (const CheckedJson& weight : json["weights"].items(units, units))
            weights.push_back(weight.number(0, 1));
    return weights;
}

/// Grows a prefix tree from the recorded attention, as the search did from the model's.
class StepReader {
public:
    StepReader(Inspection& inspection, std::vector<double> weights)
        : inspection_(inspection),
          tree_(nullptr, nullptr, coverageUnits(inspection), std::move(weights)), prefixes_{tree_.root()} {}

    void read(const CheckedJson& json) {
        Trace& trace = inspection_.trace;
        rows_ = json["attention"].items(prefixes_.size(), prefixes_.size());
        auto step = std::make_shared<Step>();
        for (const CheckedJson& entry : json["beam"].items(1, trace.options.beam))
            step->beam.push_back(entryFrom(entry));
        for (const CheckedJson& entry : json["losers"].items(0, kMostLosers))
            step->losers.push_back(entryFrom(entry));

        std::vector<std::shared_ptr<Prefix>> next;
        for (const Entry& entry : step->beam)
            next.push_back(entry.finished ? nullptr : tree_.child(prefixes_[std::max(entry.parent, 0)], entry.token));
        prefixes_ = std::move(next);
        trace.steps.push_back(step);
    }

private:
    Entry entryFrom(const CheckedJson& json) {
        const Trace& trace = inspection_.trace;
        const std::vector<CheckedJson> fields = json.items(3, 4);
        const bool first = trace.steps.empty();
        const int parent = fields[0].integer(first ? -1 : 0, first ? -1 : static_cast<int>(prefixes_.size()) - 1);
        Entry entry = first ? Entry() : trace.steps.back()->beam[parent];
        entry.parent = parent;
        if (entry.finished)
            return entry;

        Prefix& prefix = *prefixes_[std::max(parent, 0)];
        if (!prefix.focus) {
            StepQuery answer;
            for (const CheckedJson& weight :
                 rows_[std::max(parent, 0)].items(tree_.sourceLength(), tree_.sourceLength()))
                answer.attention.push_back(static_cast<float>(weight.number(0, 1000)));
            tree_.remember(prefix, std::move(answer));
        }
        const Token token = fields[1].integer(0, kLargestToken);
        entry = entryAfter(prefix, token, token == inspection_.endToken, fields[2].number(kLowestLogProb, 1),
                           trace.options);
        entry.parent = parent;
        entry.guided = fields.size() > 3 && fields[3].flag();
        return entry;
    }

    Inspection& inspection_;
    PrefixTree tree_;
    std::vector<std::shared_ptr<Prefix>> prefixes_; ///< [last beam]; null for a finished hypothesis
    std::vector<CheckedJson> rows_;
};

} // namespace

QJsonArray weightsJson(const Focus& focus) {
    QJsonArray weights;
    for (std::size_t unit = 0; unit < focus.coverage.size(); ++unit)
        weights << focus.weightOf(unit);
    return weights;
}

QJsonObject toJson(const Inspection& inspection) {
    if (inspection.imported)
        return {{"imported", toJson(*inspection.imported)}, {"search", toJson(inspection.trace.options)}};
    QJsonArray sourcePieces;
    for (const Piece& piece : inspection.source.pieces) {
        QJsonObject fields{{"id", piece.id}, {"span", toJson(piece.span)}};
        if (piece.unknown)
            fields["unknown"] = true;
        sourcePieces << fields;
    }
    QJsonArray targetPieces;
    for (const auto& [token, text] : inspection.pieces)
        targetPieces.append(QJsonArray{token, text});
    QJsonArray steps;
    const Step* before = nullptr;
    for (const auto& step : inspection.trace.steps)
        steps << stepJson(*step, std::exchange(before, step.get()));
    QJsonObject object{{"source", inspection.source.text},
                       {"model", inspection.model},
                       {"source_pieces", sourcePieces},
                       {"target_pieces", targetPieces},
                       {"end_token", inspection.endToken},
                       {"attention", inspection.attention.toString()},
                       {"search", toJson(inspection.trace.options)},
                       {"done", inspection.trace.done},
                       {"steps", steps}};
    if (before != nullptr && inspection.attention.weigh)
        object["weights"] = weightsJson(*before->beam.front().focus);
    return object;
}

Inspection inspectionFromJson(const CheckedJson& json) {
    if (json.has("imported"))
        return rerank(std::make_shared<const NBest>(nBestFromJson(json["imported"])),
                      searchOptionsFromJson(json["search"].object()));
    Inspection inspection{
        .source = sourceFromJson(json),
        .attention = AttentionChoice::parse(json["attention"].text()),
        .trace = {.options = searchOptionsFromJson(json["search"].object()), .done = json["done"].flag()},
        .endToken = json["end_token"].integer(0, kLargestToken),
        .model = json.has("model") ? json["model"].text() : QString()};
    for (const CheckedJson& piece : json["target_pieces"].items()) {
        const std::vector<CheckedJson> fields = piece.items(2, 2);
        if (fields[1].text().size() > 256)
            piece.refuse("short pieces of words");
        inspection.pieces[fields[0].integer(0, kLargestToken)] = fields[1].text();
    }
    StepReader reader(inspection, weightsFromJson(json, inspection));
    for (const CheckedJson& step : json["steps"].items(1, kMaxOutputTokens))
        reader.read(step);
    return inspection;
}

} // namespace beamscope
