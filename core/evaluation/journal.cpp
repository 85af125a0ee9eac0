#include "core/evaluation/journal.h"

#include <QCoreApplication>
#include <QCryptographicHash>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QtEndian>

namespace beamscope {

QJsonObject toJson(const Decoded& decoded) {
    QJsonObject object{{"text", decoded.text}};
    if (decoded.cut)
        object["cut"] = true;
    if (decoded.budget > 0)
        object["budget"] = decoded.budget;
    if (decoded.omissions >= 0)
        object["omissions"] = decoded.omissions;
    return object;
}

Decoded decodedFromJson(const QJsonObject& object) {
    return {object["text"].toString(), object["cut"].toBool(), object["budget"].toInt(),
            std::clamp(object["omissions"].toInt(-1), -1, kMaxSourcePieces)};
}

Journal::Key Journal::keyFor(const QString& description) {
    // Any change to the program may change a result, and its version number does not change with each.
    static const QString program = [] {
        const QFileInfo file(QCoreApplication::applicationFilePath());
        return QString("%1 %2\n").arg(file.size()).arg(file.lastModified().toMSecsSinceEpoch());
    }();
    return qFromBigEndian<Key>(
        QCryptographicHash::hash((program + description).toUtf8(), QCryptographicHash::Sha256).constData());
}

Journal::Journal(const QString& path, bool fresh, const Progress& progress) : file_(path) {
    QDir().mkpath(QFileInfo(path).absolutePath());
    if (!file_.open(QIODevice::WriteOnly | (fresh ? QIODevice::Truncate : QIODevice::Append)))
        throw Error(QString("Cannot write %1: %2.").arg(path, file_.errorString()));
    QFile earlier(path);
    if (!earlier.open(QIODevice::ReadOnly))
        throw Error(QString("Cannot read %1: %2.").arg(path, earlier.errorString()));

    // A line that an interruption cut short is no JSON, and so adds nothing.
    QByteArray line = "\n";
    while (!earlier.atEnd() && !line.isEmpty()) {
        progress.report("Reading earlier results", earlier.pos(), earlier.size());
        line = earlier.readLine();
        remember(QJsonDocument::fromJson(line).object());
    }
    if (!line.endsWith('\n'))
        append("\n");
}

const Decoded* Journal::find(const QString& source, Key key) const {
    return results_.value(source).value(key).get();
}

void Journal::add(const QString& source, const std::vector<Result>& results) {
    QJsonArray outputs;
    for (const Result& result : results) {
        QStringList keys;
        for (const Key key : result.keys)
            keys << QString::number(key, 36);
        QJsonObject output = toJson(result.decoded);
        output["keys"] = keys.join(' ');
        outputs << output;
    }
    const QJsonObject record{{"source", source}, {"outputs", outputs}};
    append(QJsonDocument(record).toJson(QJsonDocument::Compact) + '\n');
    remember(record);
}

void Journal::remember(const QJsonObject& record) {
    auto& known = results_[record["source"].toString()];
    for (const QJsonValue output : record["outputs"].toArray()) {
        const auto decoded = std::make_shared<const Decoded>(decodedFromJson(output.toObject()));
        for (const QString& key : output["keys"].toString().split(' '))
            known[key.toULongLong(nullptr, 36)] = decoded;
    }
}

void Journal::append(const QByteArray& bytes) {
    if (file_.write(bytes) != bytes.size() || !file_.flush())
        throw Error(QString("Cannot write %1: %2.").arg(file_.fileName(), file_.errorString()));
}

} // namespace beamscope
