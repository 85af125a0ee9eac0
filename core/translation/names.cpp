#include "core/translation/names.h"

#include "core/text/word_lists.h"
#include "core/translation/capitals.h"

#include <QRegularExpression>

namespace beamscope {

bool isName(const Model& model, const QString& text) {
    static const QRegularExpression capitalised(R"(^(?:[\p{Lu}\d&][\p{L}\d'’.-]*+,? ?){2,9}$)");
    if (!text.contains(capitalised))
        return false;
    const WordLists& lists = WordLists::of(model.info().from);
    QStringList words = QString(text).remove(',').split(' ', Qt::SkipEmptyParts);
    const auto among = [](const WordLists::Words& list, QString word) {
        return list.contains(word.remove('.').toLower());
    };
    if (text.front().isDigit())
        return words.size() > 2 && std::any_of(words.begin() + 2, words.end(),
                                               [&](const QString& word) { return among(lists.streets, word); });
    if (words.size() > 1 && among(lists.companies, words.back()))
        return true;
    if (words.size() < 2 || words.size() > 3 || text.endsWith('.') || lists.openers.contains(words.front()))
        return false;
    const bool given = among(lists.givenNames, words.front());
    const bool family = among(lists.familyNames, words.back());
    return (given || family) && (given || !isCommonWord(model, words.front())) &&
           (family || !isCommonWord(model, words.back()));
}

} // namespace beamscope
