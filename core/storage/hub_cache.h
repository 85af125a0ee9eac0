#pragma once

#include "core/storage/model_source.h"

#include <QStringList>

#include <optional>

namespace beamscope {

/// One model's part of the Hugging Face cache, which other programs share.
class HubCache {
public:
    /// Throws Error unless the name has the form of a hub name.
    explicit HubCache(const QString& hubName);

    static bool isHubName(const QString& name);
    static QString root();
    static QString tokenFile();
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
    /// As the model card in a snapshot gives it, such as "apache-2.0"; empty if it does not.
    static QString licenceIn(const QString& snapshot);

    void link(const QString& commit, const QString& file, const QString& tag) const;
    void setMain(const QString& commit) const;

    /// Notes that it is Beamscope that downloads this blob.
    void claim(const QString& tag) const;
    /// Whether another program has put files here.
    bool shared() const;
    /// Deletes the whole folder and the common blobs that only it links to, so ask first if it is shared(). Throws
    /// Error.
    void remove() const;

private:
    QString name_;
    QString folder_;
};

} // namespace beamscope
