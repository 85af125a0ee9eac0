#include "core/model/architecture.h"

namespace beamscope {

/// The second reader. It is listed so that it can be downloaded; Reader::load() opens it.
Architecture bertFamily() {
    return {.name = "bert",
            .title = "a BERT encoder",
            .modelTypes = {"bert"},
            .tokenizerFiles = [](const QDir& /*folder*/) {
                return std::vector<WantedFile>{{{"sentencepiece.bpe.model"}}};
            }};
}

} // namespace beamscope
