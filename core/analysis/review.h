#pragma once

#include "core/text/span.h"

#include <QStringList>

#include <optional>
#include <vector>

namespace beamscope {

/// Why something was found or done, as a code and the values that go with it. core/wording puts it into words.
struct Cause {
    QString code;
    QStringList values;
    bool operator==(const Cause&) const = default;
};

enum class FindingKind { Omission, Addition, Repetition, Loop, Copy, Number, Cut };

/// "omission", as in JSON.
QString nameOf(FindingKind kind);
std::optional<FindingKind> findingKindNamed(const QString& name);

struct Finding {
    FindingKind kind = FindingKind::Omission;
    bool inSource = false; ///< whether `span` is in the source or in the translation
    Span span;
    Cause cause;
    double confidence = 0; ///< 0 to 1
    bool operator==(const Finding&) const = default;
};

/// A word's risk makes a finding from here on.
inline constexpr double kReportedRisk = 0.5;

struct SourceWord {
    Span span;
    Span target; ///< the word that draws on it most
    float coverage = 1;
    float omissionRisk = 0; ///< 0 to 1
    bool operator==(const SourceWord&) const = default;
};

struct TargetWord {
    Span span;
    Span source;            ///< the word that it draws on most
    float additionRisk = 0; ///< 0 to 1
    bool operator==(const TargetWord&) const = default;
};

/// What is known about one translation of one source, whoever made it. Punctuation marks count as words.
struct Review {
    QString source;
    QString target;
    std::vector<SourceWord> sourceWords;
    std::vector<TargetWord> targetWords;
    std::vector<Finding> findings; ///< surest first

    QString textOf(const Finding& finding) const { return finding.span.of(finding.inSource ? source : target); }
    /// One figure, 0 to 1, to sort translations by.
    double risk() const;
    /// Takes in the words and findings of a part whose texts start at these places of its own.
    void include(const Review& part, int sourceStart, int targetStart);
    bool operator==(const Review&) const = default;
};

} // namespace beamscope
