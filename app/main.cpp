#include "command_line.h"
#include "commands.h"
#include "terminal.h"

#include <QApplication>
#include <QLoggingCategory>

#include <filesystem>
#include <map>
#include <memory>

namespace beamscope {
namespace {

std::map<std::string_view, const Command*>& commands() {
    static std::map<std::string_view, const Command*> registered;
    return registered;
}

/// The archive brings the fonts that a package would install.
void addBundledFonts() {
    std::error_code none;
    const auto settings =
        std::filesystem::read_symlink("/proc/self/exe", none).parent_path() / "../share/beamscope/fonts.conf";
    if (std::filesystem::exists(settings, none))
        setenv("FONTCONFIG_FILE", settings.c_str(), 0);
}

int run(int& argc, char** argv) {
    const std::string_view first = argc > 1 ? argv[1] : "";
    if (first == "--version") {
        print("Beamscope " BEAMSCOPE_VERSION "\n");
        return 0;
    }
    const Command* command = commands().contains(first) ? commands().at(first) : nullptr;
    const bool windowless =
        command != nullptr || first == "--help" || first == "-h" || asksToComplete({argv, argv + argc});
    if (windowless)
        qputenv("QT_QPA_PLATFORM", "offscreen");
    else if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
             qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        throw UsageError("There is no display for the window. These subcommands need none:\n" + commandList());

    // Even off screen, Qt looks for a desktop's run-time folder, and warns on a server that has none.
    QLoggingCategory::setFilterRules(windowless ? "default.warning=false" : "");
    addBundledFonts();
    std::unique_ptr<QCoreApplication> application;
    if (command == nullptr || command->draws)
        application = std::make_unique<QApplication>(argc, argv);
    else
        application = std::make_unique<QCoreApplication>(argc, argv);
    QLoggingCategory::setFilterRules({});
    QCoreApplication::setOrganizationName("beamscope");
    QCoreApplication::setApplicationName("beamscope");
    QCoreApplication::setApplicationVersion(BEAMSCOPE_VERSION);

    QStringList arguments = QCoreApplication::arguments();
    arguments.front() = "beamscope";
    if (command == nullptr)
        return runWindow(arguments);
    arguments.front() += ' ' + arguments.takeAt(1);
    command->run(arguments);
    return 0;
}

} // namespace

Command::Command(const char* name, const char* summary, Run run, bool draws) noexcept
    : name(name), summary(summary), run(run), draws(draws) {
    commands()[name] = this;
}

QStringList commandNames() {
    QStringList names;
    for (const auto& [name, command] : commands())
        names << command->name;
    return names;
}

QString commandList() {
    QStringList lines;
    for (const auto& [name, command] : commands())
        lines << QString("  %1%2").arg(command->name, -11).arg(command->summary);
    return lines.join('\n');
}

} // namespace beamscope

int main(int argc, char** argv) {
    try {
        return beamscope::run(argc, argv);
    } catch (const std::exception& error) {
        beamscope::printNote(QString("beamscope: %1").arg(error.what()));
        return dynamic_cast<const std::invalid_argument*>(&error) != nullptr ? 2 : 1;
    }
}
