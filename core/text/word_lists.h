#pragma once

#include <QSet>
#include <QString>

namespace beamscope {

/// The words of one language that tell where sentences and phrases end and what is a name, from
/// resources/languages/CODE/sentences.json. All are in lower case but the openers and pronouns.
struct WordLists {
    using Words = QSet<QString>;
    Words titles;         ///< abbreviations that something always follows: "dr", "e.g"
    Words beforeNumbers;  ///< abbreviations only before a number: "no", "fig"
    Words abbreviations;  ///< those that may end a sentence too: "etc"
    Words beforeOrdinals; ///< after which a number's full stop makes it an ordinal: "am 3. Mai"
    Words openers;        ///< capitalised only where a sentence begins: "The"
    Words pronouns;       ///< capitalised everywhere: "I"
    Words conjunctions;
    Words prepositions;
    Words leadingWords;   ///< others that no sentence ends with: "the"
    Words compoundStarts; ///< whose hyphen at a line's end belongs to the word: "well"
    Words givenNames;     ///< those that are ordinary words too: "mark"
    Words familyNames;    ///< the same: "baker"
    Words companies;      ///< that end a company's name: "ltd"
    Words streets;

    /// Empty lists for a language without a file.
    static const WordLists& of(const QString& language);
};

} // namespace beamscope
