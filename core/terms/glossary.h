#pragma once

#include "core/terms/term.h"
#include "core/terms/word_forms.h"
#include "core/text/segment.h"

#include <QHash>

namespace beamscope {

/// A term where it stands in a source.
struct TermUse {
    Span span;
    QStringList targets; ///< any of them will do; empty if it is to be left alone
    bool operator==(const TermUse&) const = default;
};

/// The terms of one pair of languages. It never changes, so any thread may use it.
class Glossary {
public:
    Glossary(std::vector<Term> terms, const QString& from, const QString& to);

    const std::vector<Term>& terms() const { return terms_; }

    /// The terms in a text, inflected or not, in order. Of those that overlap, the first and longest counts.
    std::vector<TermUse> find(const QString& source) const;

    /// What a search of this text must be told: its terms that have a translation, as they are written there.
    std::vector<Term> termsToTranslate(const QString& source) const;

    /// The segment with a placeholder for each term that is to be left alone.
    Segment withKeptTerms(Segment segment) const;

    /// The terms of a source that its translation does not have.
    std::vector<TermUse> missedIn(const QString& source, const QString& translation) const;

    /// The ways in which a translation may write a term.
    QStringList formsOf(const TermUse& use) const;

private:
    bool fitsCase(const Term& term, const QString& written) const;

    std::vector<Term> terms_;
    WordForms sourceForms_;
    WordForms targetForms_;
    /// From a term's tokens, case-folded, to the terms. Each shorter run of tokens is there too, with none.
    QHash<QString, std::vector<int>> index_;
    bool capitalsMatter_ = false; ///< not if every term has one, as a spreadsheet would make them
};

/// At how many places one of a term's forms stands in a text. A long one may be part of a compound.
int countForms(const QString& text, const QStringList& forms);

} // namespace beamscope
