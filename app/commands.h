#pragma once

#include <QStringList>

namespace beamscope {

/// A subcommand. Each has a file of its own, which defines one static Command and so registers it.
struct Command {
    /// Gets the program and subcommand as one word, then the arguments. Failures are thrown.
    using Run = void (*)(const QStringList& arguments);

    /// `draws` is for a subcommand that paints: it gets a QApplication that needs no display.
    Command(const char* name, const char* summary, Run run, bool draws = false) noexcept;

    const char* name;
    const char* summary;
    Run run;
    bool draws;
};

/// Opens the window and returns the exit status. A QApplication exists.
int runWindow(const QStringList& arguments);

/// The subcommands with their summaries, for the help.
QString commandList();
QStringList commandNames();

} // namespace beamscope
