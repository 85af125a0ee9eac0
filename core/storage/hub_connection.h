#pragma once

#include "core/storage/http_client.h"

namespace beamscope {

/// What the hub says of one file of a model.
struct HubFile : RemoteFile {
    QString commit;
};

/// The hub's address: HF_ENDPOINT, or huggingface.co.
QString hubEndpoint();

/// Requests for one model's files. Beside Error and Cancelled, they throw HubRefusal.
class HubConnection : public HttpClient {
public:
    HubConnection(const QString& hubName, const Progress& progress);

    /// config.json at the main revision. Without it there is no such model.
    HubFile findConfig();
    std::optional<HubFile> find(const QString& file, const QString& commit);

private:
    QUrl urlOf(const QString& file, const QString& revision) const;
    Reply head(const QString& file, const QString& revision, HubFile& found);
    QByteArray tokenFor(const QUrl& url) const override;
    [[noreturn]] void failOnStatus(const QNetworkReply& reply) const override;

    QUrl endpoint_;
    QByteArray token_;
};

} // namespace beamscope
