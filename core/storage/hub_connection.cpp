#include "core/storage/hub_connection.h"

#include "core/common/files.h"
#include "core/storage/hub_cache.h"

#include <QFileInfo>
#include <QNetworkReply>
#include <QRegularExpression>

namespace beamscope {
namespace {

QUrl originOf(const QUrl& url) {
    return url.adjusted(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment);
}

/// HF_TOKEN, or else the one that `hf auth login` saved.
QByteArray hubToken() {
    const QByteArray given = qgetenv("HF_TOKEN").trimmed();
    const QString path = HubCache::tokenFile();
    return given.isEmpty() && QFileInfo(path).isReadable() ? readFile(path).trimmed() : given;
}

} // namespace

QString hubEndpoint() {
    const QString endpoint = qEnvironmentVariable("HF_ENDPOINT");
    return endpoint.isEmpty() ? "https://huggingface.co" : endpoint;
}

HubConnection::HubConnection(const QString& hubName, const Progress& progress)
    : HttpClient(hubName, progress), endpoint_(hubEndpoint()), token_(hubToken()) {
    if (endpoint_.scheme() != "https" && endpoint_.scheme() != "http")
        throw Error("HF_ENDPOINT must be an address that begins with https:// or http://.");
}

QUrl HubConnection::urlOf(const QString& file, const QString& revision) const {
    const QString base = endpoint_.toString(QUrl::StripTrailingSlash);
    return {QString("%1/%2/resolve/%3/%4").arg(base.endsWith('/') ? base.chopped(1) : base, subject(), revision, file)};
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
    if (!refusal)
        return found;
    // Some mirrors answer a bare 403 for whatever they do not hold.
    const QByteArray code = refusal->rawHeader("X-Error-Code");
    const bool missing =
        code == "EntryNotFound" || (code.isEmpty() && (statusOf(*refusal) == 404 || statusOf(*refusal) == 403));
    if (!missing)
        failOnStatus(*refusal);
    return std::nullopt;
}

/// Fills in `found` and returns null, or returns the reply that refused.
HubConnection::Reply HubConnection::head(const QString& file, const QString& revision, HubFile& found) {
    QByteArray commit;
    QByteArray tag;
    QByteArray size;
    QUrl url = urlOf(file, revision);
    for (int hops = 0;; ++hops) {
        Reply reply = send(url, std::nullopt);
        const std::optional<QUrl> target = redirection(*reply, hops);
        const bool last = !target;
        if (last && statusOf(*reply) != 200)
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
        url = *target;
    }

    // The commit and the tag become paths in the cache, so nothing but a hash will do.
    static const QRegularExpression hash(R"(\A([0-9a-f]{40}|[0-9a-f]{64})\z)");
    bool sized = false;
    const QString pinned = revision == "main" ? QString(commit) : revision;
    found = {{file, urlOf(file, pinned), QString(tag).remove("W/").remove('"'), size.toLongLong(&sized)}, pinned};
    if (!hash.match(found.commit).hasMatch() || !hash.match(found.tag).hasMatch() || !sized || found.size < 0)
        throw Error(QString("%1 does not answer as a model hub does: it gave no commit, checksum or size for %2 of %3.")
                        .arg(endpoint_.host(), file, subject()));
    return nullptr;
}

QByteArray HubConnection::tokenFor(const QUrl& url) const {
    return originOf(url) == originOf(endpoint_) ? token_ : QByteArray();
}

void HubConnection::failOnStatus(const QNetworkReply& reply) const {
    const QByteArray code = reply.rawHeader("X-Error-Code");
    const int status = statusOf(reply);
    const auto worded = [&](const QString& message) { return message.arg(subject(), endpoint_.host()); };
    if (code == "GatedRepo")
        throw HubRefusal(worded("%1 is gated. Accept its terms on %2, and set HF_TOKEN to your access token."));
    if (code == "EntryNotFound" || code == "RevisionNotFound")
        throw HubRefusal(worded("%1 on %2 lacks the files of a translation model."));
    // To someone whose token it accepts, the hub answers 404 for a model that it does not have.
    if (status == 401 && !tokenFor(reply.url()).isEmpty())
        throw Error(
            worded("%2 did not accept your token when asked for %1. Renew or remove it: it is in HF_TOKEN or ") +
            HubCache::tokenFile() + '.');
    if (code == "RepoNotFound" || status == 401 || status == 404)
        throw HubRefusal(
            worded("There is no model named %1 on %2. Check the spelling; a private model needs HF_TOKEN."));
    if (status == 403)
        throw HubRefusal(worded(
            "%2 refused to send %1 (HTTP 403). Check the spelling; a mirror or proxy may not offer this model."));
    HttpClient::failOnStatus(reply);
}

} // namespace beamscope
