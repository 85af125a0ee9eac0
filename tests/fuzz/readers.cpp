#include "readers.h"

#include "core/common/error.h"
#include "core/common/files.h"

#include <QTemporaryDir>

namespace beamscope::fuzz {

bool Reader::accepts(const QByteArray& input) const {
    try {
        read(input);
        return true;
    } catch (const Error&) {
        return false;
    } catch (const UsageError&) {
        return false;
    }
}

std::map<QString, Reader> readers() {
    return {{"weights", weightsReader()}, {"config", configReader()}, {"case", caseReader()},
            {"lesson", lessonReader()},   {"text", textReader()},     {"format", formatReader()},
            {"terms", termsReader()}};
}

void require(bool kept, const char* promise) {
    if (!kept)
        throw std::logic_error(promise);
}

QString fileHolding(const QByteArray& bytes) {
    static const QTemporaryDir folder;
    writeFile(folder.filePath("input"), bytes);
    return folder.filePath("input");
}

} // namespace beamscope::fuzz
