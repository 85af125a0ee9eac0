#include "core/terms/word_forms.h"

#include "core/text/language.h"

#include <QJsonArray>

namespace beamscope {
namespace {

/// Shorter words are mostly particles and abbreviations, which other words would be taken for.
constexpr int kShortestStem = 3;
constexpr int kMostTermForms = 400;

} // namespace

WordForms::WordForms(const QString& language) {
    const QJsonObject data = languageData(language, "endings");
    const QJsonObject endings = data["endings"].toObject();
    for (auto base = endings.begin(); base != endings.end(); ++base)
        for (const QString& inflected : base->toString().split(' '))
            endings_.push_back({base.key(), inflected});
    plainVowels_ = data["plain_vowels"].toString();
    changedVowels_ = data["changed_vowels"].toString();
    vowelEndings_ = data["vowel_endings"].toString().split(' ', Qt::SkipEmptyParts);
}

QStringList WordForms::formsOf(const QString& word) const {
    QStringList forms{word};
    if (word.size() < kShortestStem || !word.back().isLower())
        return forms;
    for (const auto& [base, inflected] : endings_)
        if (word.endsWith(base) && word.size() - base.size() >= kShortestStem)
            forms << word.chopped(base.size()) + inflected;
    for (qsizetype i = word.size() - 1; i > 0 && i >= word.size() - 4; --i) {
        if (const qsizetype vowel = plainVowels_.indexOf(word[i]); vowel >= 0 && !plainVowels_.contains(word[i - 1])) {
            for (const QString& ending : vowelEndings_)
                forms << QString(word).replace(i, 1, changedVowels_[vowel]) + ending;
            break;
        }
    }
    forms.removeDuplicates();
    return forms;
}

QStringList WordForms::basesOf(const QString& form) const {
    QStringList bases{form};
    for (const auto& [base, inflected] : endings_)
        if (form.endsWith(inflected) && form.size() - inflected.size() >= kShortestStem)
            bases << form.chopped(inflected.size()) + base;
    for (const QString& ending : vowelEndings_)
        for (qsizetype vowel = 0; form.endsWith(ending) && vowel < changedVowels_.size(); ++vowel)
            if (const qsizetype at = form.lastIndexOf(changedVowels_[vowel]); at >= 0)
                bases << form.chopped(ending.size()).replace(at, 1, plainVowels_[vowel]);
    bases.removeDuplicates();
    return bases;
}

QStringList WordForms::formsOfTerm(const QString& term) const {
    QStringList forms{QString()};
    for (const QString& word : term.split(' ')) {
        QStringList wordForms = formsOf(word);
        // A short word among several is an article or the like.
        if (forms.size() * wordForms.size() > kMostTermForms || (word != term && word.size() <= kShortestStem))
            wordForms = {word};
        QStringList longer;
        for (const QString& wordForm : wordForms)
            for (const QString& form : forms)
                longer << (form.isEmpty() ? wordForm : form + ' ' + wordForm);
        forms = longer;
    }
    return forms;
}

} // namespace beamscope
