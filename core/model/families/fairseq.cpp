// M2M100, NLLB and mBART-50. All three read the source's language tag before the text, and start a translation with
// the end token and the target's tag.

#include "core/common/error.h"
#include "core/model/architecture.h"
#include "core/model/network/bart_layout.h"

#include <QRegularExpression>

namespace beamscope {
namespace {

constexpr auto kFairseqPieces = "sentencepiece.bpe.model";

// No file of these models lists their tags. They follow the vocabulary, in this order.
constexpr auto kM2m100Languages = "af am ar ast az ba be bg bn br bs ca ceb cs cy da de el en es et fa ff fi fr fy ga "
                                  "gd gl gu ha he hi hr ht hu hy id "
                                  "ig ilo is it ja jv ka kk km kn ko lb lg ln lo lt lv mg mk ml mn mr ms my ne nl no "
                                  "ns oc or pa pl ps pt ro ru sd si "
                                  "sk sl so sq sr ss su sv sw ta th tl tn tr uk ur uz vi wo xh yi yo zh zu";
constexpr auto kMbart50Tags =
    "ar_AR cs_CZ de_DE en_XX es_XX et_EE fi_FI fr_XX gu_IN hi_IN it_IT ja_XX kk_KZ ko_KR lt_LT lv_LV my_MM ne_NP nl_XX "
    "ro_RO ru_RU si_LK tr_TR vi_VN zh_CN af_ZA az_AZ bn_IN fa_IR he_IL hr_HR id_ID ka_GE km_KH mk_MK ml_IN mn_MN mr_IN "
    "pl_PL ps_AF pt_XX sv_SE sw_KE ta_IN te_IN th_TH tl_XX uk_UA ur_PK xh_ZA gl_ES sl_SI";

/// `codes` are the languages of `tags`, one for one.
Languages taggedLanguages(Vocabulary vocabulary, const QStringList& tags, const QStringList& codes,
                          const ModelOptions& options) {
    std::vector<Token> ids;
    for (const QString& tag : tags)
        ids.push_back(vocabulary.addSpecial(tag));
    const auto from = LanguageChoice::among(codes, LanguageChoice::Side::Source, options.from, "en");
    const auto to = LanguageChoice::among(codes, LanguageChoice::Side::Target, options.to, usualTarget(from));
    if (options.from.isEmpty() && codes.size() > 1 && from.code == to.code)
        throw UsageError("This model must be told which language it translates from.");
    return {vocabulary, vocabulary, from, to, {ids[from.index]}, {ids[to.index]}};
}

/// M2M100 and NLLB have one model_type, and only M2M100 has a vocab.json.
std::vector<WantedFile> m2m100Files(const QDir& folder) {
    return {{.names = {"tokenizer_config.json"}, .needed = false},
            {.names = {"vocab.json"}, .needed = false},
            {{folder.exists("vocab.json") ? kFairseqPieces : "tokenizer.json"}}};
}

Languages nllbLanguages(const QDir& folder, const ModelOptions& options) {
    static const QRegularExpression tag("^[a-z]{3}_[A-Z][a-z]{3}$");
    const QString path = requireFileOf(folder, {"tokenizer.json", "vocab.json"});
    const Vocabulary vocabulary(path);
    const QStringList tags = vocabulary.piecesLike(tag);
    if (tags.isEmpty())
        throw Error(QString("%1 has no language tags such as eng_Latn.").arg(path));
    return taggedLanguages(vocabulary, tags, tags, options);
}

Languages m2m100Languages(const QDir& folder, const Config& config, const ModelOptions& options) {
    if (!folder.exists("vocab.json"))
        return nllbLanguages(folder, options);
    if (readOptionalJson(folder, "tokenizer_config.json").value("language_codes").toString("m2m100") != "m2m100")
        config.fail("its tokenizer has other languages than M2M100's");
    const QStringList codes = QString(kM2m100Languages).split(' ');
    QStringList tags;
    for (const QString& code : codes)
        tags << "__" + code + "__";
    return taggedLanguages(Vocabulary(folder.filePath(kFairseqPieces), folder.filePath("vocab.json")), tags, codes,
                           options);
}

std::unique_ptr<Network> loadM2m100(const NetworkFiles& files) {
    return loadBartLayout(files, {.positions = BartVariant::Positions::FairseqSines,
                                  .normFirst = true,
                                  .activation = "relu",
                                  .scaledEmbedding = true});
}

std::vector<WantedFile> mbartFiles(const QDir& /*folder*/) {
    return {{.names = {"tokenizer_config.json"}, .needed = false}, {{kFairseqPieces, "tokenizer.json"}}};
}

Languages mbartLanguages(const QDir& folder, const Config& config, const ModelOptions& options) {
    const QJsonValue named = readOptionalJson(folder, "tokenizer_config.json").value("tokenizer_class");
    if (named.toString(config["tokenizer_class"].toString()).startsWith("MBartTokenizer"))
        config.fail("this is the first mBART, which places its language tags otherwise than mBART-50");
    Vocabulary vocabulary(requireFileOf(folder, {kFairseqPieces, "tokenizer.json"}));
    QStringList tags = QString(kMbart50Tags).split(' ');
    if (folder.exists(kFairseqPieces))
        vocabulary.useFairseqIds();
    else
        tags.removeIf([&vocabulary](const QString& tag) { return vocabulary.idOf(tag) == kNoToken; });
    if (tags.isEmpty())
        config.fail("its tokenizer has no language tags such as en_XX");
    QStringList codes;
    for (const QString& tag : tags)
        codes << tag.first(2);
    return taggedLanguages(vocabulary, tags, codes, options);
}

std::unique_ptr<Network> loadMbart(const NetworkFiles& files) {
    return loadBartLayout(files, {.positions = BartVariant::Positions::Learnt,
                                  .normFirst = files.config["normalize_before"].toBool(true)});
}

} // namespace

Architecture m2m100Family() {
    return {.name = "m2m100",
            .title = "M2M100 and NLLB",
            .modelTypes = {"m2m_100"},
            .tokenizerFiles = m2m100Files,
            .languages = m2m100Languages,
            .network = loadM2m100};
}

Architecture mbartFamily() {
    return {.name = "mbart",
            .title = "mBART-50",
            .modelTypes = {"mbart"},
            .tokenizerFiles = mbartFiles,
            .languages = mbartLanguages,
            .network = loadMbart};
}

} // namespace beamscope
