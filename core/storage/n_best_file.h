#pragma once

#include "core/model/n_best.h"

#include <QJsonArray>

#include <map>
#include <optional>

namespace beamscope {

enum class NBestFormat {
    Moses,   ///< fields between |||, as Marian writes them too
    Fairseq, ///< lines that begin with S-, H-, P- and A-
    Json
};

/// A file of n-best lists. Each sentence is read when it is asked for, since all of a test set's attention would not
/// fit in memory. See docs/importing.md.
class NBestFile {
public:
    /// By how the file begins. None for a file that is no n-best list, or cannot be read.
    static std::optional<NBestFormat> formatOf(const QString& path);

    /// Moses and Marian do not print their input, so theirs need the file that they translated. Throws Error.
    explicit NBestFile(const QString& path, const QString& sourcePath = {});

    int count() const { return static_cast<int>(format_ == NBestFormat::Json ? json_.size() : sentences_.size()); }
    /// From 0, in the order of the toolkit's input. Throws Error, naming the line.
    NBest sentence(int index) const;

private:
    QString path_;
    NBestFormat format_ = NBestFormat::Moses;
    QStringList lines_;
    QStringList sources_;
    std::vector<std::pair<int, std::vector<int>>> sentences_; ///< each one's id in the file, and its lines
    QJsonArray json_;
};

} // namespace beamscope
