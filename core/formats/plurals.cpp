#include "core/formats/plurals.h"

#include <unicode/locid.h>
#include <unicode/plurrule.h>

#include <memory>

namespace beamscope {
namespace {

/// The category of each number up to 200, past which the rules repeat, but for millions.
QStringList categoriesOfNumbers(const QString& language, bool ordinal) {
    UErrorCode status = U_ZERO_ERROR;
    const std::unique_ptr<icu::PluralRules> rules(
        icu::PluralRules::forLocale(icu::Locale(language.isEmpty() ? "en" : qPrintable(language)),
                                    ordinal ? UPLURAL_TYPE_ORDINAL : UPLURAL_TYPE_CARDINAL, status));
    QStringList categories;
    for (int n = 0; n < 200; ++n) {
        const icu::UnicodeString name = U_SUCCESS(status) ? rules->select(n) : u"other";
        categories << QStringView(name.getBuffer(), name.length()).toString();
    }
    return categories;
}

/// ICU does not give its rules out, so these are gettext's, for the languages that do not just tell 1 from the rest.
QString pluralExpression(const QString& language) {
    static const std::vector<std::pair<QString, QString>> expressions{
        {"be bs hr ru sr uk", "n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2"},
        {"pl", "n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2"},
        {"cs sk", "n==1 ? 0 : n>=2 && n<=4 ? 1 : 2"},
        {"ro", "n==1 ? 0 : n==0 || (n%100>0 && n%100<20) ? 1 : 2"},
        {"lt", "n%10==1 && n%100!=11 ? 0 : n%10>=2 && (n%100<10 || n%100>=20) ? 1 : 2"},
        {"lv", "n%10==1 && n%100!=11 ? 0 : n!=0 ? 1 : 2"},
        {"sl", "n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3"},
        {"ga", "n==1 ? 0 : n==2 ? 1 : n>2 && n<7 ? 2 : n>6 && n<11 ? 3 : 4"},
        {"ar", "n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5"},
        {"is mk", "n%10==1 && n%100!=11 ? 0 : 1"}};
    for (const auto& [languages, expression] : expressions)
        if (languages.split(' ').contains(QLatin1String(icu::Locale(qPrintable(language)).getLanguage())))
            return expression;
    return {};
}

} // namespace

QStringList pluralCategories(const QString& language, bool ordinal) {
    const QStringList used = categoriesOfNumbers(language, ordinal);
    QStringList categories{"zero", "one", "two", "few", "many", "other"};
    categories.removeIf([&used](const QString& category) { return !used.contains(category); });
    return categories;
}

PluralForms pluralForms(const QString& language) {
    const QStringList categories = categoriesOfNumbers(language, false);
    QString expression = pluralExpression(language);
    PluralForms forms{.singular = expression.startsWith("n==0") ? 1 : 0,
                      .singularIsOnlyOne = categories.lastIndexOf(categories[1]) == 1};
    if (!expression.isEmpty())
        forms.count = static_cast<int>(expression.count('?')) + 1;
    else if (categories.count(categories[1]) == categories.size())
        forms.count = 1;
    if (expression.isEmpty())
        expression = forms.count == 1 ? "0" : categories[0] == categories[1] ? "n > 1" : "n != 1";
    forms.header = QString("nplurals=%1; plural=(").arg(forms.count) + expression + ");";
    return forms;
}

} // namespace beamscope
