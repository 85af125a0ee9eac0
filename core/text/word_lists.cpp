#include "core/text/word_lists.h"

#include "core/text/language.h"

#include <map>

namespace beamscope {

const WordLists& WordLists::of(const QString& language) {
    thread_local std::map<QString, WordLists> known;
    if (const auto found = known.find(language); found != known.end())
        return found->second;
    const QJsonObject data = languageData(language, "sentences");
    const auto words = [&data](const char* name) {
        const QStringList list = data[QLatin1String(name)].toString().split(' ', Qt::SkipEmptyParts);
        return Words(list.begin(), list.end());
    };
    return known[language] = {words("titles"),          words("before_numbers"), words("abbreviations"),
                              words("before_ordinals"), words("openers"),        words("pronouns"),
                              words("conjunctions"),    words("prepositions"),   words("leading_words"),
                              words("compound_starts"), words("given_names"),    words("family_names"),
                              words("companies"),       words("streets")};
}

} // namespace beamscope
