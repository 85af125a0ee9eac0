#include "core/training/training.h"

#include "core/common/files.h"
#include "core/model/checkpoint/checkpoint.h"
#include "core/training/adam.h"
#include "core/training/forward.h"

#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <ATen/ops/cross_entropy_loss.h>
#include <ATen/ops/zeros.h>
#include <QCryptographicHash>
#include <QDir>
#include <QThread>
#include <c10/core/GradMode.h>

namespace beamscope {
namespace {

void validateTraining(const TrainingOptions& options) {
    const auto require = [](const char* name, double value, double low, double high) {
        if (!(value >= low && value <= high))
            throw UsageError(
                QString("The %1 must be between %2 and %3, not %4.").arg(name).arg(low).arg(high).arg(value));
    };
    require("number of layers", options.layers, 1, LstmShape::kMostLayers);
    require("width", options.width, 8, LstmShape::kMostWidth);
    require("number of source pieces", options.sourcePieces, 8, 100'000);
    require("number of target pieces", options.targetPieces, 8, 100'000);
    require("number of epochs", options.epochs, 1, 10'000);
    require("number of tokens in a batch", options.batchTokens, 1, 20'000);
    require("learning rate", options.learningRate, 1e-6, 1);
    require("dropout", options.dropout, 0, 0.9);
    require("label smoothing", options.labelSmoothing, 0, 0.9);
}

/// All that decides the outcome of a run.
QJsonObject recipeOf(const ParallelText& text, const TrainingOptions& options) {
    const QByteArray bytes = (text.source + text.target).join('\n').toUtf8();
    return {{"text_sha256", QString(QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex())},
            {"layers", options.layers},
            {"width", options.width},
            {"source_pieces", options.sourcePieces},
            {"target_pieces", options.targetPieces},
            {"epochs", options.epochs},
            {"batch_tokens", options.batchTokens},
            {"learning_rate", options.learningRate},
            {"dropout", options.dropout},
            {"label_smoothing", options.labelSmoothing},
            {"seed", options.seed}};
}

/// Writes the vocabularies and config.json, unless the folder has them from this same run.
void prepareFolder(const QDir& folder, const ParallelText& text, const TrainingOptions& options) {
    const QJsonObject recipe = recipeOf(text, options);
    if (folder.exists("config.json")) {
        if (readJson(folder.filePath("config.json")).value("training") != recipe)
            throw Error(QString("%1 holds a model made from other text or with other settings. Choose another folder.")
                            .arg(folder.path()));
        return;
    }
    const QByteArray sourcePieces = learnPieces(text.source, options.sourcePieces, true);
    const QByteArray targetPieces = learnPieces(text.target, options.targetPieces, false);
    writeFile(folder.filePath("source.spm"), sourcePieces);
    writeFile(folder.filePath("target.spm"), targetPieces);
    QJsonObject config = LstmShape{options.layers, options.width, Vocabulary(folder.filePath("source.spm")).size(),
                                   Vocabulary(folder.filePath("target.spm")).size()}
                             .toJson();
    config["source_lang"] = options.from;
    config["target_lang"] = options.to;
    config["training"] = recipe;
    writeJson(folder.filePath("config.json"), config);
}

/// `part` is how much of the run is behind, 0 to 1.
double learningRateAt(double part, double peak) {
    constexpr double warmUp = 0.03;
    return peak * std::min(part / warmUp, (1 - part) / (1 - warmUp));
}

/// Sums a loss over batches, to give its mean for each token.
struct LossMeter {
    double sum = 0;
    std::int64_t tokens = 0;

    at::Tensor add(const Predictions& predictions, double smoothing) {
        at::Tensor loss =
            at::cross_entropy_loss(predictions.logits, predictions.targets, {}, at::Reduction::Sum, -1, smoothing);
        sum += loss.item<double>();
        tokens += predictions.targets.numel();
        return loss;
    }
    double mean() const { return sum / static_cast<double>(tokens); }
};

double developmentLoss(const LstmShape& shape, const NamedTensors& weights, const std::vector<Example>& examples) {
    const c10::NoGradGuard noGradients;
    LossMeter meter;
    for (const ExampleBatch& batch : shuffledBatches(examples, 1000, 0))
        meter.add(predict(shape, weights, batch, 0), 0);
    return meter.mean();
}

void saveModel(const NamedTensors& weights, const QString& path) {
    NamedTensors halves;
    for (const auto& [name, weight] : weights)
        halves[name] = weight.detach().to(at::kHalf);
    writeSafetensors(path, halves);
}

} // namespace

void train(const ParallelText& training, const ParallelText& development, const QString& folder,
           const TrainingOptions& options, const std::function<void(const EpochReport&)>& onEpoch,
           const Progress& progress) {
    validateTraining(options);
    ParallelText text = usablePairs(training, "training");
    const bool given = !development.source.isEmpty() || !development.target.isEmpty();
    const ParallelText held = given ? usablePairs(development, "development") : holdOut(text);

    const QDir place(folder);
    prepareFolder(place, text, options);
    const LstmShape shape = LstmShape::read(Config(place.filePath("config.json")));
    const Vocabulary from(place.filePath("source.spm"));
    const Vocabulary to(place.filePath("target.spm"));
    const std::vector<Example> examples = examplesOf(text, from, to);
    const std::vector<Example> heldExamples = examplesOf(held, from, to);

    at::set_num_threads(options.threads > 0 ? options.threads : QThread::idealThreadCount());
    at::manual_seed(options.seed);
    const NamedTensors weights = initialWeights(shape);
    for (const auto& [name, weight] : weights)
        weight.set_requires_grad(true);
    Adam adam(weights);
    NamedTensors state = adam.state();
    const at::Tensor epochsDone = state["epochs"] = at::zeros({1});
    const QString statePath = place.filePath("checkpoint.safetensors");
    if (QFile::exists(statePath))
        restoreTensors(state, statePath);

    for (int epoch = epochsDone.item<int>(); epoch < options.epochs; ++epoch) {
        // Each epoch has its own seed, so a checkpoint need not hold the generators.
        const unsigned seed = 10'007U * options.seed + epoch;
        at::manual_seed(seed);
        const std::vector<ExampleBatch> batches = shuffledBatches(examples, options.batchTokens, seed);
        LossMeter meter;
        for (qint64 i = 0; i < std::ssize(batches); ++i) {
            progress.report(QString("Epoch %1 of %2").arg(epoch + 1).arg(options.epochs), i, std::ssize(batches));
            const Predictions predictions = predict(shape, weights, batches[i], options.dropout);
            meter.add(predictions, options.labelSmoothing).div(options.batchTokens).backward();
            const double part = (epoch + (i + 0.5) / static_cast<double>(batches.size())) / options.epochs;
            adam.update(learningRateAt(part, options.learningRate));
        }
        if (!std::isfinite(meter.mean()))
            throw Error("Training has diverged. Start again in a new folder with a lower learning rate.");
        epochsDone.add_(1);
        saveModel(weights, place.filePath("model.safetensors"));
        writeSafetensors(statePath, state);
        if (onEpoch)
            onEpoch({epoch + 1, meter.mean(), developmentLoss(shape, weights, heldExamples)});
    }
}

std::vector<float> trainingLogProbs(const QString& folder, const QString& source, const QString& target) {
    const QDir place(folder);
    const LstmShape shape = LstmShape::read(Config(place.filePath("config.json")));
    const NamedTensors weights = initialWeights(shape);
    restoreTensors(weights, Checkpoint::pathIn(folder));
    const Example example =
        exampleOf(source, target, Vocabulary(place.filePath("source.spm")), Vocabulary(place.filePath("target.spm")));
    const Predictions predictions = predict(shape, weights, {&example}, 0);
    const at::Tensor logProbs = predictions.logits.log_softmax(1).gather(1, predictions.targets.unsqueeze(1));
    return {logProbs.const_data_ptr<float>(), logProbs.const_data_ptr<float>() + logProbs.numel()};
}

} // namespace beamscope
