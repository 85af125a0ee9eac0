#pragma once

#include <QByteArray>
#include <QString>

namespace beamscope {

/// The SentencePiece model that splits text as a tokenizer.json of Transformers does, and has the same ids. Throws
/// Error for a tokenizer of another kind.
QByteArray sentencePieceModelOf(const QString& path);

} // namespace beamscope
