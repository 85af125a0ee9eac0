#pragma once

#include "command_line.h"

#include "core/translation/translator.h"

namespace beamscope {

// What translating a stream and translating files have in common.

/// The translator that the flags of `translate` ask for, with its glossary and memory. `sample` is the start of the
/// source.
Translator openTranslator(const CommandLine& line, const QString& sample);

/// Prints a segment for --json. `before` is the text since the segment before.
void printSegment(const Translation& translation, qsizetype line, const QString& before, const QString& file = {});

qsizetype lineEndsIn(QStringView text);

/// Says on standard error what was mended or remembered, and what is still doubtful.
class Summary {
public:
    /// `place` is "Line 3" or the like.
    void add(const Translation& translation, const QString& place);
    void printFindings();
    void printCounts() const;

private:
    qsizetype mends_ = 0;
    qsizetype findings_ = 0;
    qsizetype remembered_ = 0;
    QStringList listed_;
};

/// The same command line with further flags.
using CommandLineMaker = std::function<std::unique_ptr<CommandLine>(const QStringList& flags)>;

/// Translates whole files, to --output or else to standard output.
void translateFiles(const CommandLine& line, const CommandLineMaker& withFlags);

} // namespace beamscope
