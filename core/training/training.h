#pragma once

#include "core/common/progress.h"

#include <QStringList>

namespace beamscope {

/// Sentences and their translations, line for line.
struct ParallelText {
    QStringList source;
    QStringList target;
};

struct TrainingOptions {
    QString from; ///< language codes, for the model's label
    QString to;
    int layers = 1;          ///< in the encoder and in the decoder; the paper has 4
    int width = 256;         ///< the paper has 1024
    int sourcePieces = 5000; ///< upper bounds on the vocabularies
    int targetPieces = 3000;
    int epochs = 22;
    int batchTokens = 800;      ///< target tokens for each update
    double learningRate = 3e-3; ///< the peak; it rises over the first 3% of the updates, then falls to zero
    double dropout = 0.3;
    double labelSmoothing = 0.1;
    int seed = 1;
    int threads = 0; ///< 0 is one for each core
};

struct EpochReport {
    int epoch = 0;              ///< from 1
    double trainingLoss = 0;    ///< for each token, with dropout and label smoothing
    double developmentLoss = 0; ///< −log P for each token
};

/// Pairs with more pieces than this on either side are left out of training.
inline constexpr int kMaxTrainingPieces = 150;

/// Trains the paper's network and leaves a model in `folder` after every epoch. If the folder holds an unfinished run
/// with the same text and options, that run goes on, and ends as if it had never stopped. With no development text,
/// a few pairs of the training text are held out. Throws Error, UsageError or Cancelled.
void train(const ParallelText& training, const ParallelText& development, const QString& folder,
           const TrainingOptions& options, const std::function<void(const EpochReport&)>& onEpoch = {},
           const Progress& progress = {});

/// The log probability of each target token and the end token, by the forward pass that training uses.
std::vector<float> trainingLogProbs(const QString& folder, const QString& source, const QString& target);

} // namespace beamscope
