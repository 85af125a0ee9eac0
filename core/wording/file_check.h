#pragma once

#include "core/analysis/tally.h"
#include "core/translation/judges.h"

namespace beamscope {

/// "Chinese → English, read by the second reader".
QString describeJudges(const Judges& judges);

/// What could not be checked and why, as sentences; empty if everything could.
QString limitsOf(const Judges& judges);

/// "Left out: Station". Words that would fill a line are left out.
QString summaryOf(const Finding& finding, const QString& words);

/// Rows of cells, with a column for each system: its lines with findings, their weight, and each kind that occurs.
std::vector<QStringList> tallyTable(const QStringList& systems, const std::vector<Tally>& tallies);

/// The files' names alone, or their whole paths if the names do not tell them apart.
QStringList systemNames(const QStringList& paths);

} // namespace beamscope
