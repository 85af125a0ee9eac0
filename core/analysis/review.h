#pragma once

#include "core/text/span.h"

#include <QStringList>

#include <bitset>
#include <functional>
#include <optional>
#include <vector>

namespace beamscope {

/// Why something was found or done, as a code and the values that go with it. core/wording puts it into words.
struct Cause {
    QString code;
    QStringList values;
    bool operator==(const Cause&) const = default;
};

enum class FindingKind {
    Omission,
    Addition,
    Repetition,
    Loop,
    Copy,
    Number, ///< any quantity
    Cut,
    Code, ///< "B12", or a placeholder
    Unrelated,
    Negation,
    Name,
    Meaning,  ///< words that say something else than their source
    Language, ///< neither the source's nor the wanted one
    Slip,     ///< the translation of a neighbouring line
    Term      ///< of the glossary
};
inline constexpr int kFindingKinds = static_cast<int>(FindingKind::Term) + 1;

class KindSet {
public:
    void add(FindingKind kind) { bits_.set(static_cast<int>(kind)); }
    bool has(FindingKind kind) const { return bits_[static_cast<int>(kind)]; }
    bool empty() const { return bits_.none(); }
    std::vector<FindingKind> kinds() const;
    void keepOnly(const KindSet& others) { bits_ &= others.bits_; }
    bool operator==(const KindSet&) const = default;

private:
    std::bitset<kFindingKinds> bits_;
};

/// "omission", as in JSON.
QString nameOf(FindingKind kind);
std::optional<FindingKind> findingKindNamed(const QString& name);

struct Finding {
    FindingKind kind = FindingKind::Omission;
    bool inSource = false; ///< whether `span` is in the source or in the translation
    Span span;
    Cause cause;
    double confidence = 0; ///< the probability that it is right

    /// 0 to 1: its severity times its confidence. Findings are sorted by this.
    double weight() const;
    bool operator==(const Finding&) const = default;
};

/// How much harm a finding does if it is right, in the grades of MQM.
enum class Severity { Minor, Major, Critical };
Severity severityOf(const Finding& finding);

/// A word's risk makes a finding from here on.
inline constexpr double kReportedRisk = 0.5;
/// A word of the translation is shaded from this doubt on.
inline constexpr double kUnsure = 0.25;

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
    float doubt = 0;        ///< 0 to 1: that it is invented, wrong, or a guess of the model's
    bool operator==(const TargetWord&) const = default;
};

/// What is known about one translation of one source, whoever made it. Punctuation marks count as words.
struct Review {
    QString source;
    QString target;
    std::vector<SourceWord> sourceWords;
    std::vector<TargetWord> targetWords;
    std::vector<Finding> findings; ///< weightiest first
    KindSet checked;               ///< what was looked for
    double doubt = 0;              ///< 0 to 1, graded even with no finding: tells the better of two translations

    QString textOf(const Finding& finding) const { return finding.span.of(finding.inSource ? source : target); }
    /// One figure, 0 to 1, to sort translations by. It is over kReportedRisk if there is a finding.
    double risk() const;
    /// The sum of the findings' weights.
    double cost() const;
    /// Puts a finding in its place.
    void add(Finding finding);
    /// Maps every span of its words and findings, by the text that the span lies in.
    void mapSpans(const std::function<Span(Span)>& inSource, const std::function<Span(Span)>& inTarget);
    /// Takes in the words and findings of a part whose texts start at these places of its own.
    void include(Review part, int sourceStart, int targetStart);
    bool operator==(const Review&) const = default;
};

} // namespace beamscope
