#include "core/common/error.h"
#include "core/model/architecture.h"
#include "core/model/network/bart_layout.h"

#include <QRegularExpression>

namespace beamscope {
namespace {

/// Sound conversions lack at most 0.3% of their pieces.
constexpr double kMostPiecesWithoutId = 0.1;

bool hasSeparateVocabularies(const QDir& folder) {
    return readOptionalJson(folder, "tokenizer_config.json")
        .value("separate_vocabs")
        .toBool(folder.exists("target_vocab.json"));
}

std::vector<WantedFile> marianFiles(const QDir& folder) {
    return {{.names = {"tokenizer_config.json"}, .needed = false},
            {.names = {"target_vocab.json"}, .needed = hasSeparateVocabularies(folder)},
            {{"source.spm"}},
            {{"target.spm"}},
            {{"vocab.json"}}};
}

Vocabulary marianVocabulary(const QDir& folder, const QString& model, const QString& table) {
    Vocabulary vocabulary(folder.filePath(model), folder.filePath(table));
    if (const double share = vocabulary.shareWithoutId(); share > kMostPiecesWithoutId)
        throw Error(
            QString("%1 lacks %2% of the pieces in %3, so this model was wrongly converted and would write nonsense.")
                .arg(folder.filePath(table), QString::number(qRound(100 * share)), model));
    vocabulary.readPunctuationPlainly();
    return vocabulary;
}

Languages marianLanguages(const QDir& folder, const Config& /*config*/, const ModelOptions& options) {
    const QJsonObject settings = readOptionalJson(folder, "tokenizer_config.json");
    const QString to = settings["target_lang"].toString();
    Vocabulary source = marianVocabulary(folder, "source.spm", "vocab.json");
    Vocabulary target =
        marianVocabulary(folder, "target.spm", hasSeparateVocabularies(folder) ? "target_vocab.json" : "vocab.json");

    // A model with several targets has a tag for each. One into "zho" has tags only for varieties, such as cmn_Hans.
    static const QRegularExpression tag("^>>[^<>]+<<$");
    const QStringList tags = source.piecesLike(tag);
    ModelOptions wanted = options;
    if (!tags.isEmpty())
        wanted.to.clear();
    Languages languages =
        Languages::unprompted(std::move(source), std::move(target), settings["source_lang"].toString(), to, wanted);
    if (tags.isEmpty())
        return languages;
    QStringList codes;
    for (const QString& each : tags)
        codes << each.sliced(2).chopped(2);
    languages.to = LanguageChoice::among(codes, LanguageChoice::Side::Target, options.to, to);
    languages.prompt = {languages.source.idOf(tags[languages.to.index])};
    return languages;
}

std::unique_ptr<Network> loadMarian(const NetworkFiles& files) {
    return loadBartLayout(files, {.positions = BartVariant::Positions::MarianSines, .trainedWithoutPadding = true});
}

} // namespace

Architecture marianFamily() {
    return {.name = "marian",
            .title = "Marian (OPUS-MT)",
            .modelTypes = {"marian"},
            .tokenizerFiles = marianFiles,
            .languages = marianLanguages,
            .network = loadMarian};
}

} // namespace beamscope
