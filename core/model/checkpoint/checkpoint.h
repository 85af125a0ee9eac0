#pragma once

#include "core/model/checkpoint/tensor_index.h"

#include <QFile>
#include <QStringList>

#include <functional>
#include <memory>

namespace beamscope {

class WeightsFile;

/// A model's weights: one file, or the shards that a file ending in .index.json lists. Every failure is an Error that
/// names the file.
class Checkpoint {
public:
    /// Writes one row of a table as fp32. It may be called from any thread, and may outlive the checkpoint.
    using RowReader = std::function<void(int row, float* out)>;

    explicit Checkpoint(const QString& path);

    /// What the hub calls weights, the best first.
    static QStringList usualNames();
    /// The weights of a model folder.
    static QString pathIn(const QString& folder);
    /// The files that an index lists; none for any other file.
    static QStringList shardsOf(const QString& path);

    const QString& path() const { return path_; }
    qint64 size() const;
    bool has(const QString& name) const;
    /// What the file claims, unchecked.
    const TensorPlace& placeOf(const QString& name) const;

    /// A vector or a matrix, row by row. It must have this shape and finite values.
    std::vector<float> tensor(const QString& name, const Shape& shape) const;
    /// Several of those, one after the other.
    std::vector<float> stacked(const std::vector<std::pair<QString, Shape>>& tensors) const;
    /// For a table of which few rows are ever needed. They are read from the file, and take no memory.
    RowReader rows(const QString& name, int count, int width) const;
    QByteArray storedBytes(const QString& name) const;

    /// A hash of samples from all over the files; reading the whole would delay every start.
    QByteArray fingerprint() const;
    /// Changes whenever a file is written, even where the fingerprint does not look.
    QString stamp() const;

private:
    std::shared_ptr<const WeightsFile> fileWith(const QString& name) const;
    const TensorPlace& checkedPlaceOf(const QString& name, const Shape& shape) const;

    QString path_;
    std::vector<std::shared_ptr<const WeightsFile>> files_;
};

} // namespace beamscope
