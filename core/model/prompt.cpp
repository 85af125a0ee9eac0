#include "core/model/prompt.h"

#include "core/common/error.h"
#include "core/common/files.h"

#include <QFile>

namespace beamscope {
namespace {

constexpr int kLongestPrompt = 4000;

QString promptPath(const QString& fingerprint) {
    return QString("%1/settings/%2.prompt.json").arg(dataFolder(), fingerprint);
}

} // namespace

void Prompt::validate() const {
    if (text.count("{text}") != 1)
        throw UsageError("A prompt must have {text} exactly once, where the source goes.");
    if (text.section("{text}", 1).remove(' ').isEmpty())
        throw UsageError("A prompt must go on after {text}, up to where the model's answer begins.");
    if (text.size() > kLongestPrompt)
        throw UsageError(QString("A prompt may have at most %1 characters.").arg(kLongestPrompt));
    if (context < 0 || context > kMostContext)
        throw UsageError(QString("The context must be 0 to %1 sentences.").arg(kMostContext));
}

std::optional<Prompt> Prompt::saved(const QString& fingerprint) {
    const QString path = promptPath(fingerprint);
    if (!QFile::exists(path))
        return std::nullopt;
    const QJsonObject object = readJson(path);
    Prompt prompt{object["prompt"].toString(), object["context"].toInt()};
    try {
        prompt.validate();
    } catch (const UsageError& error) {
        throw Error(QString("%1 is damaged. %2 Delete it to start afresh.").arg(path, error.what()));
    }
    return prompt;
}

void Prompt::save(const QString& fingerprint, const std::optional<Prompt>& prompt) {
    if (QFile file(promptPath(fingerprint)); prompt) {
        prompt->validate();
        writeJson(file.fileName(), {{"prompt", prompt->text}, {"context", prompt->context}});
    } else if (file.exists() && !file.remove()) {
        throw Error(QString("Cannot delete %1: %2.").arg(file.fileName(), file.errorString()));
    }
}

} // namespace beamscope
