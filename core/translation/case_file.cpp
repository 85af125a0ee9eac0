#include "core/translation/case_file.h"

#include "core/common/files.h"
#include "core/storage/inspection_json.h"

#include <QJsonDocument>

namespace beamscope {
namespace {

const QString kCaseFormat = QStringLiteral("beamscope-case");
const QStringList kMaskingNames{"stand-ins", "numbers", "lifted"};

QJsonObject passageJson(const Passage& passage) {
    QJsonArray sourceWords;
    for (const SourceWord& word : passage.sourceWords)
        sourceWords.append(QJsonArray{toJson(word.span), shortest(word.coverage), shortest(word.omissionRisk)});
    QJsonArray targetWords;
    for (const TargetWord& word : passage.targetWords)
        targetWords.append(
            QJsonArray{toJson(word.span), toJson(word.source), word.offset, shortest(word.additionRisk)});
    QJsonArray findings;
    for (const Finding& finding : passage.findings)
        findings << QJsonObject{{"kind", nameOf(finding.kind)},
                                {"in_source", finding.inSource},
                                {"span", toJson(finding.span)},
                                {"reason", finding.reason},
                                {"confidence", finding.confidence}};
    QJsonArray repairs;
    for (const Mend& mend : passage.mends)
        repairs << QJsonObject{{"span", toJson(mend.span)}, {"reason", mend.reason}};
    return {{"source", passage.source},
            {"translation", passage.text},
            {"source_words", sourceWords},
            {"target_words", targetWords},
            {"findings", findings},
            {"repairs", repairs},
            {"masking", kMaskingNames[static_cast<int>(passage.masking)]},
            {"model_source", passage.modelSource},
            {"model_output", passage.modelTarget}};
}

FindingKind findingKindFrom(const CheckedJson& json) {
    for (int kind = 0; kind <= static_cast<int>(FindingKind::Cut); ++kind)
        if (nameOf(static_cast<FindingKind>(kind)) == json.text())
            return static_cast<FindingKind>(kind);
    json.refuse("a kind of finding");
}

Passage passageFrom(const CheckedJson& json) {
    const qsizetype masking = kMaskingNames.indexOf(json["masking"].text());
    if (masking < 0)
        json["masking"].refuse("one of " + kMaskingNames.join(", "));
    Passage passage{.source = json["source"].text(),
                    .text = json["translation"].text(),
                    .masking = static_cast<Masking>(masking),
                    .modelSource = json["model_source"].text(),
                    .modelTarget = json["model_output"].text()};
    if (passage.text.contains('\r'))
        json["translation"].refuse("one line");
    const qsizetype sourceLength = passage.source.size();
    const qsizetype textLength = passage.text.size();
    for (const CheckedJson& word : json["source_words"].items()) {
        const std::vector<CheckedJson> fields = word.items(3, 3);
        passage.sourceWords.push_back({fields[0].span(sourceLength), static_cast<float>(fields[1].number(0, 1e6)),
                                       static_cast<float>(fields[2].number(0, 1))});
    }
    for (const CheckedJson& word : json["target_words"].items()) {
        const std::vector<CheckedJson> fields = word.items(4, 4);
        passage.targetWords.push_back({fields[0].span(textLength), fields[1].span(sourceLength),
                                       fields[2].integer(0, static_cast<int>(passage.modelTarget.size())),
                                       static_cast<float>(fields[3].number(0, 1))});
    }
    for (const CheckedJson& finding : json["findings"].items()) {
        const bool inSource = finding["in_source"].flag();
        passage.findings.push_back({findingKindFrom(finding["kind"]), inSource,
                                    finding["span"].span(inSource ? sourceLength : textLength),
                                    finding["reason"].text(), finding["confidence"].number(0, 1)});
    }
    for (const CheckedJson& repair : json["repairs"].items())
        passage.mends.push_back({repair["span"].span(textLength), repair["reason"].text()});
    return passage;
}

Case caseFrom(const CheckedJson& json) {
    const CheckedJson model = json["model"];
    Case work{.text = json["text"].text(),
              .breaks = json["keep_lines"].flag() ? LineBreaks::Keep : LineBreaks::Auto,
              .madeWith = {model["name"].text(), model["revision"].text(), model["from"].text(), model["to"].text(),
                           searchOptionsFromJson(json["search"].object()),
                           AttentionChoice::parse(json["attention"].text())},
              .origin = json["origin"].isNull() ? QString() : json["origin"].text()};
    if (work.text.size() > kMaxCaseText || work.text.contains('\r'))
        json["text"].refuse(QString("at most %1 characters, with no carriage return").arg(kMaxCaseText));
    for (const CheckedJson& segment : json["segments"].items()) {
        Translation translation{.chosen = segment["chosen"].flag()};
        for (const CheckedJson& passage : segment["passages"].items(1))
            translation.passages.push_back(passageFrom(passage));
        work.translations[segment["start"].integer(0, static_cast<int>(work.text.size()))] =
            std::make_shared<const Translation>(std::move(translation));
    }
    for (const CheckedJson& inspection : json["inspections"].items(0, 100))
        work.inspections.push_back(std::make_shared<const Inspection>(inspectionFromJson(inspection)));
    return work;
}

} // namespace

Provenance Provenance::of(const Engine& engine, const SearchOptions& options, const AttentionChoice& attention) {
    return {engine.name, engine.revision, engine.model->info().from, engine.model->info().to, options, attention};
}

void writeCase(const QString& path, const Case& work) {
    QJsonArray segments;
    for (const auto& [start, translation] : work.translations) {
        QJsonArray passages;
        for (const Passage& passage : translation->passages)
            passages << passageJson(passage);
        segments << QJsonObject{{"start", start}, {"chosen", translation->chosen}, {"passages", passages}};
    }
    QJsonArray inspections;
    for (const auto& inspection : work.inspections)
        inspections << toJson(*inspection);
    const Provenance& made = work.madeWith;
    QJsonObject object{
        {"format", kCaseFormat},
        {"version", kCaseVersion},
        {"text", work.text},
        {"keep_lines", work.breaks == LineBreaks::Keep},
        {"model", QJsonObject{{"name", made.model}, {"revision", made.revision}, {"from", made.from}, {"to", made.to}}},
        {"search", toJson(made.options)},
        {"attention", made.attention.toString()},
        {"segments", segments},
        {"inspections", inspections}};
    if (!work.origin.isEmpty())
        object["origin"] = work.origin;
    const QByteArray bytes = QJsonDocument(object).toJson(QJsonDocument::Compact) + '\n';
    if (bytes.size() > kMaxCaseBytes || work.text.size() > kMaxCaseText)
        throw Error(QString("Cannot write %1: the case is too large to be opened again.").arg(path));
    writeFile(path, bytes);
}

Case readCase(const QString& path) {
    const QJsonObject object = readJson(path, kMaxCaseBytes);
    if (object["format"] != kCaseFormat)
        throw Error(QString("%1 is not a Beamscope case file.").arg(path));
    if (object["version"].toDouble() > kCaseVersion)
        throw Error(
            QString("%1 was saved by a newer Beamscope, in version %2 of the format. This one reads version %3.")
                .arg(path, QString::number(object["version"].toDouble()), QString::number(kCaseVersion)));
    try {
        const CheckedJson json(object);
        json["version"].integer(1, kCaseVersion);
        return caseFrom(json);
    } catch (const std::exception& error) {
        throw Error(QString("%1 is damaged: %2").arg(path, error.what()));
    }
}

} // namespace beamscope
