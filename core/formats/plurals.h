#pragma once

#include <QStringList>

namespace beamscope {

/// CLDR's names of the forms that a language has for whole numbers, in the order "zero" to "other".
QStringList pluralCategories(const QString& language, bool ordinal = false);

/// The same forms as gettext numbers them.
struct PluralForms {
    int count = 2;
    int singular = 0;              ///< the form of 1
    bool singularIsOnlyOne = true; ///< it is not also that of 21, as in Russian, nor of all numbers
    QString header;                ///< "nplurals=2; plural=(n != 1);"
};

PluralForms pluralForms(const QString& language);

} // namespace beamscope
