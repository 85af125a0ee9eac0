#include "core/text/text_stream.h"

#include "core/common/files.h"
#include "core/text/text_file.h"

#include <QStringConverter>

#include <array>
#include <cerrno>
#include <poll.h>
#include <unistd.h>

namespace beamscope {
namespace {

/// Enough to fill the model's batches when a pipe has much to give.
constexpr qsizetype kStretchBytes = 1 << 20;

} // namespace

TextStream::TextStream(const QString& path, QString encoding)
    : name_(nameOfFile(path)), encoding_(std::move(encoding)) {
    if (path != "-" || !file_.open(STDIN_FILENO, QIODevice::ReadOnly) || !file_.isSequential()) {
        bytes_ = readFile(path, kMaxTextBytes);
        ended_ = true;
    }
}

/// Waits for some bytes, and takes all that are there.
void TextStream::receive() {
    pollfd input{file_.handle(), POLLIN, 0};
    for (qsizetype taken = 0; !ended_ && taken < kStretchBytes && poll(&input, 1, taken == 0 ? -1 : 0) != 0;) {
        std::array<char, 1 << 16> block{};
        const ssize_t count = read(input.fd, block.data(), block.size());
        if (count < 0 && errno != EINTR && errno != EAGAIN)
            throw Error(QString("Cannot read %1: %2.").arg(name_, qt_error_string()));
        ended_ = count == 0;
        bytes_.append(block.data(), std::max<ssize_t>(0, count));
        taken += std::max<ssize_t>(0, count);
    }
    if (bytes_.size() + text_.size() > kMaxTextBytes)
        throw Error(
            QString("A paragraph of %1 is larger than the limit of %2 MB.").arg(name_).arg(kMaxTextBytes >> 20));
}

void TextStream::decode(qsizetype bytes, qsizetype longest) {
    const DecodedText decoded = decodeText(bytes_.first(bytes), name_, encoding_, linesDecoded_);
    bytes_.remove(0, bytes);
    encoding_ = decoded.encoding;
    linesDecoded_ += splitLines(cleanText(decoded.text), name_, longest, linesDecoded_).size();
    text_ += composed(decoded.text);
}

std::optional<QString> TextStream::next(const Settled& settled, qsizetype longest) {
    while (!ended_) {
        receive();
        // In UTF-16 a byte of 10 need not end a line, so that is read to its end.
        const bool wide =
            QStringConverter::encodingForData(bytes_).value_or(QStringConverter::Utf8) != QStringConverter::Utf8 ||
            bytes_.contains('\0');
        if (ended_ || wide)
            continue;
        decode(bytes_.lastIndexOf('\n') + 1, longest);
        if (const qsizetype length = settled(text_); length > 0)
            return std::exchange(text_, text_.sliced(length)).first(length);
    }
    decode(bytes_.size(), longest);
    return text_.isEmpty() ? std::nullopt : std::optional(std::exchange(text_, {}));
}

} // namespace beamscope
