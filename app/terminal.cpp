#include "terminal.h"

#include <QDeadlineTimer>
#include <QJsonDocument>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <unistd.h>
#include <utility>

namespace beamscope {
namespace {

bool barShown = false;

void eraseBar() {
    if (std::exchange(barShown, false))
        std::fputs("\r\033[K", stderr);
}

void showProgress(const QString& what, qint64 done, qint64 total, bool onTerminal) {
    const QString percent = total > 0 ? QString(" %1%").arg(100 * done / total) : QString();
    if (!onTerminal) {
        printNote(what + percent);
        return;
    }
    constexpr int width = 24;
    const QString bar = total > 0 ? " [" + QString(width * done / total, '#').leftJustified(width) + ']' : QString();
    eraseBar();
    std::fputs(qUtf8Printable(what.left(46) + bar + percent), stderr);
    barShown = true;
}

} // namespace

void print(const QString& text) {
    printBytes(text.toUtf8());
}

void printBytes(const QByteArray& bytes) {
    eraseBar();
    if (std::fwrite(bytes.constData(), 1, bytes.size(), stdout) != bytes.size() || std::fflush(stdout) != 0)
        throw Error(QString("Cannot write the output: %1.").arg(std::strerror(errno)));
}

void printJson(const QJsonObject& object) {
    print(QString::fromUtf8(QJsonDocument(object).toJson(QJsonDocument::Compact)) + '\n');
}

void printNote(const QString& text) {
    eraseBar();
    std::fprintf(stderr, "%s\n", qUtf8Printable(text));
}

Progress terminalProgress() {
    const bool onTerminal = isatty(STDERR_FILENO) != 0;
    auto next = std::make_shared<QDeadlineTimer>(onTerminal ? 500 : 3000);
    return {[next, onTerminal](const QString& what, qint64 done, qint64 total) {
        if (total > 0 && done >= total) {
            eraseBar();
        } else if (next->hasExpired()) {
            next->setRemainingTime(onTerminal ? 100 : 10000);
            showProgress(what, done, total, onTerminal);
        }
    }};
}

} // namespace beamscope
