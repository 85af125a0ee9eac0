#pragma once

#include <QStringList>

#include <vector>

namespace beamscope {

/// The regular inflections of a language, from resources/languages/CODE/endings.json. Without that file a word has
/// only its own form.
class WordForms {
public:
    explicit WordForms(const QString& language);

    /// The forms that a word may take, itself first. Some are no words, which does no harm.
    QStringList formsOf(const QString& word) const;
    /// The words of which this may be a form, itself first.
    QStringList basesOf(const QString& form) const;
    /// The same as formsOf() for a term of any number of words.
    QStringList formsOfTerm(const QString& term) const;

private:
    struct Ending {
        QString base;
        QString inflected;
    };
    std::vector<Ending> endings_;
    QString plainVowels_;      ///< the last of these in a word may change, as in "Vertrag" and "Verträge"
    QString changedVowels_;    ///< [plainVowels_]
    QStringList vowelEndings_; ///< that go with such a change
};

} // namespace beamscope
