#pragma once

#include "core/lessons/expression.h"

namespace beamscope {

/// How to say a source word, and what it means.
struct Gloss {
    QString word;
    QString reading;
    QString meaning;
};

/// Prose with its values filled in and its claims checked.
struct Narration {
    enum class Style { Plain, Strong, Number, Quote, Aside };
    struct Part {
        QString text; ///< plain; "\n" ends a paragraph
        Style style = Style::Plain;
        bool untrue = false;
    };

    std::vector<Part> parts;
    int claims = 0;
    QStringList faults; ///< claims that do not hold and values that are not there, each with its reason

    QString plainText() const;
};

/// A lesson's text. `{value}` is filled in, `[[words|condition]]` is a claim, `**words**` are strong, and `<<word>>`
/// is a source word with its gloss.
class Prose {
public:
    /// Throws UsageError.
    static Prose parse(const QString& text, const QStringList& searches, const std::vector<Gloss>& glosses);

    Narration render(const Facts& facts) const;

private:
    struct Part {
        QString text; ///< for a value, its format
        Narration::Style style = Narration::Style::Plain;
        std::optional<Expression> value;
        int claim = -1;
    };

    void add(const QString& text, int claim, const QStringList& searches, const std::vector<Gloss>& glosses);

    std::vector<Part> parts_;
    std::vector<Expression> claims_;
};

} // namespace beamscope
