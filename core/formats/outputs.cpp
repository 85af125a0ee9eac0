#include "core/formats/outputs.h"

#include "core/common/error.h"
#include "core/common/files.h"

#include <QCoreApplication>
#include <QDir>
#include <QScopeGuard>
#include <QSet>

#include <filesystem>

namespace beamscope {
namespace {

std::filesystem::path nativePath(const QString& path) {
    return QFileInfo(path).filesystemAbsoluteFilePath();
}

QDir sharedFolder(const std::vector<SourceFile>& files) {
    QDir folder = QFileInfo(files.front().name).absoluteDir();
    for (const SourceFile& file : files)
        while (folder.relativeFilePath(QFileInfo(file.name).absoluteFilePath()).startsWith("../") && folder.cdUp()) {
        }
    return folder;
}

void requireFittingSuffix(const SourceFile& file, const QString& path) {
    const Format& format = formatOf(file);
    const QString suffix = QFileInfo(path).suffix().toLower();
    const bool unreadable = format.name == "docx" || format.name == "odt";
    for (const Format& other : formats()) {
        const bool fits = format.hasMarkup() ? other.filter == format.filter || (!unreadable && other.name == "text")
                                             : other.name != "pdf" && other.name != "docx" && other.name != "odt";
        if (other.suffixes.contains(suffix) && !fits && (suffix != QFileInfo(file.name).suffix() || suffix == "pdf"))
            throw UsageError(QString("The translation of %1 is a .%2 file, so it cannot be named %3.")
                                 .arg(file.name, translatedSuffix(file), path));
    }
}

/// Found out now, and not after an hour of translating.
void requireWritable(const QString& path) {
    QFileInfo folder(QFileInfo(path).absolutePath());
    while (!folder.exists())
        folder.setFile(folder.absolutePath());
    if (QFileInfo(path).isDir())
        throw Error(QString("Cannot write %1: it is a folder.").arg(path));
    if (!folder.isDir() || !folder.isWritable())
        throw Error(QString("Cannot write %1: %2 is not a folder that you may write to.").arg(path, folder.filePath()));
}

} // namespace

QStringList outputPaths(const std::vector<SourceFile>& files, const QString& output, const QStringList& alsoRead) {
    const bool folder = files.size() > 1 || output.endsWith('/') || QFileInfo(output).isDir();
    const QDir shared = sharedFolder(files);
    QSet<QString> read;
    for (const QString& path : alsoRead)
        read << QFileInfo(path).canonicalFilePath();
    for (const SourceFile& file : files)
        read << QFileInfo(file.name).canonicalFilePath();
    read.remove(QString());

    QStringList paths;
    for (const SourceFile& file : files) {
        const QFileInfo input(file.name);
        if (folder && !input.exists())
            throw UsageError("Standard input has no name to keep, so its output must be a file and not a folder.");
        const QString name = shared.relativeFilePath(input.absoluteFilePath()).chopped(input.suffix().size());
        const QString path = folder ? QDir(output).filePath(name + translatedSuffix(file)) : output;
        if (read.contains(QFileInfo(path).canonicalFilePath()))
            throw UsageError(QString("%1 is an input, and is never overwritten. Choose another output.").arg(path));
        if (paths.contains(path))
            throw UsageError(QString("Two translations would be written to %1.").arg(path));
        requireFittingSuffix(file, path);
        requireWritable(path);
        paths << path;
    }
    return paths;
}

void writeAll(const QStringList& paths, const QByteArrayList& contents) {
    if (paths.size() == 1)
        return writeFile(paths.front(), contents.front());
    // Only writing can fill the disk, so all is written before anything is renamed.
    const QString staged = QString(".%1.part").arg(QCoreApplication::applicationPid());
    const auto tidy = qScopeGuard([&] {
        for (const QString& path : paths)
            QFile::remove(path + staged);
    });
    for (qsizetype i = 0; i < paths.size(); ++i) {
        writeFile(paths[i] + staged, contents[i]);
        if (QFile::exists(paths[i]))
            QFile::setPermissions(paths[i] + staged, QFile::permissions(paths[i]));
    }
    for (const QString& path : paths) {
        std::error_code error;
        std::filesystem::rename(nativePath(path + staged), nativePath(path), error);
        if (error)
            throw Error(QString("Cannot write %1: %2.").arg(path, QString::fromStdString(error.message())));
    }
}

} // namespace beamscope
