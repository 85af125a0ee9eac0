#include "core/wording/file_check.h"

#include "core/text/language_code.h"
#include "core/wording/findings.h"

#include <QFileInfo>

#include <algorithm>

namespace beamscope {

QString describeJudges(const Judges& judges) {
    const auto named = [](const QString& code) { return code.isEmpty() ? "?" : englishNameOf(code); };
    QStringList who;
    if (judges.reader)
        who << "the second reader";
    if (judges.engine)
        who << judges.engine->name;
    return QString("%1 → %2, %3")
        .arg(named(judges.languages.from), named(judges.languages.to),
             who.isEmpty() ? "with no model" : "read by " + who.join(" and "));
}

QString limitsOf(const Judges& judges) {
    QStringList limits;
    if (judges.languages.from.isEmpty() || judges.languages.to.isEmpty())
        limits << "The text does not tell both languages. Name them to have quantities and negations checked.";
    if (!readerKnows(judges.languages))
        limits << "Meaning is not checked: the second reader does not know one of these languages.";
    else if (!judges.readerProblem.isEmpty())
        limits << "Meaning is not checked, for want of the second reader. " + judges.readerProblem;
    return limits.join(' ');
}

QString summaryOf(const Finding& finding, const QString& words) {
    constexpr int longestQuote = 60;
    return words.isEmpty() || words.size() > longestQuote ? titleOf(finding) : titleOf(finding) + ": " + words;
}

std::vector<QStringList> tallyTable(const QStringList& systems, const std::vector<Tally>& tallies) {
    std::vector<QStringList> rows{QStringList{QString()} + systems};
    const auto addRow = [&](const QString& title, const auto& cell) {
        QStringList& row = rows.emplace_back(title);
        for (const Tally& tally : tallies)
            row << cell(tally);
    };
    addRow("Lines with findings", [](const Tally& tally) {
        return QString("%1 (%2%)").arg(tally.flagged).arg(tally.percentFlagged(), 0, 'f', 1);
    });
    addRow("Weight per 100 lines",
           [](const Tally& tally) { return QString::number(tally.weightPerHundredLines(), 'f', 1); });
    for (int kind = 0; kind < kFindingKinds; ++kind)
        if (std::ranges::any_of(tallies, [kind](const Tally& tally) { return tally.byKind.at(kind) > 0; }))
            addRow(titleOf(static_cast<FindingKind>(kind)),
                   [kind](const Tally& tally) { return QString::number(tally.byKind.at(kind)); });
    return rows;
}

QStringList systemNames(const QStringList& paths) {
    QStringList names;
    for (const QString& path : paths)
        names << QFileInfo(path).fileName();
    return names.removeDuplicates() == 0 ? names : paths;
}

} // namespace beamscope
