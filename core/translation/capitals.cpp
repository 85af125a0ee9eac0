#include "core/translation/capitals.h"

#include "core/text/words.h"

#include <QRegularExpression>

#include <algorithm>

namespace beamscope {
namespace {

/// Unlike QString::toLower(), it keeps the length.
QString loweredFrom(QString word, qsizetype first) {
    for (qsizetype i = first; i < word.size(); ++i)
        word[i] = word[i].toLower();
    return word;
}

std::size_t pieceCount(const Model& model, const QString& word) {
    return model.splitSource(word).pieces.size();
}

/// The spelling that the vocabulary knows best, so that names keep a capital and acronyms all of theirs.
QString usualSpelling(const Model& model, const QString& word, bool first) {
    const bool pronoun =
        model.info().from == "en" && (word == u"I" || word.startsWith(u"I'") || word.startsWith(u"I’"));
    const QStringList spellings{loweredFrom(word, first || pronoun ? 1 : 0), loweredFrom(word, 1), word};
    return *std::ranges::min_element(spellings, {}, [&](const QString& one) { return pieceCount(model, one); });
}

} // namespace

std::vector<Span> findCapitals(const Model& model, const QString& text) {
    if (std::ranges::count_if(text, [](QChar c) { return c.isUpper(); }) > 1 &&
        std::ranges::none_of(text, [](QChar c) { return c.isLetter() && !c.isUpper(); }))
        return {{0, static_cast<int>(text.size())}};

    // One word alone may well be an acronym or a code, and so may several that are not common words.
    static const QRegularExpression run(R"(\b\p{Lu}[\p{Lu}'’]++(?:[,:]? \p{Lu}[\p{Lu}'’]*+\b)++)",
                                        QRegularExpression::UseUnicodePropertiesOption);
    std::vector<Span> stretches;
    for (const QRegularExpressionMatch& match : run.globalMatch(text)) {
        const QString lower = match.captured().toLower();
        const auto common = [&](Span word) { return word.length() > 1 && pieceCount(model, word.of(lower)) == 1; };
        if (std::ranges::count_if(findWords(lower), common) > 1)
            stretches.push_back({static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedEnd())});
    }
    return stretches;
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
