#pragma once

#include "core/storage/model_source.h"

#include <QStringList>

#include <optional>

namespace beamscope {

/// The files that a model is loaded from, beside config.json.
struct ModelFiles {
    QStringList weights; ///< the first of these that exists
    QStringList needed;
    QStringList optional;

    /// By the config.json in `folder`. Throws Error, naming `modelName`, for an architecture that cannot be run.
    static ModelFiles of(const QString& folder, const QString& modelName);
    /// The first needed file that the folder lacks, or nothing.
    QString missingFrom(const QString& folder) const;
};

/// One model's part of the Hugging Face cache, which other programs share.
class HubCache {
public:
    /// Throws Error unless the name has the form of a hub name.
    explicit HubCache(const QString& hubName);

    static bool isHubName(const QString& name);
    static QString root();
    /// The name of every model with a folder in the cache, whole or not.
    static QStringList names();

    const QString& folder() const { return folder_; }
    QString snapshot(const QString& commit) const { return folder_ + "/snapshots/" + commit; }
    QString blob(const QString& tag) const { return folder_ + "/blobs/" + tag; }
    QString lockFile(const QString& tag) const;

    /// The main revision if all its files are here, else the newest one that is whole. Throws Error if what is here is
    /// of an architecture that cannot be run.
    std::optional<ModelFolder> whole() const;
    qint64 bytes() const;

    void link(const QString& commit, const QString& file, const QString& tag) const;
    void setMain(const QString& commit) const;

    /// Notes that it is Beamscope that downloads this blob.
    void claim(const QString& tag) const;
    /// Whether another program has put files here.
    bool shared() const;
    /// Deletes the whole folder, so ask first if it is shared(). Throws Error.
    void remove() const;

private:
    QString name_;
    QString folder_;
};

} // namespace beamscope
