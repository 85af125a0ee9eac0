#include "core/storage/hub_connection.h"

#include <QEventLoop>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QRegularExpression>

namespace beamscope {
namespace {

constexpr int kMostRedirects = 10;

int httpStatus(const QNetworkReply& reply) {
    return reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
}

bool isRedirect(const QNetworkReply& reply) {
    return httpStatus(reply) / 100 == 3 && reply.hasRawHeader("Location");
}

/// In milliseconds, from a variable in seconds. People write huge values to mean "never".
int hubTimeout(const char* variable) {
    const double seconds = qEnvironmentVariable(variable).toDouble();
    return static_cast<int>(1000 * (seconds > 0 ? std::clamp(seconds, 0.1, 86400.0) : 20));
}

QUrl originOf(const QUrl& url) {
    return url.adjusted(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment);
}

} // namespace

HubConnection::HubConnection(QString hubName, std::stop_token stop)
    : name_(std::move(hubName)), endpoint_(qEnvironmentVariable("HF_ENDPOINT")), stop_(std::move(stop)),
      network_(std::make_unique<QNetworkAccessManager>()) {
    if (endpoint_.isEmpty())
        endpoint_ = QUrl("https://huggingface.co");
    if (endpoint_.scheme() != "https" && endpoint_.scheme() != "http")
        throw Error("HF_ENDPOINT must be an address that begins with https:// or http://.");
}

HubConnection::~HubConnection() = default;

QUrl HubConnection::urlOf(const QString& file, const QString& revision) const {
    const QString base = endpoint_.toString(QUrl::StripTrailingSlash);
    return {QString("%1/%2/resolve/%3/%4").arg(base.endsWith('/') ? base.chopped(1) : base, name_, revision, file)};
}

HubFile HubConnection::findConfig() {
    HubFile found;
    if (const Reply refusal = head("config.json", "main", found))
        failOnStatus(*refusal);
    return found;
}

std::optional<HubFile> HubConnection::find(const QString& file, const QString& commit) {
    HubFile found;
    const Reply refusal = head(file, commit, found);
    if (!refusal) {
        found.commit = commit;
        return found;
    }
    // Some mirrors answer a bare 403 for whatever they do not hold.
    const QByteArray code = refusal->rawHeader("X-Error-Code");
    if (code == "EntryNotFound" || (code.isEmpty() && (httpStatus(*refusal) == 404 || httpStatus(*refusal) == 403)))
        return std::nullopt;
    failOnStatus(*refusal);
}

/// Fills in `found` and returns null, or returns the reply that refused.
HubConnection::Reply HubConnection::head(const QString& file, const QString& revision, HubFile& found) {
    QByteArray commit;
    QByteArray tag;
    QByteArray size;
    QUrl url = urlOf(file, revision);
    for (int hops = 0;; ++hops) {
        Reply reply = send(url, std::nullopt);
        const bool last = !isRedirect(*reply);
        if (last && httpStatus(*reply) != 200)
            return reply;
        const auto take = [&reply](QByteArray& value, const char* header) {
            if (value.isEmpty())
                value = reply->rawHeader(header);
        };
        take(commit, "X-Repo-Commit");
        take(tag, "X-Linked-Etag");
        take(size, "X-Linked-Size");
        if (last) {
            take(tag, "ETag");
            take(size, "Content-Length");
        }
        if (last || !(commit.isEmpty() || tag.isEmpty() || size.isEmpty()))
            break;
        url = redirection(*reply, hops);
    }

    // The commit and the tag become paths in the cache, so nothing but a hash will do.
    static const QRegularExpression hash(R"(\A([0-9a-f]{40}|[0-9a-f]{64})\z)");
    bool sized = false;
    found = {file, commit, QString(tag).remove("W/").remove('"'), size.toLongLong(&sized)};
    if (!hash.match(found.commit).hasMatch() || !hash.match(found.tag).hasMatch() || !sized || found.size < 0)
        throw Error(QString("%1 does not answer as a model hub does: it gave no commit, checksum or size for %2 of %3.")
                        .arg(endpoint_.host(), file, name_));
    return nullptr;
}

void HubConnection::read(const HubFile& file, qint64 offset,
                         const std::function<void(qint64, const QByteArray&)>& receive) {
    if (offset > 0) // or Qt would first try the connection that broke off
        network_->clearConnectionCache();
    Reply reply = send(urlOf(file.name, file.commit), offset);
    for (int hops = 0; isRedirect(*reply); ++hops)
        reply = send(redirection(*reply, hops), offset);
    if (httpStatus(*reply) != 200 && httpStatus(*reply) != 206)
        failOnStatus(*reply);

    qint64 position = httpStatus(*reply) == 206 ? offset : 0;
    while (!reply->isFinished() || reply->bytesAvailable() > 0) {
        if (reply->bytesAvailable() == 0) {
            wait(*reply);
            continue;
        }
        const QByteArray bytes = reply->readAll();
        if (position + bytes.size() > file.size)
            throw Error(
                QString("%1 sent more of %2 than the size that it announced.").arg(endpoint_.host(), file.name));
        receive(position, bytes);
        position += bytes.size();
    }
    if (position < file.size)
        throw HubUnreachable(QString("The download of %1 broke off in %2. Try again: it goes on from where it stopped.")
                                 .arg(name_, file.name));
}

/// A HEAD request, or with `bodyFrom` a GET. Returns once the headers are in.
HubConnection::Reply HubConnection::send(const QUrl& url, std::optional<qint64> bodyFrom) {
    QNetworkRequest request(url);
    // Qt would carry our headers, the token among them, to wherever a redirect points.
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    request.setTransferTimeout(hubTimeout(bodyFrom ? "HF_HUB_DOWNLOAD_TIMEOUT" : "HF_HUB_ETAG_TIMEOUT"));
    request.setHeader(QNetworkRequest::UserAgentHeader, "beamscope");
    request.setRawHeader("Accept-Encoding", "identity"); // sizes and ranges count the file's own bytes
    if (const QByteArray token = qgetenv("HF_TOKEN").trimmed();
        !token.isEmpty() && originOf(url) == originOf(endpoint_))
        request.setRawHeader("Authorization", "Bearer " + token);
    if (bodyFrom.value_or(0) > 0)
        request.setRawHeader("Range", "bytes=" + QByteArray::number(*bodyFrom) + '-');

    Reply reply(bodyFrom ? network_->get(request) : network_->head(request));
    reply->setReadBufferSize(8 << 20);
    while (!reply->isFinished() && reply->bytesAvailable() == 0)
        wait(*reply);
    if (httpStatus(*reply) == 0)
        failToReach(*reply);
    return reply;
}

QUrl HubConnection::redirection(const QNetworkReply& reply, int hops) const {
    QUrl target = reply.url().resolved(QUrl::fromEncoded(reply.rawHeader("Location")));
    if (hops >= kMostRedirects)
        throw Error(QString("%1 redirects the download of %2 in circles.").arg(endpoint_.host(), name_));
    if (target.scheme() != "https" && target.scheme() != reply.url().scheme())
        throw Error(QString("%1 redirects the download of %2 to an unsafe address.").arg(endpoint_.host(), name_));
    return target;
}

void HubConnection::wait(QNetworkReply& reply) const {
    QEventLoop loop;
    QObject::connect(&reply, &QNetworkReply::readyRead, &loop, &QEventLoop::quit);
    QObject::connect(&reply, &QNetworkReply::finished, &loop, &QEventLoop::quit);
    const std::stop_callback wake(stop_, [&loop] { QMetaObject::invokeMethod(&loop, "quit", Qt::QueuedConnection); });
    loop.exec();
    if (stop_.stop_requested())
        throw Cancelled();
}

void HubConnection::failToReach(const QNetworkReply& reply) const {
    const bool stalled = reply.error() == QNetworkReply::OperationCanceledError;
    throw HubUnreachable(QString("Cannot download %1, because %2 cannot be reached (%3). Check the network connection.")
                             .arg(name_, reply.url().host(), stalled ? "no answer in time" : reply.errorString()));
}

void HubConnection::failOnStatus(const QNetworkReply& reply) const {
    const QByteArray code = reply.rawHeader("X-Error-Code");
    const int status = httpStatus(reply);
    const auto fail = [&](const QString& message) { return Error(message.arg(name_, endpoint_.host())); };
    if (code == "GatedRepo")
        throw fail("%1 is gated. Accept its terms on %2, and set HF_TOKEN to your access token.");
    if (code == "EntryNotFound" || code == "RevisionNotFound")
        throw fail("%1 on %2 lacks the files of a translation model.");
    if (code == "RepoNotFound" || status == 401 || status == 404)
        throw fail("There is no model named %1 on %2. Check the spelling; a private model needs a valid HF_TOKEN.");
    if (status == 403)
        throw fail("%2 refused to send %1 (HTTP 403). Check the spelling; a mirror or proxy may not offer this model.");
    throw fail("%2 could not send %1 (HTTP " + QString::number(status) + "). Try again later.");
}

} // namespace beamscope
