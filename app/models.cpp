#include "core/wording/models.h"
#include "command_line.h"
#include "commands.h"
#include "core/analysis/calibration.h"
#include "core/storage/hub_cache.h"
#include "core/storage/mozilla.h"
#include "core/text/columns.h"
#include "core/text/text_file.h"
#include "terminal.h"

#include <QJsonArray>
#include <QRegularExpression>
#include <QTextStream>

#include <unistd.h>

namespace beamscope {
namespace {

constexpr int kMostCalibrationSentences = 200;

void printModelList(const CommandLine& line) {
    std::vector<ListedModel> models = line.has("mozilla") ? fetchMozillaList(terminalProgress()) : listModels();
    const ModelOptions wanted = line.modelOptions();
    std::erase_if(models, [&wanted](const ListedModel& model) { return !model.translates(wanted.from, wanted.to); });
    std::vector<QStringList> rows{{"Model", "Languages", "Size", "Licence", "State"}};
    for (const ListedModel& model : models) {
        if (line.has("json"))
            printJson({{"name", model.name},
                       {"from", model.from.value(0)},
                       {"sources", QJsonArray::fromStringList(model.from)},
                       {"to", QJsonArray::fromStringList(model.to)},
                       {"bytes", model.bytes},
                       {"approximate", model.approximate},
                       {"licence", model.licence},
                       {"state", stateText(model)},
                       {"shared", model.shared},
                       {"note", model.note}});
        rows.push_back({model.name, languagesText(model, false), sizeText(model), model.licence, stateText(model)});
    }
    if (!line.has("json"))
        print(columnsText(rows, 0, {2}));
}

bool agreesToDelete(const QString& name) {
    const QString reason = QString("Another program put %1 in the shared cache and may still need it.").arg(name);
    if (isatty(STDIN_FILENO) == 0)
        throw Error(reason + " Add --yes to delete it anyway.");
    printNote(reason + " Delete it anyway? [y/N]");
    return QTextStream(stdin).readLine().trimmed().startsWith('y', Qt::CaseInsensitive);
}

void removeNamedModel(const CommandLine& line, const QString& name) {
    const bool shared = HubCache::isHubName(name) && HubCache(name).shared();
    if (shared && !line.has("yes") && !agreesToDelete(name))
        throw Cancelled();
    removeModel(name, shared);
    printNote(QString("Removed %1.").arg(name));
}

void calibrateNamedModel(const CommandLine& line, const QString& name) {
    QStringList sentences = line.has("sentences") ? readLines(line.value("sentences")) : QStringList();
    sentences.removeIf([](const QString& sentence) { return sentence.trimmed().isEmpty(); });
    if (line.has("sentences") && sentences.isEmpty())
        throw Error(QString("%1 holds no sentences.").arg(line.value("sentences")));
    const Engine engine = Engine::open(name, line.modelOptions(), terminalProgress());
    ModelSettings settings = calibrate(*engine.model, sentences.mid(0, kMostCalibrationSentences), terminalProgress());
    settings.scoring = engine.settings.scoring;
    settings.tuned = engine.settings.tuned;
    const QString path = settings.save(engine.model->info());
    print(settings.attention.toString() + '\n');
    printNote(QString("Saved to %1. Delete that file to undo this.").arg(path));
    if (settings.attention != engine.settings.attention && !settings.tuned.empty())
        printNote(QString("The weights were tuned for the attention %1; \"beamscope tune\" finds new ones.")
                      .arg(engine.settings.attention.toString()));
}

void examineNamedModel(const CommandLine& line, const QString& name) {
    Engine engine = Engine::open(name, line.modelOptions(), terminalProgress());
    engine.examineAgain(terminalProgress());
    if (!engine.examination)
        throw Error(QString("%1 cannot be examined: that takes the second reader, and languages that it knows. %2")
                        .arg(name, engine.readerProblem)
                        .trimmed());
    if (!engine.examination->passed())
        throw Error(examinationText(engine));
    print(examinationText(engine) + '\n');
}

void promptNamedModel(const CommandLine& line, const QString& name) {
    const auto open = [&] { return Engine::open(name, line.modelOptions(), terminalProgress()).model->info(); };
    ModelInfo info = open();
    if (!info.prompt)
        throw UsageError(QString("%1 is not a language model, so it has no prompt to change.").arg(name));
    if (line.has("reset")) {
        Prompt::save(info.fingerprint, std::nullopt);
        info = open();
    }
    Prompt prompt = info.prompt.value_or(Prompt());
    if (line.has("set")) // the line end that closes a file is no part of the prompt
        prompt.text = readText(line.value("set")).remove(QRegularExpression("\\n\\z"));
    if (line.has("context"))
        prompt.context = line.integer("context", 0, kMostContext);
    if (prompt != info.prompt)
        Prompt::save(info.fingerprint, prompt);
    print(prompt.text + '\n');
    printNote(QString("Sentences of context: %1.").arg(prompt.context));
}

void runModels(const QStringList& arguments) {
    CommandLine line(arguments, "Lists, downloads, adds and removes translation models.\n\n"
                                "  list            the catalogue and your own models (the default)\n"
                                "  download NAME   fetch a hub model, going on where an earlier download stopped\n"
                                "  add NAME|FOLDER open a model once, and list it under its languages\n"
                                "  remove NAME     delete a download, or take a folder off the list\n"
                                "  calibrate NAME  measure again which attention heads align best\n"
                                "  examine NAME    test again whether it really translates\n"
                                "  prompt NAME     print or change how a language model is asked");
    line.addPositional("ACTION", "list, download, add, remove, calibrate, examine or prompt.");
    line.addPositional("NAME", "A hub name, mozilla:xx-yy or a folder. Without it, --model or --from and --to choose.");
    line.addModelOptions();
    line.addFlag("json", "list: one JSON object for each model.");
    line.addFlag("mozilla", "list: ask Mozilla for the models of Firefox Translations.");
    line.addFlag("refresh", "download: take the newest revision, and replace damaged files.");
    line.addFlag("yes", "remove: delete even what another program put in the cache.");
    line.addValue("sentences", "FILE", "calibrate: source sentences of your own, one a line; the first 200 count.");
    line.addValue("set", "FILE", "prompt: save the file's text as the prompt.");
    line.addValue("context", "N", "prompt: let it read the N sentences before each, with their translations.");
    line.addFlag("reset", "prompt: go back to the one that ships with Beamscope.");
    const QStringList actions{"list", "download", "add", "remove", "calibrate", "examine", "prompt"};
    line.suggest({}, [actions] { return QStringList(actions); });
    line.parse();

    const QString action = line.positionals().value(0, "list");
    if (!actions.contains(action))
        throw UsageError(QString("\"%1\" is not one of %2.").arg(action, actions.join(", ")));
    if (action == "list")
        return printModelList(line);
    const bool named = line.positionals().size() > 1;
    if (!named && !line.has("model") && (action == "add" || action == "remove"))
        throw UsageError(QString("Name the model to %1.").arg(action));
    const QString name = named ? line.positionals().at(1) : line.modelName();
    if (name == kTeachingModel && QStringList{"download", "add", "remove"}.contains(action))
        throw UsageError("The teaching model is built in: it cannot be downloaded, added or removed.");

    if (action == "download") {
        print((line.has("refresh") ? refreshModel : fetchModel)(name, terminalProgress()).path + '\n');
    } else if (action == "add") {
        const Engine engine = Engine::open(name, line.modelOptions(), terminalProgress());
        addModel(name, engine.model->info());
        printNote(
            QString("Added %1. %2").arg(name, engine.examination ? examinationText(engine) : QString()).trimmed());
    } else if (action == "remove") {
        removeNamedModel(line, name);
    } else if (action == "examine") {
        examineNamedModel(line, name);
    } else if (action == "prompt") {
        promptNamedModel(line, name);
    } else {
        calibrateNamedModel(line, name);
    }
}

const Command modelsCommand("models", "List, download, add, remove and calibrate models", runModels);

} // namespace
} // namespace beamscope
