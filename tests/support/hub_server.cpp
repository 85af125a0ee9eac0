#include "tests/support/hub_server.h"

#include "core/common/files.h"

#include <QCryptographicHash>
#include <QDir>
#include <QNetworkProxy>
#include <QTcpServer>
#include <QTcpSocket>

#include <csignal>

namespace beamscope::test {

HubServer::HubServer() {
    std::signal(SIGPIPE, SIG_IGN); // Qt Test would take a client that hangs up for a crash
    start();
    port_.wait(0);
}

HubServer::~HubServer() {
    quit();
    wait();
    for (auto it = environment_.begin(); it != environment_.end(); ++it)
        it.value().isEmpty() ? qunsetenv(it.key()) : qputenv(it.key(), it.value());
}

void HubServer::becomeTheHub() {
    QFile::remove(dataFolder() + "/model-records.json"); // an earlier hub may have had the same port
    const QMap<QByteArray, QByteArray> wanted{{"HF_ENDPOINT", address()},
                                              {"HF_HUB_CACHE", cache().toUtf8()},
                                              {"HF_HUB_OFFLINE", "0"},
                                              {"HF_HUB_ETAG_TIMEOUT", "1500000000"},
                                              {"HF_HUB_DOWNLOAD_TIMEOUT", "300"},
                                              {"HF_TOKEN", ""},
                                              {"HF_TOKEN_PATH", cache().toUtf8() + "/token"},
                                              {"BEAMSCOPE_MOZILLA_LIST", address() + "/mozilla/resolve/main/records"},
                                              {"BEAMSCOPE_MOZILLA_FILES", address() + "/mozilla/resolve/main/"},
                                              {"no_proxy", "127.0.0.1,localhost"}};
    for (auto it = wanted.begin(); it != wanted.end(); ++it) {
        environment_[it.key()] = qgetenv(it.key());
        qputenv(it.key(), it.value());
    }
}

void HubServer::addModel(const QByteArray& name, const QByteArray& weights) {
    addFile(name, "config.json", R"({"model_type": "t5"})");
    addFile(name, "spiece.model", "pieces");
    addFile(name, "model.safetensors", weights);
}

void HubServer::addFolder(const QByteArray& name, const QString& folder) {
    for (const QFileInfo& file : QDir(folder).entryInfoList(QDir::Files))
        addFile(name, file.fileName().toUtf8(), readFile(file.filePath()));
}

void HubServer::addFile(const QByteArray& name, const QByteArray& file, const QByteArray& bytes) {
    const std::scoped_lock lock(mutex_);
    models_[name][file] = bytes;
}

void HubServer::tamper(std::function<void(const HubRequest&, HubReply&)> change) {
    const std::scoped_lock lock(mutex_);
    change_ = std::move(change);
}

std::vector<HubRequest> HubServer::requests() const {
    const std::scoped_lock lock(mutex_);
    return requests_;
}

void HubServer::run() {
    QTcpServer server;
    server.setProxy(QNetworkProxy::NoProxy);
    if (!server.listen(QHostAddress::LocalHost))
        qFatal("Cannot listen on the loopback interface.");
    connect(&server, &QTcpServer::newConnection, &server, [&] {
        while (QTcpSocket* socket = server.nextPendingConnection())
            connect(socket, &QTcpSocket::readyRead, socket, [this, socket] { serve(*socket); });
    });
    port_ = server.serverPort();
    port_.notify_all();
    exec();
}

void HubServer::serve(QTcpSocket& socket) {
    if (!socket.peek(socket.bytesAvailable()).endsWith("\r\n\r\n"))
        return;
    const QByteArrayList first = socket.readLine().split(' ');
    HubRequest request{first.value(0), first.value(1)};
    for (QByteArray line; !(line = socket.readLine().trimmed()).isEmpty();)
        request.headers[line.left(line.indexOf(':')).toLower()] = line.mid(line.indexOf(':') + 1).trimmed();

    const std::scoped_lock lock(mutex_);
    requests_.push_back(request);
    HubReply reply = answer(request);
    if (change_)
        change_(request, reply);
    if (reply.status == 0) // no answer at all
        return;
    reply.headers["Content-Length"] = QByteArray::number(reply.body.size());
    socket.write("HTTP/1.1 " + QByteArray::number(reply.status) + " Reply\r\nConnection: close\r\n");
    for (auto it = reply.headers.begin(); it != reply.headers.end(); ++it)
        socket.write(it.key() + ": " + it.value() + "\r\n");
    socket.write("\r\n");
    if (request.method == "GET")
        socket.write(reply.sent < 0 ? reply.body : reply.body.left(reply.sent));
    if (!reply.hang)
        socket.disconnectFromHost();
}

HubReply HubServer::answer(const HubRequest& request) const {
    const QByteArray name = request.path.left(request.path.indexOf("/resolve/")).mid(1);
    const QByteArray file = request.path.mid(request.path.lastIndexOf('/') + 1);
    if (!models_.contains(name))
        return {401, {{"X-Error-Code", "RepoNotFound"}}};
    if (!models_[name].contains(file))
        return {404, {{"X-Error-Code", "EntryNotFound"}}};

    HubReply reply{.headers = {{"X-Repo-Commit", kCommit}}, .body = models_[name][file]};
    const QByteArray size = QByteArray::number(reply.body.size());
    if (file.endsWith(".safetensors") || file.endsWith(".bin")) {
        reply.headers["X-Linked-Etag"] =
            '"' + QCryptographicHash::hash(reply.body, QCryptographicHash::Sha256).toHex() + '"';
        reply.headers["X-Linked-Size"] = size;
    } else {
        const QByteArray blob = "blob " + size + '\0' + reply.body;
        reply.headers["ETag"] = "W/\"" + QCryptographicHash::hash(blob, QCryptographicHash::Sha1).toHex() + '"';
    }
    if (const QByteArray range = request.headers["range"]; !range.isEmpty()) {
        reply.status = 206;
        reply.body.remove(0, range.mid(6).chopped(1).toLongLong());
    }
    return reply;
}

} // namespace beamscope::test
