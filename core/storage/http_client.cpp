#include "core/storage/http_client.h"

#include <QDeadlineTimer>
#include <QEventLoop>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QRegularExpression>

#include <future>
#include <thread>

namespace beamscope {
namespace {

constexpr int kMostRedirects = 10;
constexpr int kTriesOfABusyServer = 5;
/// The hub counts requests in windows of five minutes.
constexpr qint64 kLongestPauseSeconds = 300;

/// In milliseconds, from a variable in seconds. People write huge values to mean "never".
int silenceTimeout(const char* variable) {
    const double seconds = qEnvironmentVariable(variable).toDouble();
    return static_cast<int>(1000 * (seconds > 0 ? std::clamp(seconds, 0.1, 86400.0) : 20));
}

/// As long as the server asks for, or else twice as long each time.
qint64 pauseSeconds(const QNetworkReply& reply, int tries) {
    const QString after = reply.rawHeader("Retry-After");
    bool isNumber = false;
    if (const qint64 seconds = after.toLongLong(&isNumber); isNumber)
        return seconds;
    if (const QDateTime date = QDateTime::fromString(QString(after).replace("GMT", "+0000"), Qt::RFC2822Date);
        date.isValid())
        return QDateTime::currentDateTimeUtc().secsTo(date);
    static const QRegularExpression exhausted(R"(\br=0\s*;\s*t=(\d{1,9}))"); // "resolvers";r=0;t=55
    if (const QRegularExpressionMatch limit = exhausted.match(QString(reply.rawHeader("RateLimit"))); limit.hasMatch())
        return limit.captured(1).toLongLong();
    return qint64{1} << (tries - 1);
}

} // namespace

HttpClient::HttpClient(QString subject, Progress progress)
    : subject_(std::move(subject)), progress_(std::move(progress)),
      network_(std::make_unique<QNetworkAccessManager>()) {}

HttpClient::~HttpClient() = default;

int HttpClient::statusOf(const QNetworkReply& reply) {
    return reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
}

void HttpClient::read(const RemoteFile& file, qint64 offset,
                      const std::function<void(qint64, const QByteArray&)>& receive) {
    if (offset > 0) // or Qt would first try the connection that broke off
        network_->clearConnectionCache();
    qint64 reached = 0;
    receiveBody(file.url, offset, file.size, [&](qint64 position, const QByteArray& bytes) {
        receive(position, bytes);
        reached = position + bytes.size();
    });
    if (reached < file.size)
        throw Unreachable(QString("The download of %1 broke off in %2. Try again: it goes on from where it stopped.")
                              .arg(subject_, file.name));
}

QByteArray HttpClient::get(const QUrl& url, qint64 limit) {
    QByteArray body;
    const Reply reply = receiveBody(url, 0, limit, [&body](qint64, const QByteArray& bytes) { body += bytes; });
    if (reply->error() != QNetworkReply::NoError)
        throw Unreachable(QString("The download of %1 broke off. Try again.").arg(subject_));
    return body;
}

HttpClient::Reply HttpClient::receiveBody(const QUrl& url, qint64 offset, qint64 limit,
                                          const std::function<void(qint64, const QByteArray&)>& receive) {
    Reply reply = send(url, offset);
    for (int hops = 0; const std::optional<QUrl> target = redirection(*reply, hops); ++hops)
        reply = send(*target, offset);
    if (statusOf(*reply) != 200 && statusOf(*reply) != 206)
        failOnStatus(*reply);

    qint64 position = statusOf(*reply) == 206 ? offset : 0;
    while (!reply->isFinished() || reply->bytesAvailable() > 0) {
        if (reply->bytesAvailable() == 0) {
            wait(*reply);
            continue;
        }
        const QByteArray bytes = reply->readAll();
        if (position + bytes.size() > limit)
            throw Error(QString("%1 sent more of %2 than was expected.").arg(url.host(), url.fileName()));
        receive(position, bytes);
        position += bytes.size();
    }
    return reply;
}

HttpClient::Reply HttpClient::send(const QUrl& url, std::optional<qint64> bodyFrom) {
    for (int tries = 1;; ++tries) {
        Reply reply = sendOnce(url, bodyFrom);
        const bool busy = statusOf(*reply) == 429 || statusOf(*reply) / 100 == 5;
        const qint64 seconds = busy ? pauseSeconds(*reply, tries) : 0;
        if (!busy || tries == kTriesOfABusyServer || seconds > kLongestPauseSeconds)
            return reply;
        for (const QDeadlineTimer pause(std::max<qint64>(0, seconds) * 1000); !pause.hasExpired();) {
            progress_.report(QString("%1 is busy; waiting to ask again").arg(url.host()), 0, 0);
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
        }
    }
}

HttpClient::Reply HttpClient::sendOnce(const QUrl& url, std::optional<qint64> bodyFrom) {
    QNetworkRequest request(url);
    // Qt would carry our headers, the token among them, to wherever a redirect points.
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    request.setTransferTimeout(silenceTimeout(bodyFrom ? "HF_HUB_DOWNLOAD_TIMEOUT" : "HF_HUB_ETAG_TIMEOUT"));
    request.setHeader(QNetworkRequest::UserAgentHeader, "beamscope");
    request.setRawHeader("Accept-Encoding", "identity"); // sizes and ranges count the file's own bytes
    if (const QByteArray token = tokenFor(url); !token.isEmpty())
        request.setRawHeader("Authorization", "Bearer " + token);
    if (bodyFrom.value_or(0) > 0)
        request.setRawHeader("Range", "bytes=" + QByteArray::number(*bodyFrom) + '-');

    Reply reply(bodyFrom ? network_->get(request) : network_->head(request));
    reply->setReadBufferSize(8 << 20);
    while (!reply->isFinished() && reply->bytesAvailable() == 0)
        wait(*reply);
    if (statusOf(*reply) != 0)
        return reply;
    const bool stalled = reply->error() == QNetworkReply::OperationCanceledError;
    throw Unreachable(QString("Cannot download %1, because %2 cannot be reached (%3). Check the network connection.")
                          .arg(subject_, url.host(), stalled ? "no answer in time" : reply->errorString()));
}

std::optional<QUrl> HttpClient::redirection(const QNetworkReply& reply, int hops) const {
    if (statusOf(reply) / 100 != 3 || !reply.hasRawHeader("Location"))
        return std::nullopt;
    const QUrl target = reply.url().resolved(QUrl::fromEncoded(reply.rawHeader("Location")));
    if (hops >= kMostRedirects)
        throw Error(QString("%1 redirects the download of %2 in circles.").arg(reply.url().host(), subject_));
    if (target.scheme() != "https" && target.scheme() != reply.url().scheme())
        throw Error(QString("%1 redirects the download of %2 to an unsafe address.").arg(reply.url().host(), subject_));
    return target;
}

void HttpClient::wait(QNetworkReply& reply) const {
    QEventLoop loop;
    QObject::connect(&reply, &QNetworkReply::readyRead, &loop, &QEventLoop::quit);
    QObject::connect(&reply, &QNetworkReply::finished, &loop, &QEventLoop::quit);
    const std::stop_callback wake(progress_.stop,
                                  [&loop] { QMetaObject::invokeMethod(&loop, "quit", Qt::QueuedConnection); });
    loop.exec();
    progress_.check();
}

void HttpClient::failOnStatus(const QNetworkReply& reply) const {
    throw Error(QString("%1 could not send %2 (HTTP %3). Try again later.")
                    .arg(reply.url().host(), subject_, QString::number(statusOf(reply))));
}

void onNetworkThread(const std::function<void()>& requests) {
    std::async(std::launch::async, requests).get();
}

} // namespace beamscope
