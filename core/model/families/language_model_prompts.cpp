#include "core/model/families/language_model_prompts.h"

#include "core/common/files.h"
#include "core/text/language_code.h"

#include <QJsonArray>

namespace beamscope {
namespace {

/// Older sentences are left out of a context with more characters than this.
constexpr int kLongestContext = 1500;

/// A chat's frame, which the control pieces tell, around the request that the model's maker recommends.
QString shippedPrompt(const BytePairs& pairs, const QString& name) {
    static const QJsonObject data = readJson(":/prompts.json");
    const auto firstThatFits = [&](const char* list) {
        for (const QJsonValue entry : data[list].toArray())
            if (name.contains(entry["name"].toString(), Qt::CaseInsensitive) &&
                (entry["piece"].isUndefined() || pairs.idOf(entry["piece"].toString()) != kNoToken))
                return entry.toObject();
        return QJsonObject();
    };
    const QJsonObject request = firstThatFits("requests");
    QString frame = firstThatFits("frames").value("frame").toString();
    if (!frame.startsWith(pairs.firstPiece()))
        frame.prepend(pairs.firstPiece());
    return frame.replace("{request}", request["request"].toString()) + request["answer"].toString();
}

QString withLanguageNames(QString text, const QString& from, const QString& to) {
    return text.replace("{from}", from.isEmpty() ? "source" : englishNameOf(from))
        .replace("{from_code}", from.isEmpty() ? "auto" : from)
        .replace("{to}", englishNameOf(to))
        .replace("{to_code}", to);
}

/// A stretch of a prompt that leads up to a text. A space at its end goes with that text's first piece.
struct LeadUp {
    std::vector<Token> tokens;
    bool spaced;

    LeadUp(const BytePairs& pairs, const QString& text, BytePairs::Place place)
        : tokens(pairs.promptTokens(text.endsWith(' ') ? text.chopped(1) : text, place)), spaced(text.endsWith(' ')) {}

    /// Sentences stand as the text will: each after a space, or each on its line.
    std::vector<Token> followedBy(const BytePairs& pairs, const QStringList& sentences) const {
        std::vector<Token> all = tokens;
        for (const QString& sentence : sentences)
            for (const Splitter::Part& part :
                 pairs.split(spaced ? ' ' + sentence.simplified() : sentence.simplified() + '\n'))
                all.push_back(part.id);
        return all;
    }
};

} // namespace

Languages promptLanguageModel(const std::shared_ptr<const BytePairs>& pairs, Token end, const QString& name,
                              const ModelOptions& options) {
    const QString to = normalLanguageCode(options.to);
    const LanguageChoice from{options.from.isEmpty() && to != "en" ? "en" : normalLanguageCode(options.from)};
    const LanguageChoice into{to.isEmpty() ? usualTarget(from) : to};
    const Prompt prompt = options.prompt.value_or(Prompt{shippedPrompt(*pairs, name)});
    prompt.validate();
    const QString text = withLanguageNames(prompt.text, from.code, into.code);
    const LeadUp source(*pairs, text.section("{text}", 0, 0), BytePairs::Place::First);
    const LeadUp target(*pairs, text.section("{text}", 1), BytePairs::Place::Within);

    Languages languages{Vocabulary(pairs, end, source.spaced), Vocabulary(pairs, end, target.spaced), from, into,
                        source.tokens};
    languages.wording = prompt;
    languages.surround = [pairs, source, target](Context context) {
        while ((context.sources + context.targets).join(' ').size() > kLongestContext) {
            context.sources.removeFirst();
            context.targets.removeFirst();
        }
        return Languages::Surroundings{source.followedBy(*pairs, context.sources),
                                       target.followedBy(*pairs, context.targets)};
    };
    return languages;
}

} // namespace beamscope
