#include "core/model/families/t5_prompts.h"

#include "core/text/language_code.h"

#include <QRegularExpression>

#include <map>

namespace beamscope {
namespace {

using T5Side = LanguageChoice::Side;
using T5Prefixes = std::map<QString, std::map<QString, QString>>; ///< [from][to]

/// flan-T5 has T5's vocabulary, which can spell four languages and make do in a few more.
constexpr auto kFlanTargets = "de en fr ro";
constexpr auto kFlanSources = "en de es fr it pt ro";
constexpr auto kMt5Languages =
    "af am ar az be bg bn ca ceb co cs cy da de el en eo es et eu fa fi fil fr fy ga gd gl gu ha haw he hi hmn ht hu "
    "hy "
    "id ig is it ja jv ka kk km kn ko ku ky la lb lo lt lv mg mi mk ml mn mr ms mt my ne nl no ny pa pl ps pt ro ru sd "
    "si sk sl sm sn so sq sr st su sv sw ta te tg th tr uk ur uz vi xh yi yo zh zu";

std::vector<Token> promptTokens(const Vocabulary& vocabulary, const QString& prompt) {
    return SplitText{.pieces = vocabulary.encode(prompt)}.tokens();
}

QString instruction(const QString& from, const QString& to) {
    return QString("translate %1to %2: ").arg(from.isEmpty() ? "" : englishNameOf(from) + ' ', englishNameOf(to));
}

T5Prefixes prefixesIn(const Config& config) {
    static const QRegularExpression task("^translation_([a-z]+)_to_([a-z]+)$");
    T5Prefixes prefixes;
    const QJsonObject tasks = config["task_specific_params"].toObject();
    for (auto it = tasks.begin(); it != tasks.end(); ++it)
        if (const QRegularExpressionMatch match = task.match(it.key()); match.hasMatch())
            prefixes[match.captured(1)][match.captured(2)] = it.value().toObject()["prefix"].toString();
    return prefixes;
}

/// flan-T5 has no mark of its own. It is the later, gated T5, and some sizes carry the first T5's prefixes.
bool takesInstructions(const Config& config, const T5Prefixes& prefixes) {
    for (const auto& [from, byTarget] : prefixes)
        for (const auto& [to, prefix] : byTarget)
            if (prefix != instruction(from, to))
                return false;
    return feedForwardOfT5(config).startsWith("gated-");
}

template <typename Value>
QStringList keysOf(const std::map<QString, Value>& map) {
    QStringList keys;
    for (const auto& entry : map)
        keys << entry.first;
    return keys;
}

void promptWithTag(Languages& languages, const ModelOptions& options) {
    static const QRegularExpression anyTag("^<2.+>$"); // some name a task, such as <2back_translated>
    static const QRegularExpression languageTag("^<2[a-z]{2,3}(_[A-Za-z]+)?>$");
    QStringList tags = languages.source.piecesLike(anyTag);
    for (const QString& tag : tags)
        languages.target.addSpecial(tag);
    tags = tags.filter(languageTag);
    QStringList codes;
    for (const QString& tag : tags)
        codes << tag.sliced(2).chopped(1);
    languages.from = LanguageChoice::among({}, T5Side::Source, options.from);
    languages.to = LanguageChoice::among(codes, T5Side::Target, options.to, usualTarget(languages.from));
    // As in training, SentencePiece's mark for the start of a text comes before the tag.
    languages.prompt = {languages.source.idOf(tags[languages.to.index])};
    if (const Token start = languages.source.idOf("▁"); start != kNoToken)
        languages.prompt.insert(languages.prompt.begin(), start);
}

void promptInWords(Languages& languages, bool multilingual, const ModelOptions& options) {
    const QStringList sources = QString(multilingual ? kMt5Languages : kFlanSources).split(' ');
    const QStringList targets = QString(multilingual ? kMt5Languages : kFlanTargets).split(' ');
    languages.from = LanguageChoice::among(sources, T5Side::Source, options.from, "en");
    languages.to = LanguageChoice::among(targets, T5Side::Target, options.to, usualTarget(languages.from));
    if (options.from.isEmpty() && languages.to.code == "en")
        languages.from.code.clear(); // the model can tell for itself
    languages.prompt = promptTokens(languages.source, instruction(languages.from.code, languages.to.code));
}

void promptWithPrefix(Languages& languages, const T5Prefixes& prefixes, const ModelOptions& options) {
    const QStringList sources = keysOf(prefixes);
    languages.from = LanguageChoice::among(sources, T5Side::Source, options.from, "en");
    const auto& byTarget = prefixes.at(sources[languages.from.index]);
    const QStringList targets = keysOf(byTarget);
    languages.to = LanguageChoice::among(targets, T5Side::Target, options.to);
    languages.prompt = promptTokens(languages.source, byTarget.at(targets[languages.to.index]));
}

} // namespace

QString feedForwardOfT5(const Config& config) {
    return config["feed_forward_proj"].toString(config["model_type"] == "mt5" ? "gated-gelu" : "relu");
}

Languages promptT5(const Vocabulary& vocabulary, const Config& config, const ModelOptions& options) {
    Languages languages = Languages::unprompted(vocabulary, vocabulary, {}, {}, options);
    const T5Prefixes prefixes = prefixesIn(config);
    if (languages.source.idOf("<2en>") != kNoToken)
        promptWithTag(languages, options);
    else if (takesInstructions(config, prefixes))
        promptInWords(languages, config["model_type"] == "mt5", options);
    else if (!prefixes.empty())
        promptWithPrefix(languages, prefixes, options);
    return languages;
}

} // namespace beamscope
