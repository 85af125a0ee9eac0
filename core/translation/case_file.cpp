#include "core/translation/case_file.h"

#include "core/common/files.h"
#include "core/storage/inspection_json.h"
#include "core/translation/document_json.h"

#include <QJsonDocument>

namespace beamscope {
namespace {

const QString kCaseFormat = QStringLiteral("beamscope-case");

Case caseFrom(const CheckedJson& json) {
    if (json["text"].text().size() > kMaxCaseText)
        json["text"].refuse(QString("at most %1 characters").arg(kMaxCaseText));
    const bool first = json["version"].integer(1, kCaseVersion) == 1;
    Case work{.document = first ? documentOfVersion1(json) : documentFromJson(json),
              .origin = json.has("origin") ? json["origin"].text() : QString(),
              .originHash = json.has("origin_hash") ? json["origin_hash"].text() : QString()};
    for (const CheckedJson& inspection : json["inspections"].items(0, kMaxCaseInspections))
        work.inspections.push_back(std::make_shared<const Inspection>(inspectionFromJson(inspection)));
    return work;
}

} // namespace

void writeCase(const QString& path, const Case& work) {
    QJsonArray inspections;
    for (const auto& inspection : work.inspections)
        inspections << toJson(*inspection);
    QJsonObject object = toJson(work.document);
    object["format"] = kCaseFormat;
    object["version"] = kCaseVersion;
    object["inspections"] = inspections;
    if (!work.origin.isEmpty()) {
        object["origin"] = work.origin;
        object["origin_hash"] = work.originHash;
    }
    const QByteArray bytes = QJsonDocument(object).toJson(QJsonDocument::Compact) + '\n';
    if (bytes.size() > kMaxCaseBytes || work.document.source().size() > kMaxCaseText ||
        inspections.size() > kMaxCaseInspections)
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
        return caseFrom(CheckedJson(object));
    } catch (const std::exception& error) {
        throw Error(QString("%1 is damaged: %2").arg(path, error.what()));
    }
}

} // namespace beamscope
