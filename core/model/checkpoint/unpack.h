#pragma once

#include <QByteArray>
#include <QString>

namespace beamscope {

/// What a large file starts with in a clone that was made without Git LFS.
inline constexpr auto kGitLfsPointer = "version https://git-lfs";

/// Whether the name ends in .gz or .zst.
bool isPacked(const QString& path);

/// A whole file, unpacked if isPacked(). Throws Error, naming the file, if it is damaged or comes to over `limit`
/// bytes.
QByteArray readUnpacked(const QString& path, qint64 limit = qint64{256} << 20);

} // namespace beamscope
