#include "core/training/tensors.h"

#include "core/common/files.h"
#include "core/model/checkpoint/checkpoint.h"

#include <ATen/ops/tensor.h>
#include <QJsonArray>
#include <QJsonDocument>
#include <QtEndian>
#include <c10/core/GradMode.h>

namespace beamscope {

void writeSafetensors(const QString& path, const NamedTensors& tensors) {
    QJsonObject table;
    QByteArray data;
    for (const auto& [name, tensor] : tensors) {
        const qint64 begin = data.size();
        const at::Tensor plain = tensor.detach().contiguous();
        data.append(static_cast<const char*>(plain.const_data_ptr()), static_cast<qsizetype>(plain.nbytes()));
        QJsonArray shape;
        for (const qint64 size : plain.sizes())
            shape << size;
        table[name] = QJsonObject{{"dtype", plain.scalar_type() == at::kHalf ? "F16" : "F32"},
                                  {"shape", shape},
                                  {"data_offsets", QJsonArray{begin, data.size()}}};
    }
    QByteArray header = QJsonDocument(table).toJson(QJsonDocument::Compact);
    header.append(-header.size() & 7, ' ');
    QByteArray size(8, 0);
    qToLittleEndian<qint64>(header.size(), size.data());
    writeFile(path, size + header + data);
}

void restoreTensors(const NamedTensors& tensors, const QString& path) {
    const c10::NoGradGuard noGradients;
    const Checkpoint checkpoint(path);
    for (const auto& [name, tensor] : tensors)
        tensor.copy_(at::tensor(checkpoint.tensor(name, tensor.sizes().vec())).view(tensor.sizes()));
}

} // namespace beamscope
