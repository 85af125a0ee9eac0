#include "core/translation/case_file.h"

#include "core/common/files.h"
#include "core/storage/inspection_json.h"
#include "core/translation/translation_json.h"

#include <QJsonDocument>

namespace beamscope {
namespace {

const QString kCaseFormat = QStringLiteral("beamscope-case");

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
        Translation translation = segment["translation"].isNull()
                                      ? translationOfVersion1(segment["passages"], work.madeWith.options)
                                      : storedTranslation(segment);
        translation.chosen = segment["chosen"].flag();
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
        QJsonObject segment = storedJson(*translation);
        segment["start"] = start;
        segment["chosen"] = translation->chosen;
        segments << segment;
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
