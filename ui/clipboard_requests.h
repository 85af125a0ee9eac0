#pragma once

#include <QLocalServer>

class QWidget;

namespace beamscope {

/// Lets `beamscope --clipboard` reach the window that was last active on this display. No text passes: the window
/// reads the clipboard itself.
class ClipboardRequests : public QObject {
    Q_OBJECT
public:
    explicit ClipboardRequests(QWidget& window);

    /// Passes the request to a running window; false if there is none.
    static bool forward();
    /// Brings the window to the front, and emits received() once the clipboard can be read.
    void request();

signals:
    void received(const QString& text);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void listen();
    void answerIfAllowed();

    QWidget& window_;
    QLocalServer server_;
    bool waiting_ = false;
};

} // namespace beamscope
