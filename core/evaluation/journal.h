#pragma once

#include "core/evaluation/experiment.h"

#include <QFile>
#include <QJsonObject>

namespace beamscope {

QJsonObject toJson(const Decoded& decoded);
Decoded decodedFromJson(const QJsonObject& object);

/// Every result that searches have given in one output folder, appended to a file as it comes. A result is filed under
/// its source text and a hash of all else that decides it, so nothing is ever reused for another question.
class Journal {
public:
    using Key = quint64;
    struct Result {
        Decoded decoded;
        std::vector<Key> keys;
    };

    /// `description` must hold the model, its options, the attention and the search's settings. The key also
    /// stands for this very program, so that nothing that an older one decoded is reused.
    static Key keyFor(const QString& description);

    /// Reads what the file holds, unless `fresh`. Throws Error or Cancelled.
    Journal(const QString& path, bool fresh, const Progress& progress = {});

    /// Null if there is no such result.
    const Decoded* find(const QString& source, Key key) const;
    /// Throws Error.
    void add(const QString& source, const std::vector<Result>& results);

private:
    void remember(const QJsonObject& record);
    void append(const QByteArray& bytes);

    QFile file_;
    QHash<QString, QHash<Key, std::shared_ptr<const Decoded>>> results_;
};

} // namespace beamscope
