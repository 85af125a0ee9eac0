#include "core/text/quantities/icu_formats.h"

#include "core/common/error.h"

#include <unicode/dcfmtsym.h>
#include <unicode/dtptngen.h>
#include <unicode/numberformatter.h>
#include <unicode/rbnf.h>
#include <unicode/smpdtfmt.h>

#include <mutex>

namespace beamscope::quantities {
namespace {

QString fromIcuText(const icu::UnicodeString& text) {
    return QString::fromUtf16(text.getBuffer(), text.length());
}

icu::UnicodeString toIcuText(const QString& text) {
    return {QStringView(text).utf16(), static_cast<int>(text.size())};
}

void requireIcuFormat(UErrorCode status) {
    if (U_FAILURE(status))
        throw Error(QString("ICU cannot format a quantity: %1.").arg(u_errorName(status)));
}

QStringList ruleSetsOf(const icu::RuleBasedNumberFormat& format) {
    QStringList names;
    for (int i = 0; i < format.getNumberOfRuleSetNames(); ++i)
        names << fromIcuText(format.getRuleSetName(i));
    return names;
}

QString byRuleSet(const icu::RuleBasedNumberFormat& format, double value, const QString& ruleSet) {
    UErrorCode status = U_ZERO_ERROR;
    icu::UnicodeString text;
    icu::FieldPosition ignored;
    format.format(value, toIcuText(ruleSet), text, ignored, status);
    return fromIcuText(text).remove(QChar::SoftHyphen); // empty where the language lacks the rule set
}

/// For a language that it does not know, ICU would fall back on the computer's own.
icu::Locale knownLocale(const QString& language) {
    const icu::Locale wanted(language.toLatin1().constData());
    int count = 0;
    const icu::Locale* known = icu::Locale::getAvailableLocales(count);
    const bool found = std::any_of(known, known + count, [&wanted](const icu::Locale& locale) {
        return qstrcmp(locale.getLanguage(), wanted.getLanguage()) == 0;
    });
    icu::Locale locale = found ? wanted : icu::Locale("root");
    UErrorCode status = U_ZERO_ERROR;
    locale.setKeywordValue("numbers", "latn", status);
    locale.setKeywordValue("calendar", "gregorian", status);
    return locale;
}

} // namespace

struct IcuFormats::Parts {
    icu::Locale locale;
    UErrorCode status = U_ZERO_ERROR;
    icu::DecimalFormatSymbols symbols{locale, status};
    icu::RuleBasedNumberFormat words{icu::URBNF_SPELLOUT, locale, status};
    icu::RuleBasedNumberFormat ordinals{icu::URBNF_ORDINAL, locale, status};
    std::unique_ptr<icu::DateTimePatternGenerator> patterns{
        icu::DateTimePatternGenerator::createInstance(locale, status)};
    std::mutex mutex; ///< the last three keep state while they work
};

IcuFormats::IcuFormats(const QString& language) : parts_(new Parts{knownLocale(language)}) {
    requireIcuFormat(parts_->status);
}

IcuFormats::~IcuFormats() = default;

QString IcuFormats::number(double value, const NumberStyle& style) const {
    using namespace icu::number;
    constexpr UNumberUnitWidth widths[] = {UNUM_UNIT_WIDTH_NARROW, UNUM_UNIT_WIDTH_SHORT, UNUM_UNIT_WIDTH_FULL_NAME,
                                           UNUM_UNIT_WIDTH_ISO_CODE};
    UErrorCode status = U_ZERO_ERROR;
    LocalizedNumberFormatter format = NumberFormatter::withLocale(parts_->locale)
                                          .grouping(style.grouped ? UNUM_GROUPING_ON_ALIGNED : UNUM_GROUPING_OFF)
                                          .unitWidth(widths[static_cast<int>(style.width)]);
    format = style.decimals < 0 ? format.precision(Precision::maxSignificantDigits(15))
                                : format.precision(Precision::fixedFraction(style.decimals));
    if (style.scale != Scale::None)
        format = format.notation(style.scale == Scale::Long ? Notation::compactLong() : Notation::compactShort());
    if (style.unit != nullptr && style.unit->dimension == Dimension::Money)
        format = format.unit(icu::CurrencyUnit(icu::StringPiece(style.unit->id), status));
    else if (style.unit != nullptr)
        format = format.unit(icu::MeasureUnit::forIdentifier(style.unit->id, status));
    QString text = fromIcuText(format.formatDouble(value, status).toString(status));
    requireIcuFormat(status);
    return text;
}

QStringList IcuFormats::spellings() const {
    return ruleSetsOf(parts_->words);
}

QString IcuFormats::spelled(double value, const QString& spelling) const {
    const std::scoped_lock lock(parts_->mutex);
    return byRuleSet(parts_->words, value, spelling);
}

QStringList IcuFormats::ordinalsInDigits(int value) const {
    const std::scoped_lock lock(parts_->mutex);
    QStringList forms{byRuleSet(parts_->ordinals, value, fromIcuText(parts_->ordinals.getDefaultRuleSetName()))};
    for (const QString& ruleSet : ruleSetsOf(parts_->ordinals))
        forms << byRuleSet(parts_->ordinals, value, ruleSet);
    return forms;
}

QString IcuFormats::patternFor(const QString& skeleton) const {
    const std::scoped_lock lock(parts_->mutex);
    UErrorCode status = U_ZERO_ERROR;
    QString pattern = fromIcuText(parts_->patterns->getBestPattern(toIcuText(skeleton), status));
    requireIcuFormat(status);
    return pattern;
}

QStringList IcuFormats::dates(const QString& pattern, const QList<QDateTime>& moments) const {
    UErrorCode status = U_ZERO_ERROR;
    icu::SimpleDateFormat format(toIcuText(pattern), parts_->locale, status);
    requireIcuFormat(status);
    format.setTimeZone(*icu::TimeZone::getGMT());
    QStringList texts;
    for (const QDateTime& moment : moments) {
        // By fields, since ICU's calendar is Julian before 1582 and Qt's is not.
        const std::unique_ptr<icu::Calendar> calendar(format.getCalendar()->clone());
        const QDate date = moment.date();
        calendar->clear();
        calendar->set(date.year(), date.month() - 1, date.day(), moment.time().hour(), moment.time().minute());
        icu::UnicodeString text;
        texts << fromIcuText(format.format(calendar->getTime(status), text));
    }
    return texts;
}

QChar IcuFormats::decimalSeparator() const {
    return parts_->symbols.getConstSymbol(icu::DecimalFormatSymbols::kDecimalSeparatorSymbol)[0];
}

QChar IcuFormats::groupSeparator() const {
    return parts_->symbols.getConstSymbol(icu::DecimalFormatSymbols::kGroupingSeparatorSymbol)[0];
}

} // namespace beamscope::quantities
