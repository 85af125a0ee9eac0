#pragma once

#include <QFile>

#include <functional>
#include <optional>

namespace beamscope {

/// A text that is read as it arrives, so that a program at the other end of a pipe can be answered before it ends.
class TextStream {
public:
    /// How much of a text in whole lines can be dealt with, whatever follows.
    using Settled = std::function<qsizetype(const QString& lines)>;

    /// "-" is standard input, and the encoding is as for readText(). Throws Error.
    TextStream(const QString& path, QString encoding);

    /// Waits for the next stretch, which keeps its line ends and has its accents composed. A file comes all at once.
    /// Nothing at the end. Throws as readText() does, and for a line of more than `longest` characters.
    std::optional<QString> next(const Settled& settled, qsizetype longest);

private:
    void receive();
    void decode(qsizetype bytes, qsizetype longest);

    QFile file_;
    QString name_;
    QString encoding_;
    QByteArray bytes_; ///< not yet decoded
    QString text_;     ///< not yet settled
    qsizetype linesDecoded_ = 0;
    bool ended_ = false;
};

} // namespace beamscope
