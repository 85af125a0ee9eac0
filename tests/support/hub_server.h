#pragma once

#include <QMap>
#include <QTemporaryDir>
#include <QThread>

#include <functional>
#include <mutex>

class QTcpSocket;

namespace beamscope::test {

struct HubRequest {
    QByteArray method;
    QByteArray path;
    QMap<QByteArray, QByteArray> headers; ///< by lower-case name

    bool gets(const char* file) const { return method == "GET" && path.endsWith(file); }
};

struct HubReply {
    int status = 200;
    QMap<QByteArray, QByteArray> headers;
    QByteArray body;
    qsizetype sent = -1; ///< send only this much of the body; −1 is all
    bool hang = false;   ///< and then keep the connection open
};

/// A model hub on the loopback interface, on a thread of its own. Set it up while no request is under way.
class HubServer : private QThread {
public:
    static inline const QByteArray kCommit = QByteArray(40, 'c');

    HubServer();
    ~HubServer() override;

    QByteArray address() const { return "http://127.0.0.1:" + QByteArray::number(port_); }
    /// Points this process and its children at this hub and at an empty cache, until the server is destroyed.
    /// The files of its model "mozilla" stand for Mozilla's, with the list in "records".
    void becomeTheHub();
    QString cache() const { return cache_.path(); }

    /// A T5 of made-up bytes, which is enough to download.
    void addModel(const QByteArray& name, const QByteArray& weights);
    /// Serves a real model's folder.
    void addFolder(const QByteArray& name, const QString& folder);
    void addFile(const QByteArray& name, const QByteArray& file, const QByteArray& bytes);
    /// Changes each honest reply before it is sent.
    void tamper(std::function<void(const HubRequest&, HubReply&)> change);
    std::vector<HubRequest> requests() const;

private:
    void run() override;
    void serve(QTcpSocket& socket);
    HubReply answer(const HubRequest& request) const;

    mutable std::mutex mutex_;
    QMap<QByteArray, QMap<QByteArray, QByteArray>> models_;
    std::function<void(const HubRequest&, HubReply&)> change_;
    std::vector<HubRequest> requests_;
    std::atomic<int> port_ = 0;
    QTemporaryDir cache_;
    QMap<QByteArray, QByteArray> environment_; ///< as it was
};

} // namespace beamscope::test
