#pragma once

#include "core/common/progress.h"

#include <QUrl>

#include <memory>
#include <optional>

class QNetworkAccessManager;
class QNetworkReply;

namespace beamscope {

/// What the hub says of one file of a model.
struct HubFile {
    QString name;
    QString commit;
    QString tag; ///< the SHA-256 of a large file, the git blob SHA-1 of a small one
    qint64 size = 0;
};

/// The connection broke or stalled. Another try may get further.
class HubUnreachable : public Error {
public:
    using Error::Error;
};

/// Blocking requests for one model's files. They run an event loop, so give them a thread of their own.
/// All throw Error or Cancelled.
class HubConnection {
public:
    HubConnection(QString hubName, std::stop_token stop);
    ~HubConnection();

    /// config.json at the main revision. Without it there is no such model.
    HubFile findConfig();
    std::optional<HubFile> find(const QString& file, const QString& commit);

    /// Hands over the file's bytes from `offset` on, or from the start if the server does not resume.
    void read(const HubFile& file, qint64 offset,
              const std::function<void(qint64 position, const QByteArray& bytes)>& receive);

private:
    using Reply = std::unique_ptr<QNetworkReply>;

    QUrl urlOf(const QString& file, const QString& revision) const;
    Reply head(const QString& file, const QString& revision, HubFile& found);
    Reply send(const QUrl& url, std::optional<qint64> bodyFrom);
    QUrl redirection(const QNetworkReply& reply, int hops) const;
    void wait(QNetworkReply& reply) const;
    [[noreturn]] void failToReach(const QNetworkReply& reply) const;
    [[noreturn]] void failOnStatus(const QNetworkReply& reply) const;

    QString name_;
    QUrl endpoint_;
    std::stop_token stop_;
    std::unique_ptr<QNetworkAccessManager> network_;
};

} // namespace beamscope
