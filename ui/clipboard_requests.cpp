#include "ui/clipboard_requests.h"

#include <QClipboard>
#include <QCryptographicHash>
#include <QEvent>
#include <QGuiApplication>
#include <QLocalSocket>
#include <QStandardPaths>
#include <QWidget>

namespace beamscope {
namespace {

/// A Wayland compositor gives the focus only to a window that shows this token, which the shortcut's program got.
constexpr auto kActivationToken = "XDG_ACTIVATION_TOKEN";

QString clipboardSocket() {
    const QByteArray display = qgetenv("DISPLAY") + ' ' + qgetenv("WAYLAND_DISPLAY");
    return QStandardPaths::writableLocation(QStandardPaths::RuntimeLocation) + "/beamscope-" +
           QCryptographicHash::hash(display, QCryptographicHash::Sha256).toHex().left(8);
}

} // namespace

ClipboardRequests::ClipboardRequests(QWidget& window) : QObject(&window), window_(window) {
    server_.setSocketOptions(QLocalServer::UserAccessOption); // with which listen() takes another window's place
    connect(&server_, &QLocalServer::newConnection, this, [this] {
        QLocalSocket* socket = server_.nextPendingConnection();
        socket->setParent(this); // it has to outlive the next listen()
        connect(socket, &QLocalSocket::disconnected, this, [this, socket] {
            if (const QByteArray token = socket->readAll(); !token.isEmpty())
                qputenv(kActivationToken, token);
            socket->deleteLater();
            // A question to the user runs an event loop, which would delete the socket in the middle of its signal.
            QMetaObject::invokeMethod(this, &ClipboardRequests::request, Qt::QueuedConnection);
        });
    });
    window.installEventFilter(this);
    listen();
}

bool ClipboardRequests::forward() {
    QLocalSocket socket;
    socket.connectToServer(clipboardSocket());
    if (!socket.waitForConnected())
        return false;
    socket.write(qgetenv(kActivationToken));
    socket.flush();
    return true;
}

void ClipboardRequests::request() {
    window_.setWindowState(window_.windowState().setFlag(Qt::WindowMinimized, false));
    window_.raise();
    window_.activateWindow();
    waiting_ = true;
    answerIfAllowed();
}

bool ClipboardRequests::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::WindowActivate) {
        listen();
        QMetaObject::invokeMethod(this, &ClipboardRequests::answerIfAllowed, Qt::QueuedConnection);
    }
    return false;
}

void ClipboardRequests::listen() {
    server_.close();
    server_.listen(clipboardSocket());
}

/// Under Wayland only the active window may read the clipboard.
void ClipboardRequests::answerIfAllowed() {
    const bool allowed = window_.isActiveWindow() || !QGuiApplication::platformName().startsWith("wayland");
    if (allowed && std::exchange(waiting_, false))
        emit received(QGuiApplication::clipboard()->text());
}

} // namespace beamscope
