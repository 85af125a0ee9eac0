#include "core/common/files.h"

#include "core/common/error.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonDocument>
#include <QLocale>
#include <QSaveFile>
#include <QStandardPaths>

#include <filesystem>

namespace beamscope {
namespace {

QString dataPath() {
    return QDir::cleanPath(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/beamscope");
}

} // namespace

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
    const auto failure = [&path](const QString& cause) {
        return Error(QString("Cannot write %1: %2.").arg(path, cause));
    };
    const QFileInfo place(path);
    std::error_code error;
    std::filesystem::create_directories(place.filesystemAbsolutePath(), error);
    if (error)
        throw failure(QString::fromStdString(error.message()));

    // Qt names no cause when it fails to empty its buffer, or writes only a part. The next write then does.
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        throw failure(file.errorString());
    if (place.absoluteFilePath().startsWith(dataPath() + '/'))
        file.setPermissions(QFile::ReadOwner | QFile::WriteOwner);
    for (qint64 done = 0; done < bytes.size();) {
        const qint64 written = file.write(bytes.constData() + done, bytes.size() - done);
        if (written <= 0)
            throw failure(file.errorString());
        done += written;
    }
    if (!file.commit())
        throw failure(file.errorString());
}

QString hashOfFile(const QString& path) {
    QFile file(path);
    QCryptographicHash hash(QCryptographicHash::Sha256);
    const bool read = QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) && hash.addData(&file);
    return read ? hash.result().toHex() : QString();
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
    // A folder that cannot be made is reported by whoever writes to it; reading needs none.
    QString path = dataPath();
    QDir().mkpath(path);
    QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    return path;
}

} // namespace beamscope
