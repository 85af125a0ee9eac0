#include "core/text/language_detection.h"

#include "core/text/words.h"

#include <QHash>
#include <QLocale>

#include <cstdio> // CLD2's header uses FILE without including this

#include <cld2/public/compact_lang_det.h>
#include <cld2/public/encodings.h>

#include <algorithm>

namespace beamscope {
namespace {

constexpr int kDetectedCharacters = 4000;
/// Names and loan words make one or two words no evidence, whatever their script.
constexpr int kFewestDetectedWords = 3;
/// It takes more to rule out an expected language in favour of any other of the same script.
constexpr int kFewestWordsInOneScript = 6;

struct Detection {
    QString language;
    int percent = 0; ///< of the text
};

/// CLD2 keeps some withdrawn codes, and tells scripts apart that models do not.
QString currentCode(CLD2::Language language) {
    static const QHash<QString, QString> renamed{{"iw", "he"}, {"jw", "jv"}, {"zh-Hant", "zh"}};
    const QString code = CLD2::LanguageCode(language);
    return renamed.value(code, code);
}

/// A hint makes CLD2 lean towards a language, as a reader would who expects it.
std::optional<Detection> detectWithHint(const QString& whole, const QString& hint) {
    const QString text = whole.left(kDetectedCharacters);
    const QByteArray bytes = QString(text)
                                 .removeIf([](QChar c) { // CLD2 takes only characters that are fit for interchange
                                     return (c.category() == QChar::Other_Control && !c.isSpace()) || c.isSurrogate() ||
                                            c.isNonCharacter() || c == '\v' || c == QChar(0x85);
                                 })
                                 .toUtf8();
    // A short text leaves CLD2 unsure. Without Latin letters, its script has narrowed the choice enough for a guess.
    const bool guess = std::ranges::none_of(text, [](QChar c) { return c.script() == QChar::Script_Latin; });
    const QByteArray hinted = hint.toLatin1();
    const CLD2::CLDHints hints{hinted.constData(), "", CLD2::UNKNOWN_ENCODING, CLD2::UNKNOWN_LANGUAGE};
    CLD2::Language languages[3];
    int percents[3];
    double scores[3];
    int read = 0;
    int valid = 0;
    bool reliable = false;
    CLD2::ExtDetectLanguageSummaryCheckUTF8(bytes.constData(), static_cast<int>(bytes.size()), true, &hints,
                                            guess ? CLD2::kCLDFlagBestEffort : 0, languages, percents, scores, nullptr,
                                            &read, &reliable, &valid);
    if (!(reliable || guess) || valid < bytes.size() || languages[0] == CLD2::UNKNOWN_LANGUAGE)
        return std::nullopt;
    return Detection{currentCode(languages[0]), percents[0]};
}

bool hasEnoughWords(const QString& whole, int fewest = kFewestDetectedWords) {
    const QString text = whole.left(kDetectedCharacters);
    return std::ranges::count_if(findWords(text), [&text](Span word) { return text[word.start].isLetter(); }) >= fewest;
}

} // namespace

std::optional<QString> detectLanguage(const QString& text) {
    const std::optional<Detection> found = detectWithHint(text, {});
    return found && found->percent >= 50 && hasEnoughWords(text) ? std::optional(found->language) : std::nullopt;
}

std::optional<QString> otherLanguage(const QString& sentence, const QString& expected) {
    const std::optional<Detection> found = detectWithHint(sentence, expected);
    if (!found || found->language == expected || found->percent < 80)
        return std::nullopt;
    const bool otherScript = QLocale(found->language).script() != QLocale(expected).script() &&
                             QLocale(found->language).language() != QLocale::C;
    const bool clear = hasEnoughWords(sentence, otherScript ? kFewestDetectedWords : kFewestWordsInOneScript);
    return clear ? std::optional(found->language) : std::nullopt;
}

bool isInLanguage(const QString& sentence, const QString& language, const QString& expected) {
    // With both languages hinted, a third one cannot win by a hair, and neither of the two is favoured.
    const std::optional<Detection> found = detectWithHint(sentence, expected + ',' + language);
    return found && found->language == language && language != expected && found->percent >= 80 &&
           hasEnoughWords(sentence);
}

} // namespace beamscope
