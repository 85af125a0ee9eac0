#include "command_line.h"
#include "commands.h"
#include "ui/main_window.h"
#include "ui/startup.h"

#include <QApplication>
#include <QFileInfo>

namespace beamscope {

int runWindow(const QStringList& arguments) {
    CommandLine line(arguments, "Opens the window of Beamscope, a translator that shows its work.\n\n"
                                "Subcommands, each with its own --help:\n" +
                                    commandList());
    line.addPositional("FILE", "A text to translate, or a case file.");
    line.addModelOptions();
    line.addSearchOptions();
    // Checked first, since a mistyped subcommand's flags would only give a puzzling message.
    if (const QString first = arguments.value(1);
        !first.isEmpty() && !first.startsWith('-') && !QFileInfo::exists(first))
        throw UsageError(QString("\"%1\" is neither a file nor a subcommand. These are the subcommands:\n%2")
                             .arg(first, commandList()));
    line.parse();

    StartRequest request{line.positionals().value(0), line.value("model"), line.modelOptions()};
    if (line.hasSearchFlags())
        request.adjust = [&line](const Engine& engine, SearchOptions& options, AttentionChoice& attention) {
            options = line.searchOptions(engine.settings);
            attention = line.attention(engine.settings);
        };

    QApplication::setDesktopFileName("beamscope");
    MainWindow window;
    startUp(window, request);
    window.show();
    return QApplication::exec();
}

} // namespace beamscope
