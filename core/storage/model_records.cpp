#include "core/storage/model_records.h"

#include "core/common/files.h"
#include "core/storage/catalogue.h"
#include "core/storage/hub_connection.h"

#include <QDate>

namespace beamscope {
namespace {

constexpr int kDaysOfARefusal = 30;

QString recordsFile() {
    return dataFolder() + "/model-records.json";
}

QString refusalKey() {
    return "refused by " + QUrl(hubEndpoint()).toString(QUrl::RemoveUserInfo | QUrl::StripTrailingSlash);
}

QString examinationKey(const QString& from, const QString& to) {
    return QString("examined %1-%2").arg(from, to);
}

} // namespace

ModelRecords::ModelRecords() {
    try {
        models_ = readJson(recordsFile());
    } catch (const Error&) { // nothing has been learnt yet, or it will be learnt again
    }
}

bool ModelRecords::refused(const QString& name) const {
    const QDate day = QDate::fromString(value(name, refusalKey()).toString(), Qt::ISODate);
    return day.isValid() && day.daysTo(QDate::currentDate()) < kDaysOfARefusal;
}

void ModelRecords::setRefused(const QString& name, bool refused) {
    set(name, refusalKey(), refused ? QJsonValue(QDate::currentDate().toString(Qt::ISODate)) : QJsonValue::Undefined);
}

std::optional<Examination> ModelRecords::examination(const QString& name, const QString& from, const QString& to,
                                                     const QString& revision) const {
    const QJsonValue record = value(name, examinationKey(from, to));
    if (!record.isObject() || (!revision.isEmpty() && record["revision"] != revision))
        return std::nullopt;
    return Examination{record["sentences"].toInt(), record["sound"].toInt()};
}

void ModelRecords::setExamination(const QString& name, const QString& from, const QString& to, const QString& revision,
                                  const Examination& examination) {
    set(name, examinationKey(from, to),
        QJsonObject{{"revision", revision}, {"sentences", examination.sentences}, {"sound", examination.sound}});
}

bool ModelRecords::mention(const QString& name) {
    const bool first = !value(name, "mentioned").toBool();
    set(name, "mentioned", true);
    return first;
}

void ModelRecords::forget(const QString& name) {
    if (!models_.take(listedName(name)).isUndefined())
        save();
}

QJsonValue ModelRecords::value(const QString& name, const QString& key) const {
    return models_[listedName(name)][key];
}

void ModelRecords::set(const QString& name, const QString& key, const QJsonValue& value) {
    if (this->value(name, key) == value)
        return;
    QJsonObject record = models_.value(listedName(name)).toObject();
    record.insert(key, value);
    models_[listedName(name)] = record;
    save();
}

void ModelRecords::save() const {
    try {
        writeJson(recordsFile(), models_);
    } catch (const Error& error) {
        qWarning("%s", error.what());
    }
}

} // namespace beamscope
