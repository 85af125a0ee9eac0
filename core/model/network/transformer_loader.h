#pragma once

#include "core/model/network/network_files.h"
#include "core/model/network/transformer.h"

#include <QStringList>

namespace beamscope {

/// Reads the parts that all Transformers' checkpoints have in common, under their different names.
struct TransformerLoader {
    const NetworkFiles& files;
    int width;
    bool biased;
    float epsilon;

    /// The named layers, each [outputs, inputs], stacked into one.
    Linear linear(const QStringList& names, int outputs, int inputs) const;
    /// The same for layers of different sizes, each with a bias if the checkpoint has one.
    Linear linear(const std::vector<std::pair<QString, int>>& namesAndOutputs, int inputs) const;
    /// The same for tensors that are named in full.
    StoredMatrix matrices(const QStringList& names, int outputs, int inputs) const;
    std::vector<float> vectors(const QStringList& names, int size) const;
    Norm norm(const QString& name) const;
    rows::Activation activation(const QString& name) const;
    /// The first of the names that the checkpoint has: tied weights are saved under any one of theirs.
    QString firstOf(const QStringList& names) const;
    std::vector<float> table(const QStringList& names, int rows) const;
    Embedding embedding(const QStringList& names, int rows) const;
    /// Takes a tensor of the layer after the last. Leaving layers out would run, and write nonsense.
    void requireNo(const QString& name) const;
    /// The first `scored` rows of a table as the output layer. It predicts only tokens that a translation may hold.
    OutputLayer output(const QStringList& names, int rows, int scored, std::vector<float> bias, Token masked) const;
    /// Sets `start` and `end` as config.json has them, once the embeddings are there. Returns the padding token.
    Token readSpecialTokens(TransformerWeights& weights) const;
};

} // namespace beamscope
