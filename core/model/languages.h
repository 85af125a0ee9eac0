#pragma once

#include "core/model/config.h"
#include "core/model/model.h"
#include "core/model/vocabulary.h"

#include <QDir>

namespace beamscope {

/// A model's vocabularies, and how it is told which language to write.
struct Languages {
    Vocabulary source;
    Vocabulary target;
    QString from;
    QString to;
    QStringList targets;
    std::vector<Token> prompt; ///< goes before every source

    /// Throws Error for a missing or damaged file, and UsageError for a language that the model does not have.
    static Languages read(const QDir& folder, const Config& config, const ModelOptions& options);

    /// A text may begin with one of the model's language tags. That takes the place of `prompt`, and is not a piece.
    std::vector<Piece> sourcePieces(const QString& text) const;
    std::vector<Token> promptFor(const QString& text) const;
};

} // namespace beamscope
