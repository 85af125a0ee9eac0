#include "core/translation/capitals.h"

#include "core/text/matching.h"
#include "core/text/word_lists.h"
#include "core/text/words.h"

#include <algorithm>

namespace beamscope {
namespace {

/// With fewer letters in common words, capitals are more often acronyms: "US", "PIN", "IT".
constexpr int kShoutedLetters = 4;

/// Unlike QString::toLower(), it keeps the length.
QString loweredFrom(QString word, qsizetype first) {
    std::transform(word.begin() + first, word.end(), word.begin() + first, [](QChar c) { return c.toLower(); });
    return word;
}

std::size_t pieceCount(const Model& model, const QString& word) {
    return model.splitSource(word).pieces.size();
}

/// The spelling that the vocabulary knows best, so that names keep a capital and acronyms all of theirs.
QString usualSpelling(const Model& model, const QString& word, bool first) {
    static const QRegularExpression apostrophe("['’]");
    const bool capital = first || WordLists::of(model.info().from).pronouns.contains(word.section(apostrophe, 0, 0));
    const QStringList spellings{loweredFrom(word, capital ? 1 : 0), loweredFrom(word, 1), word};
    return *std::ranges::min_element(spellings, {}, [&](const QString& one) { return pieceCount(model, one); });
}

/// Among other words, one that stands where a noun does is a name, as in "the SWIFT code", unless it is common.
bool isAcronym(const Model& model, const QString& text, Span word) {
    constexpr double rare = 9.2; // beyond the first 10,000 pieces
    const QString before = Span{std::max(0, word.start - 20), word.start}.of(text).trimmed().section(' ', -1);
    const WordLists& lists = WordLists::of(model.info().from);
    const SplitText lower = model.splitSource(word.of(text).toLower());
    return (lists.leadingWords.contains(before.toLower()) || lists.prepositions.contains(before.toLower())) &&
           lower.words.size() == 1 && model.rarityOf(lower, 0) > rare;
}

} // namespace

bool isCommonWord(const Model& model, const QString& word) {
    constexpr int lettersInAPiece = 7; // long words, common ones too, are a stem and an ending
    return pieceCount(model, word.toLower()) <= 1 + word.size() / lettersInAPiece;
}

std::vector<Span> findCapitals(const Model& model, const QString& text) {
    static const QRegularExpression run(R"(\b\p{Lu}[\p{Lu}'’]*+\b(?:[^\p{L}\p{N}]{1,3}\p{Lu}[\p{Lu}'’]*+\b)*+)",
                                        QRegularExpression::UseUnicodePropertiesOption);
    std::vector<Span> stretches;
    for (const QRegularExpressionMatch& match : run.globalMatch(text)) {
        int letters = 0;
        for (const Span word : findWords(match.captured()))
            if (const QString written = word.of(match.captured()); written.size() > 1 && isCommonWord(model, written))
                letters += word.length();
        if (letters >= kShoutedLetters && !isAcronym(model, text, spanOf(match)))
            stretches.push_back(spanOf(match));
    }
    const bool allCapitals = std::ranges::none_of(text, [](QChar c) { return c.isLetter() && !c.isUpper(); });
    return allCapitals && !stretches.empty() ? std::vector{spanOf(text)} : stretches;
}

QString inSentenceCase(const Model& model, QString text, const std::vector<Span>& capitals) {
    for (const Span stretch : capitals) {
        for (const Span found : findWords(stretch.of(text))) {
            const Span word = found.moved(stretch.start);
            const bool first = !hasLetterOrDigit(QStringView(text).left(word.start));
            text.replace(word.start, word.length(), usualSpelling(model, word.of(text), first));
        }
    }
    return text;
}

} // namespace beamscope
