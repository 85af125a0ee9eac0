#include "core/common/files.h"

#include "core/common/error.h"

#include <QDir>
#include <QJsonDocument>
#include <QLocale>
#include <QSaveFile>
#include <QStandardPaths>

namespace beamscope {

QString nameOfFile(const QString& path) {
    return path == "-" ? "standard input" : path;
}

QByteArray readFile(const QString& path, qint64 limit) {
    const QString name = nameOfFile(path);
    QFile file(path == "-" ? QString() : path);
    if (!(path == "-" ? file.open(stdin, QIODevice::ReadOnly) : file.open(QIODevice::ReadOnly)))
        throw Error(QString("Cannot read %1: %2.").arg(name, file.errorString()));
    // Pipes and devices have no size, so the limit is also checked while reading.
    QByteArray bytes;
    while (file.size() <= limit && bytes.size() <= limit) {
        const QByteArray block = file.read(1 << 20);
        if (file.error() != QFile::NoError)
            throw Error(QString("Cannot read %1: %2.").arg(name, file.errorString()));
        if (block.isEmpty())
            return bytes;
        bytes += block;
    }
    const QString size = QLocale::c().formattedDataSize(limit, 0, QLocale::DataSizeTraditionalFormat);
    throw Error(QString("%1 is larger than the limit of %2.").arg(name, size));
}

void writeFile(const QString& path, const QByteArray& bytes) {
    QDir().mkpath(QFileInfo(path).absolutePath());
    QSaveFile file(path);
    // QSaveFile::commit() does not notice a failure to write its last buffer, hence the flush.
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.flush() || !file.commit())
        throw Error(QString("Cannot write %1: %2.").arg(path, file.errorString()));
}

QJsonObject readJson(const QString& path, qint64 limit) {
    QJsonParseError error{};
    const QJsonDocument document = QJsonDocument::fromJson(readFile(path, limit), &error);
    if (error.error != QJsonParseError::NoError)
        throw Error(QString("%1 is not valid JSON: %2 at byte %3.")
                        .arg(path, error.errorString(), QString::number(error.offset)));
    if (!document.isObject())
        throw Error(QString("%1 does not hold a JSON object.").arg(path));
    return document.object();
}

void writeJson(const QString& path, const QJsonObject& object) {
    writeFile(path, QJsonDocument(object).toJson());
}

QString dataFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/beamscope";
}

} // namespace beamscope
