#include "core/model/languages.h"

#include "core/common/files.h"

#include <QLocale>
#include <QRegularExpression>

namespace beamscope {
namespace {

using Prompts = std::map<QString, std::vector<Token>>;

/// "deu" is "de". Codes of language groups, and those with a script, stay as they are.
QString shortCode(const QString& code) {
    const QLocale::Language language = QLocale::codeToLanguage(code);
    return language == QLocale::AnyLanguage ? code : QLocale::languageToCode(language);
}

/// Whether a model's code names a single language, not a group such as "mul" or "ROMANCE".
bool isOneLanguage(const QString& code) {
    return code != "mul" && code.size() <= 3 && QLocale::codeToLanguage(code) != QLocale::AnyLanguage;
}

void requireLanguage(const QString& own, const QString& wanted, const char* direction) {
    if (!wanted.isEmpty() && isOneLanguage(own) && shortCode(wanted) != own)
        throw UsageError(QString("This model translates %1 \"%2\", not \"%3\".").arg(direction, own, wanted));
}

Languages chooseLanguages(Languages languages, const Prompts& prompts, const ModelOptions& options) {
    requireLanguage(languages.from, options.from, "from");
    if (!options.from.isEmpty())
        languages.from = shortCode(options.from);
    if (prompts.empty()) {
        requireLanguage(languages.to, options.to, "into");
        if (!options.to.isEmpty())
            languages.to = shortCode(options.to);
        if (!languages.to.isEmpty())
            languages.targets << languages.to;
        return languages;
    }
    for (const auto& [code, prompt] : prompts)
        languages.targets << code;
    if (!options.to.isEmpty())
        languages.to = shortCode(options.to);
    else if (!prompts.contains(languages.to))
        languages.to = languages.targets.front();
    if (!prompts.contains(languages.to))
        throw UsageError(
            QString("This model translates into %1, not \"%2\".").arg(languages.targets.join(", "), options.to));
    languages.prompt = prompts.at(languages.to);
    return languages;
}

Languages t5Languages(const QDir& folder, const Config& config, const ModelOptions& options) {
    const Vocabulary vocabulary(folder.filePath("spiece.model"));
    static const QRegularExpression task("^translation_([a-z]+)_to_([a-z]+)$");
    Languages languages{vocabulary, vocabulary};
    Prompts prompts;
    const QJsonObject tasks = config["task_specific_params"].toObject();
    for (auto it = tasks.begin(); it != tasks.end(); ++it) {
        if (const QRegularExpressionMatch match = task.match(it.key()); match.hasMatch()) {
            languages.from = match.captured(1);
            prompts[match.captured(2)] =
                SplitText{.pieces = vocabulary.encode(it.value().toObject()["prefix"].toString())}.tokens();
        }
    }
    return chooseLanguages(std::move(languages), prompts, options);
}

/// Marian's ">>xx<<" at the start of a text, or nothing.
QString leadingTag(const QString& text) {
    static const QRegularExpression tag("^>>[^<>]+<<");
    return text.startsWith(">>") ? tag.match(text).captured() : QString();
}

Languages marianLanguages(const QDir& folder, const ModelOptions& options) {
    const QString settingsPath = folder.filePath("tokenizer_config.json");
    const QJsonObject settings = QFile::exists(settingsPath) ? readJson(settingsPath) : QJsonObject();
    const bool separate = settings["separate_vocabs"].toBool(folder.exists("target_vocab.json"));
    Languages languages{
        Vocabulary(folder.filePath("source.spm"), folder.filePath("vocab.json")),
        Vocabulary(folder.filePath("target.spm"), folder.filePath(separate ? "target_vocab.json" : "vocab.json")),
        shortCode(settings["source_lang"].toString()), shortCode(settings["target_lang"].toString())};
    Prompts prompts;
    for (const QString& piece : languages.source.pieces())
        if (const QString tag = leadingTag(piece); !tag.isEmpty() && tag == piece)
            prompts[shortCode(tag.sliced(2).chopped(2))] = {languages.source.idOf(tag)};
    if (!prompts.empty() && !prompts.contains(languages.to)) {
        // vocab.json runs from common to rare. A model into "zh" has tags only for varieties, such as cmn_Hans.
        const auto commonest = *std::ranges::min_element(prompts, {}, &Prompts::value_type::second);
        if (isOneLanguage(languages.to))
            prompts[languages.to] = commonest.second;
        else
            languages.to = commonest.first;
    }
    return chooseLanguages(std::move(languages), prompts, options);
}

} // namespace

Languages Languages::read(const QDir& folder, const Config& config, const ModelOptions& options) {
    if (config["model_type"] == "t5")
        return t5Languages(folder, config, options);
    if (config["model_type"] == "marian")
        return marianLanguages(folder, options);
    return chooseLanguages({Vocabulary(folder.filePath("source.spm")), Vocabulary(folder.filePath("target.spm")),
                            config["source_lang"].toString(), config["target_lang"].toString()},
                           {}, options);
}

std::vector<Piece> Languages::sourcePieces(const QString& text) const {
    const QString tag = leadingTag(text);
    const auto skipped = static_cast<int>(source.idOf(tag) == kNoToken ? 0 : tag.size());
    std::vector<Piece> pieces = source.encode(text.sliced(skipped));
    for (Piece& piece : pieces)
        piece.span = piece.span.moved(skipped);
    return pieces;
}

std::vector<Token> Languages::promptFor(const QString& text) const {
    const QString tag = leadingTag(text);
    return tag.isEmpty() || source.idOf(tag) == kNoToken ? prompt : std::vector{source.idOf(tag)};
}

} // namespace beamscope
