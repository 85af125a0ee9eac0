#pragma once

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QPointF>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QUrl>

namespace beamscope::test {

/// Headless Chromium on one local file, worked by real clicks and keys over its DevTools pipe. No name resolves for it.
class Browser {
public:
    static QString program() { return QStandardPaths::findExecutable("chromium"); }

    explicit Browser(const QString& path) {
        // It speaks on descriptors 3 and 4. Its sandbox does not start for root, whom containers run as.
        process_.setStandardErrorFile(QProcess::nullDevice());
        process_.start("sh", {"-c", R"(exec "$@" 3<&0 4>&1 >/dev/null)", "sh", program(), "--headless", "--no-sandbox",
                              "--disable-gpu", "--disable-dev-shm-usage", "--remote-debugging-pipe", "--no-first-run",
                              "--disable-background-networking", "--disable-component-update", "--no-proxy-server",
                              "--host-resolver-rules=MAP * ~NOTFOUND", "--window-size=1280,1400",
                              "--user-data-dir=" + profile_.path(), "about:blank"});
        const QJsonValue target = call("Target.createTarget", {{"url", "about:blank"}})["targetId"];
        session_ = call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}})["sessionId"].toString();
        for (const QString domain : {"Network", "Runtime", "Log", "Page"})
            call(domain + ".enable");
        call("Page.navigate", {{"url", QUrl::fromLocalFile(path).toString()}});
        while (!loaded_ && !receive().isEmpty()) {
        }
    }

    ~Browser() {
        session_.clear();
        call("Browser.close");
        process_.waitForFinished(10000);
    }

    QStringList requests; ///< every address that the page asked for
    QStringList errors;   ///< of its script, and what its policy refused

    QJsonValue evaluate(const QString& script) {
        return call("Runtime.evaluate", {{"expression", script}, {"returnByValue", true}})["result"]["value"];
    }
    QString textOf(const QString& selector) { return evaluate(find(selector) + ".textContent").toString(); }

    void point(const QString& selector) { mouse("mouseMoved", centerOf(selector)); }
    void click(const QString& selector) {
        const QPointF center = centerOf(selector);
        mouse("mousePressed", center);
        mouse("mouseReleased", center);
    }
    /// With the key's name in the DOM and its code in Windows.
    void press(const QString& selector, const QString& key, int code) {
        evaluate(find(selector) + ".focus()");
        for (const char* type : {"keyDown", "keyUp"})
            call("Input.dispatchKeyEvent", {{"type", type}, {"key", key}, {"windowsVirtualKeyCode", code}});
    }

private:
    static QString find(const QString& selector) { return "document.querySelector('" + selector + "')"; }

    QPointF centerOf(const QString& selector) {
        evaluate(find(selector) + ".scrollIntoView({block: 'center'})");
        const QJsonValue box = evaluate(find(selector) + ".getBoundingClientRect().toJSON()");
        return {box["x"].toDouble() + box["width"].toDouble() / 2, box["y"].toDouble() + box["height"].toDouble() / 2};
    }

    void mouse(const char* type, QPointF point) {
        call("Input.dispatchMouseEvent",
             {{"type", type}, {"x", point.x()}, {"y", point.y()}, {"button", "left"}, {"clickCount", 1}});
    }

    /// Empty once the browser has gone.
    QJsonObject receive() {
        while (!unread_.contains('\0')) {
            if (process_.bytesAvailable() == 0 && !process_.waitForReadyRead(120000))
                return {};
            unread_ += process_.readAll();
        }
        const QJsonDocument message = QJsonDocument::fromJson(unread_.left(unread_.indexOf('\0')));
        unread_.remove(0, unread_.indexOf('\0') + 1);
        const QString method = message["method"].toString();
        if (method == "Network.requestWillBeSent")
            requests << message["params"]["request"]["url"].toString();
        if (method == "Runtime.exceptionThrown" || method == "Log.entryAdded")
            errors << message.toJson(QJsonDocument::Compact);
        loaded_ = loaded_ || (method == "Page.loadEventFired" && !requests.isEmpty());
        return message.object();
    }

    QJsonValue call(const QString& method, const QJsonObject& parameters = {}) {
        QJsonObject message{{"id", ++calls_}, {"method", method}, {"params", parameters}};
        if (!session_.isEmpty())
            message["sessionId"] = session_;
        process_.write(QJsonDocument(message).toJson(QJsonDocument::Compact) + '\0');
        QJsonObject reply;
        do
            reply = receive();
        while (!reply.isEmpty() && reply["id"] != calls_);
        return reply["result"];
    }

    QTemporaryDir profile_;
    QProcess process_;
    QByteArray unread_;
    QString session_;
    int calls_ = 0;
    bool loaded_ = false;
};

} // namespace beamscope::test

#define REQUIRE_BROWSER()                                                                                              \
    if (::beamscope::test::Browser::program().isEmpty() && !qEnvironmentVariableIsSet("CI"))                           \
    QSKIP("This test needs Debian's chromium.")
