#pragma once

#include "core/common/error.h"

#include <QtEndian>

namespace beamscope {

/// Reads little-endian values from untrusted bytes, and throws at their end.
class ByteReader {
public:
    explicit ByteReader(QByteArrayView bytes) : bytes_(bytes) {}

    qint64 position() const { return position_; }

    QByteArrayView take(qint64 count) {
        if (count < 0 || count > bytes_.size() - position_)
            throw Error("it is cut off");
        position_ += count;
        return bytes_.sliced(position_ - count, count);
    }

    template <typename T>
    T number() {
        return qFromLittleEndian<T>(take(sizeof(T)).data());
    }

    QByteArrayView line() {
        const QByteArrayView text = take(bytes_.indexOf('\n', position_) - position_);
        take(1);
        return text;
    }

private:
    QByteArrayView bytes_;
    qint64 position_ = 0;
};

} // namespace beamscope
