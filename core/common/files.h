#pragma once

#include <QByteArray>
#include <QJsonObject>
#include <QString>

namespace beamscope {

/// What messages call a path.
QString nameOfFile(const QString& path);

/// The whole file; "-" is standard input. Throws Error, naming the file and the cause, if it cannot be read or is over
/// `limit` bytes.
QByteArray readFile(const QString& path, qint64 limit = qint64{64} << 20);

/// Replaces the file all at once or not at all, making its folder if need be. Throws Error, naming the cause.
void writeFile(const QString& path, const QByteArray& bytes);

/// The SHA-256 of a file in hexadecimal, to tell whether it has changed; empty if it cannot be read.
QString hashOfFile(const QString& path);

/// Throws Error unless the file holds one JSON object.
QJsonObject readJson(const QString& path, qint64 limit = qint64{64} << 20);
void writeJson(const QString& path, const QJsonObject& object);

/// Where Beamscope keeps what it learns for this user: $XDG_DATA_HOME/beamscope. It holds their texts, so only they
/// may enter it or read what writeFile() puts there.
QString dataFolder();

} // namespace beamscope
