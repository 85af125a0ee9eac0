#include "core/wording/findings.h"

#include "core/text/language_code.h"

#include <QHash>

#include <array>

namespace beamscope {
namespace {

struct KindWords {
    const char* title;
    const char* checked; ///< in the list of what was looked for; null if another kind's words cover it
};

constexpr std::array<KindWords, kFindingKinds> kKindWords{{{"Left out", "omissions"},
                                                           {"Invented", "inventions"},
                                                           {"Repeated", "repeats"},
                                                           {"Loop", nullptr},
                                                           {"Not translated", "untranslated text"},
                                                           {"Number changed", "quantities"},
                                                           {"Cut off", nullptr},
                                                           {"Code changed", "codes"},
                                                           {"Unrelated", nullptr},
                                                           {"Meaning reversed", "negations"},
                                                           {"Name changed", "names"},
                                                           {"Meaning changed", "meaning"},
                                                           {"Wrong language", "language"},
                                                           {"Slipped line", "slipped lines"},
                                                           {"Term not used", "glossary terms"}}};

} // namespace

QString titleOf(FindingKind kind) {
    return kKindWords.at(static_cast<std::size_t>(kind)).title;
}

QString titleOf(const Finding& finding) {
    static const QHash<QString, QString> closer{{"lost-sentence", "Sentence left out"},
                                                {"invented-sentence", "Sentence invented"},
                                                {"lost-quantity", "Quantity left out"},
                                                {"invented-quantity", "Quantity invented"},
                                                {"lost-code", "Code left out"}};
    return closer.value(finding.cause.code, titleOf(finding.kind));
}

QString nameOf(Severity severity) {
    return QStringList{"minor", "major", "critical"}.at(static_cast<qsizetype>(severity));
}

QString listOf(const KindSet& checked) {
    QStringList names;
    for (const FindingKind kind : checked.kinds())
        if (const char* name = kKindWords.at(static_cast<std::size_t>(kind)).checked)
            names << name;
    const QString last = names.isEmpty() ? "nothing" : names.takeLast();
    return names.isEmpty() ? last : names.join(", ") + " and " + last;
}

QString allClear(const KindSet& checked) {
    if (checked.empty())
        return "Nothing was checked.";
    return QString("Nothing found. Checked: %1.%2")
        .arg(listOf(checked), checked.has(FindingKind::Meaning) ? "" : " The meaning was not checked.");
}

QString reasonOf(const Finding& finding) {
    static const QHash<QString, QString> reasons{
        {"stored", "%1"},
        {"uncovered-word", "Coverage is %1."},
        {"uncovered-words", "Coverage is %1 a word."},
        {"unwanted-word", "Coverage is %1, and the translation gets likelier when it is taken out of the source."},
        {"unwanted-words",
         "Coverage is %1 a word, and the translation gets likelier when they are taken out of the source."},
        {"unread", "The translation hardly draws on these words."},
        {"unaccounted", "No source word accounts for this, and the model finds it unlikely here."},
        {"length-limit", "The search reached its limit of %1 tokens before the translation ended."},
        {"twice", "“%1” comes twice in a row, more often than anything in the source."},
        {"many-times", "“%1” comes %2 times in a row, more often than anything in the source."},
        {"echo", "“%1” comes twice, and translates the same source words both times."},
        {"changed", "The source has %1, and the translation has %2."},
        {"misread-number", "The source has %1, and in the translation's language %2 is another number."},
        {"lost-quantity", "The translation has nothing of the value of %1."},
        {"invented-quantity", "The source has nothing of the value of %1."},
        {"lost-code", "The translation lacks %1."},
        {"unwritable", "The model has no letter for part of this word."},
        {"missed-term", "The glossary has %1 for this."},
        {"kept-term", "The glossary says to leave this as it is."},
        {"empty", "The translation is empty."},
        {"runs-on", "The translation has %1 words, for %2 in the source."},
        {"lost-sentence", "Nothing in the translation stands for this sentence."},
        {"invented-sentence", "Nothing in the source stands for this sentence."},
        {"unmatched", "The second reader finds nothing for this in the translation."},
        {"unsupported", "The second reader finds nothing for this in the source."},
        {"unrelated", "The translation says something else: its likeness to the source is %1, of at most 1."},
        {"lost-negation", "The source negates here, and the translation does not."},
        {"gained-negation", "The translation negates here, and the source does not."},
        {"unknown-name", "No name in the source is spelt like this, or means the same."},
        {"other-meaning", "The second reader finds that the source says something else here."},
        {"wrong-language", "This is %1, not %2."},
        {"slipped", "This translates line %1 of the source."},
        {"copied-whole", "The translation is a copy of the source."},
        {"copied", "These words stand in the translation exactly as in the source."},
        {"untranslatable", "The model found no translation for this, so it is left as it was."}};
    QStringList values = finding.cause.values;
    if (finding.kind == FindingKind::Language)
        for (QString& code : values)
            code = englishNameOf(code);
    return filledIn(reasons.value(finding.cause.code), values);
}

QString filledIn(const QString& pattern, const QStringList& values) {
    const QStringList parts = pattern.split('%');
    QString text = parts.front();
    for (const QString& part : parts.mid(1))
        text += values.value(part.left(1).toInt() - 1) + part.mid(1);
    return text;
}

} // namespace beamscope
