#include "core/wording/findings.h"

#include <QHash>

namespace beamscope {

QString titleOf(FindingKind kind) {
    static const QStringList titles{"Left out",       "Invented",       "Repeated", "Loop",
                                    "Not translated", "Number changed", "Cut off"};
    return titles.at(static_cast<qsizetype>(kind));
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
        {"changed-number", "The source has %1, and the translation has %2."},
        {"copied", "These words stand in the translation exactly as in the source."},
        {"untranslatable", "The model found no translation for this, so it is left as it was."}};
    return filledIn(reasons.value(finding.cause.code), finding.cause.values);
}

QString filledIn(const QString& pattern, const QStringList& values) {
    const QStringList parts = pattern.split('%');
    QString text = parts.front();
    for (const QString& part : parts.mid(1))
        text += values.value(part.left(1).toInt() - 1) + part.mid(1);
    return text;
}

} // namespace beamscope
