#include "core/text/latin_spelling.h"

#include "core/common/error.h"

#include <QHash>

#include <unicode/translit.h>

#include <memory>

namespace beamscope {
namespace {

QString transliterated(QChar letter) {
    thread_local const std::unique_ptr<icu::Transliterator> toLatin = [] {
        UErrorCode status = U_ZERO_ERROR;
        std::unique_ptr<icu::Transliterator> made(
            icu::Transliterator::createInstance("Any-Latin", UTRANS_FORWARD, status));
        if (U_FAILURE(status))
            throw Error(QString("Cannot load ICU's transliterations: %1.").arg(u_errorName(status)));
        return made;
    }();
    icu::UnicodeString text(letter.unicode());
    toLatin->transliterate(text);
    return QString::fromUtf16(text.getBuffer(), text.length());
}

/// ICU takes longer over a word than the second reader does. Letter by letter is nearly the same, and can be kept.
QByteArray spellingOf(QChar letter) {
    thread_local QHash<QChar, QByteArray> known;
    if (!known.contains(letter)) {
        const QString latin = letter.script() > QChar::Script_Latin ? transliterated(letter) : QString(letter);
        known[letter] = latin.normalized(QString::NormalizationForm_KD).toLower().toLatin1().removeIf([](char c) {
            return c < 'a' || c > 'z';
        });
    }
    return known[letter];
}

} // namespace

QByteArray latinSpelling(const QString& word) {
    QByteArray spelling;
    for (const QChar letter : word)
        spelling += spellingOf(letter);
    return spelling;
}

} // namespace beamscope
