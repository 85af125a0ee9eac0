#pragma once

#include "core/text/quantities/units.h"

#include <QDate>
#include <QStringList>

#include <memory>

namespace beamscope::quantities {

/// How ICU writes numbers, units and dates in one language. Reading is built on the same forms, so whatever is written
/// here can be read back. Safe to share between threads.
class IcuFormats {
public:
    explicit IcuFormats(const QString& language);
    ~IcuFormats();

    enum class Scale { None, Short, Long };
    enum class Width { Narrow, Short, Full, IsoCode };
    struct NumberStyle {
        int decimals = -1; ///< or as many as it takes
        bool grouped = false;
        Scale scale = Scale::None;
        const Unit* unit = nullptr;
        Width width = Width::Short;
    };
    QString number(double value, const NumberStyle& style) const;

    /// The names of the rule sets that spell numbers out, such as "%spellout-ordinal-feminine".
    QStringList spellings() const;
    QString spelled(double value, const QString& spelling = "%spellout-numbering") const;
    /// "4th", in every gender and case. The plainest comes first.
    QStringList ordinalsInDigits(int value) const;

    /// The language's own pattern for a skeleton such as "MMMMd".
    QString patternFor(const QString& skeleton) const;
    QStringList dates(const QString& pattern, const QList<QDateTime>& moments) const;

    QChar decimalSeparator() const;
    QChar groupSeparator() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace beamscope::quantities
