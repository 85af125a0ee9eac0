#include "command_line.h"
#include "commands.h"
#include "terminal.h"

#include "core/text/text_file.h"
#include "core/training/training.h"

#include <dlfcn.h>
#include <limits>

namespace beamscope {
namespace {

struct WholeSetting {
    const char* flag;
    int TrainingOptions::*field;
    const char* help;
};
constexpr std::array<WholeSetting, 8> kWholeSettings{{
    {"layers", &TrainingOptions::layers, "LSTM layers in the encoder and in the decoder, up to 4."},
    {"width", &TrainingOptions::width, "Units in a layer, up to 1024."},
    {"source-pieces", &TrainingOptions::sourcePieces, "The most pieces in the source vocabulary."},
    {"target-pieces", &TrainingOptions::targetPieces, "The most pieces in the target vocabulary."},
    {"epochs", &TrainingOptions::epochs, "Passes over the text."},
    {"batch-tokens", &TrainingOptions::batchTokens, "Target tokens for each update."},
    {"seed", &TrainingOptions::seed, "The seed of all randomness."},
    {"threads", &TrainingOptions::threads, "Threads to compute on; 0 is one for each core."},
}};

struct RealSetting {
    const char* flag;
    double TrainingOptions::*field;
    const char* help;
};
constexpr std::array<RealSetting, 3> kRealSettings{{
    {"learning-rate", &TrainingOptions::learningRate, "Adam's peak learning rate."},
    {"dropout", &TrainingOptions::dropout, "The share of units dropped."},
    {"label-smoothing", &TrainingOptions::labelSmoothing, "The share of probability spread over all pieces."},
}};

decltype(train)* loadTrainer() {
    void* module = dlopen("libbeamscope_trainer.so", RTLD_NOW);
    void* entry = module != nullptr ? dlsym(module, "beamscopeTrain") : nullptr;
    if (entry == nullptr)
        throw Error(QString("Cannot load the trainer: %1.").arg(dlerror()));
    return *static_cast<decltype(train)**>(entry);
}

void runTrain(const QStringList& arguments) {
    CommandLine line(arguments, "Trains the LSTM of Li et al. on two files that match line for line. "
                                "To resume, give the same command again.");
    line.addValue("source", "FILE", "Sentences, one a line.");
    line.addValue("target", "FILE", "Their translations.");
    line.addValue("output", "FOLDER", "Where the model and its checkpoint go.");
    line.addValue("dev-source", "FILE", "Development sentences; without them, 1% of the pairs are held out.");
    line.addValue("dev-target", "FILE", "Their translations.");
    line.addValue("from", "xx", "The source language.");
    line.addValue("to", "xx", "The target language.");
    line.addValue("encoding", "NAME", "The files' encoding, if it is not Unicode.");
    TrainingOptions options;
    for (const WholeSetting& setting : kWholeSettings)
        line.addValue(setting.flag, "N", setting.help, QString::number(options.*setting.field));
    for (const RealSetting& setting : kRealSettings)
        line.addValue(setting.flag, "X", setting.help, QString::number(options.*setting.field));
    line.parse();

    options.from = line.value("from");
    options.to = line.value("to");
    for (const WholeSetting& setting : kWholeSettings)
        options.*setting.field = line.integer(setting.flag, 0, std::numeric_limits<int>::max());
    for (const RealSetting& setting : kRealSettings)
        options.*setting.field = line.number(setting.flag);
    const QString folder = line.required("output");
    const auto read = [&line](const QString& prefix) {
        return ParallelText{readLines(line.required(prefix + "source"), line.value("encoding")),
                            readLines(line.required(prefix + "target"), line.value("encoding"))};
    };
    const ParallelText development = line.has("dev-source") || line.has("dev-target") ? read("dev-") : ParallelText();

    const auto report = [](const EpochReport& epoch) {
        printNote(QString::asprintf("Epoch %d: training loss %.3f, development loss %.3f", epoch.epoch,
                                    epoch.trainingLoss, epoch.developmentLoss));
    };
    loadTrainer()(read(""), development, folder, options, report, terminalProgress());
    print(QString("The model is ready: beamscope --model %1\n").arg(folder));
}

const Command trainCommand("train", "Train the paper's LSTM on parallel text", runTrain);

} // namespace
} // namespace beamscope
