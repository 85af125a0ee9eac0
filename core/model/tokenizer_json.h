#pragma once

#include <QByteArray>
#include <QJsonArray>
#include <QString>

namespace beamscope {

/// The steps of one stage of a tokenizer.json, such as its normaliser. `listKey` holds those of a sequence.
QJsonArray tokenizerSteps(const QJsonValue& stage, const char* listKey);

/// The SentencePiece model that splits text as a tokenizer.json of Transformers does, and has the same ids. Throws
/// Error for a tokenizer of another kind.
QByteArray sentencePieceModelOf(const QString& path);

} // namespace beamscope
