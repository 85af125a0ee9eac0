#pragma once

#include "core/common/files.h"
#include "tests/support/test.h"

#include <QDir>
#include <QTemporaryDir>

namespace beamscope::test {

/// The folders of tests/fixtures/models, which tests/tools/make_tiny_models.py describes.
inline const QStringList kTinyModels{"t5", "flan", "marian", "marian-separate"};
/// Those of the families that the reference search does not run.
inline const QStringList kTinyFamilies{"madlad", "mt5", "m2m100", "nllb", "mbart", "mozilla"};

inline QString tinyModel(const QString& name) {
    return fixture("models/" + name);
}

/// A temporary copy of a model's folder, to be changed or damaged.
class ModelCopy : public QTemporaryDir {
public:
    explicit ModelCopy(const QDir& original) {
        for (const QString& file : original.entryList(QDir::Files))
            write(file, readFile(original.filePath(file)));
    }

    QByteArray read(const QString& file) const { return readFile(filePath(file)); }
    void write(const QString& file, const QByteArray& bytes) const { writeFile(filePath(file), bytes); }
    /// Changes one key of a JSON file. An undefined value removes it.
    void set(const QString& file, const QString& key, const QJsonValue& value) const {
        QJsonObject object = readJson(filePath(file));
        object.insert(key, value);
        writeJson(filePath(file), object);
    }
};

} // namespace beamscope::test
