#pragma once

#include "core/common/progress.h"

#include <QUrl>

#include <memory>
#include <optional>

class QNetworkAccessManager;
class QNetworkReply;

namespace beamscope {

/// The connection broke or stalled. Another try may get further.
class Unreachable : public Error {
public:
    using Error::Error;
};

/// A file whose size and checksum are known before it is asked for.
struct RemoteFile {
    QString name;
    QUrl url;
    QString tag; ///< its SHA-256, or for a small file of the hub its git blob SHA-1
    qint64 size = 0;
};

/// Blocking requests. They run an event loop, so give them a thread of their own. All throw Error or Cancelled.
class HttpClient {
public:
    /// `subject` is what messages call the download.
    HttpClient(QString subject, Progress progress);
    virtual ~HttpClient();

    /// Hands over the file's bytes from `offset` on, or from the start if the server does not resume.
    void read(const RemoteFile& file, qint64 offset,
              const std::function<void(qint64 position, const QByteArray& bytes)>& receive);
    /// A whole answer of at most `limit` bytes.
    QByteArray get(const QUrl& url, qint64 limit);

protected:
    using Reply = std::unique_ptr<QNetworkReply>;

    /// A HEAD request, or with `bodyFrom` a GET. Returns once the headers are in, and asks a busy server again.
    Reply send(const QUrl& url, std::optional<qint64> bodyFrom);
    /// Where a reply points, or nothing if it is no redirect.
    std::optional<QUrl> redirection(const QNetworkReply& reply, int hops) const;
    static int statusOf(const QNetworkReply& reply);

    /// The token that may go to this address.
    virtual QByteArray tokenFor(const QUrl& /*url*/) const { return {}; }
    [[noreturn]] virtual void failOnStatus(const QNetworkReply& reply) const;

    const QString& subject() const { return subject_; }

private:
    Reply sendOnce(const QUrl& url, std::optional<qint64> bodyFrom);
    Reply receiveBody(const QUrl& url, qint64 offset, qint64 limit,
                      const std::function<void(qint64, const QByteArray&)>& receive);
    void wait(QNetworkReply& reply) const;

    QString subject_;
    Progress progress_;
    std::unique_ptr<QNetworkAccessManager> network_;
};

/// Runs requests on a thread of their own. On the caller's, their event loop would run the caller's other events.
void onNetworkThread(const std::function<void()>& requests);

} // namespace beamscope
