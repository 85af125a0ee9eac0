#include "command_line.h"
#include "commands.h"
#include "ui/clipboard_requests.h"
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
    line.addFlag("clipboard", "Translate the clipboard, in the window that is open if there is one.");
    line.suggest({}, commandNames);
    line.addModelOptions();
    line.addSearchOptions();
    // Checked first, since a mistyped subcommand's flags would only give a puzzling message.
    if (const QString first = arguments.value(1);
        !first.isEmpty() && !asksToComplete(arguments) && !first.startsWith('-') && !QFileInfo::exists(first))
        throw UsageError(QString("\"%1\" is neither a file nor a subcommand. These are the subcommands:\n%2")
                             .arg(first, commandList()));
    line.parse();

    if (line.has("clipboard") && !line.positionals().isEmpty())
        throw UsageError("Give a file or --clipboard, not both.");
    if (line.has("clipboard") && ClipboardRequests::forward())
        return 0;

    StartRequest request{line.positionals().value(0), line.value("model"), line.modelOptions()};
    request.clipboard = line.has("clipboard");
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
