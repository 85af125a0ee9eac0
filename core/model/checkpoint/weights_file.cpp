#include "core/model/checkpoint/weights_file.h"

#include "core/common/error.h"
#include "core/model/checkpoint/unpack.h"

#include <QDateTime>
#include <QFileInfo>

#include <cstring>
#include <unistd.h>

namespace beamscope {

WeightsFile::WeightsFile(const QString& path) : file_(path) {
    if (!file_.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        fail(file_.errorString());
    if (file_.size() == 0)
        fail("it is empty");
    if (isPacked(path) || file_.handle() < 0) {
        contents_ = readUnpacked(path, qint64{1} << 30);
        readIndex(contents_);
        return;
    }
    uchar* mapped = file_.map(0, file_.size());
    if (mapped == nullptr)
        fail(file_.errorString());
    readIndex({mapped, file_.size()});
    file_.unmap(mapped);
}

void WeightsFile::readIndex(QByteArrayView bytes) {
    size_ = bytes.size();
    try {
        if (bytes.startsWith(kGitLfsPointer))
            throw Error("it is only Git's pointer to them; run \"git lfs pull\" in that folder");
        index_ = !QFileInfo(file_).fileName().contains(".bin") ? indexSafetensors(bytes)
                 : isMarianModel(bytes)                        ? indexMarian(bytes)
                                                               : indexPytorch(bytes);
    } catch (const Error& error) {
        fail(error.what());
    }
}

qint64 WeightsFile::modified() const {
    return file_.fileTime(QFile::FileModificationTime).toMSecsSinceEpoch();
}

void WeightsFile::read(qint64 start, qint64 count, void* out) const {
    if (start < 0 || count > size_ - start)
        fail("it is cut off");
    if (!contents_.isEmpty()) {
        std::memcpy(out, contents_.constData() + start, count);
        return;
    }
    for (qint64 done = 0; done < count;) {
        const qint64 more = pread(file_.handle(), static_cast<char*>(out) + done, count - done, start + done);
        if (more <= 0)
            fail(more == 0 ? "it is cut off" : qt_error_string());
        done += more;
    }
}

void WeightsFile::fail(const QString& cause) const {
    throw Error(QString("Cannot load the weights in %1: %2.").arg(file_.fileName(), cause));
}

} // namespace beamscope
