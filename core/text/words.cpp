#include "core/text/words.h"

#include "core/common/error.h"

#include <QList>

#include <unicode/brkiter.h>

#include <algorithm>
#include <memory>

namespace beamscope {

std::vector<Span> findWords(const QString& text) {
    thread_local const std::unique_ptr<icu::BreakIterator> breaks = [] {
        UErrorCode status = U_ZERO_ERROR;
        std::unique_ptr<icu::BreakIterator> made(
            icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));
        if (U_FAILURE(status))
            throw Error(QString("Cannot load ICU's word rules: %1.").arg(u_errorName(status)));
        return made;
    }();
    const icu::UnicodeString view(0, QStringView(text).utf16(), static_cast<int>(text.size()));
    breaks->setText(view);

    std::vector<Span> words;
    for (int start = breaks->first(), end = 0; (end = breaks->next()) != icu::BreakIterator::DONE; start = end)
        if (!QStringView(text).sliced(start, end - start).trimmed().isEmpty())
            words.push_back({start, end});
    return words;
}

bool hasLetterOrDigit(QStringView text) {
    return std::ranges::any_of(text.toUcs4(), [](char32_t point) { return QChar::isLetterOrNumber(point); });
}

bool isOrdinary(const QString& text, Span word) {
    const QStringView letters = QStringView(text).sliced(word.start, word.length());
    const bool spaced = word.start == 0 || text[word.start - 1].isSpace();
    return letters.front().category() == QChar::Letter_Other ||
           (spaced && std::ranges::all_of(letters, [](QChar c) { return c.isLower(); }));
}

} // namespace beamscope
