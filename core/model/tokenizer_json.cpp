#include "core/model/tokenizer_json.h"

#include "core/common/files.h"
#include "core/model/byte_pieces.h"
#include "core/model/config.h"

#include <QHash>
#include <QJsonArray>
#include <QtEndian>

#include <vector>

namespace beamscope {
namespace {

/// Writes the few kinds of field that sentencepiece_model.proto has.
struct ProtoMessage {
    QByteArray bytes;

    ProtoMessage& number(int field, quint64 value) { return varint(field << 3).varint(value); }
    ProtoMessage& real(int field, float value) {
        varint(field << 3 | 5).bytes.append(sizeof value, 0);
        qToLittleEndian(value, bytes.end() - sizeof value);
        return *this;
    }
    ProtoMessage& text(int field, const QByteArray& value) {
        varint(field << 3 | 2).varint(value.size()).bytes += value;
        return *this;
    }

private:
    ProtoMessage& varint(quint64 value) {
        for (; value >= 0x80; value >>= 7)
            bytes += static_cast<char>(value | 0x80);
        bytes += static_cast<char>(value);
        return *this;
    }
};

struct TokenizerPiece {
    enum Kind { Normal = 1, Unknown = 2, Control = 3, UserDefined = 4, Byte = 6 };
    QString text;
    float score = 0;
    Kind kind = Normal;
};

TokenizerPiece& pieceWithId(std::vector<TokenizerPiece>& pieces, const QJsonValue& id, const Config& file) {
    if (id.toInt(-1) < 0 || id.toInt() >= kMaxVocabulary)
        file.fail("a piece has an id that is out of range");
    pieces.resize(std::max<std::size_t>(pieces.size(), id.toInt() + 1));
    return pieces[id.toInt()];
}

/// SentencePiece's BPE merges the pair that makes the piece with the highest score.
std::vector<TokenizerPiece> bpePieces(const QJsonValue& model, const Config& file) {
    QHash<QString, int> ranks;
    for (const QJsonValue merge : model["merges"].toArray()) {
        const QString made =
            merge.isString() ? merge.toString().remove(' ') : merge[0].toString() + merge[1].toString();
        if (!ranks.contains(made))
            ranks.insert(made, static_cast<int>(ranks.size()));
    }
    std::vector<TokenizerPiece> pieces;
    const QJsonObject ids = model["vocab"].toObject();
    for (auto it = ids.begin(); it != ids.end(); ++it)
        pieceWithId(pieces, it.value(),
                    file) = {it.key(), -static_cast<float>(ranks.value(it.key(), static_cast<int>(ranks.size())))};
    return pieces;
}

std::vector<TokenizerPiece> tokenizerPieces(const Config& file) {
    const QJsonValue model = file["model"];
    std::vector<TokenizerPiece> pieces;
    if (model["vocab"].isArray()) // Unigram, whose older files give no type
        for (const QJsonValue entry : model["vocab"].toArray())
            pieces.push_back({entry[0].toString(), static_cast<float>(entry[1].toDouble())});
    else if (model["merges"].isArray())
        pieces = bpePieces(model, file);
    else
        file.fail("its model is neither Unigram nor BPE");
    for (const QJsonValue added : file["added_tokens"].toArray())
        pieceWithId(pieces, added["id"],
                    file) = {added["content"].toString(), 0,
                             added["special"].toBool() ? TokenizerPiece::Control : TokenizerPiece::UserDefined};

    const bool byteFallback = model["byte_fallback"].toBool();
    for (int id = 0; TokenizerPiece & piece : pieces) {
        if (piece.text.isEmpty())
            piece = {QString("<no piece %1>").arg(id), 0, TokenizerPiece::Control};
        else if (piece.text == u"<unk>")
            piece.kind = TokenizerPiece::Unknown;
        else if (byteFallback && isBytePiece(piece.text))
            piece.kind = TokenizerPiece::Byte;
        ++id;
    }
    return pieces;
}

QByteArray normaliserSpec(const Config& file) {
    ProtoMessage spec;
    for (const QJsonValue step : tokenizerSteps(file["normalizer"], "normalizers")) {
        // SentencePiece trims and squeezes spaces of its own accord.
        const bool spaces = step["type"] == "Strip" || step["pattern"]["Regex"] == " {2,}";
        if (step["type"] == "Precompiled")
            spec.text(2, QByteArray::fromBase64(step["precompiled_charsmap"].toString().toLatin1()));
        else if (!spaces)
            file.fail(QString("the normalizer \"%1\" is not supported").arg(step["type"].toString().left(40)));
    }
    for (const QJsonValue step : tokenizerSteps(file["pre_tokenizer"], "pretokenizers"))
        if (step["type"] == "Metaspace")
            return spec.number(3, step["add_prefix_space"].toBool(step["prepend_scheme"] != "never") ? 1 : 0).bytes;
    file.fail("it does not mark words as SentencePiece does");
}

} // namespace

QJsonArray tokenizerSteps(const QJsonValue& stage, const char* listKey) {
    return !stage.isObject()             ? QJsonArray()
           : stage["type"] == "Sequence" ? stage[listKey].toArray()
                                         : QJsonArray{stage};
}

QByteArray sentencePieceModelOf(const QString& path) {
    const Config file(path, readJson(path));
    ProtoMessage model;
    for (const auto& [text, score, kind] : tokenizerPieces(file))
        model.text(1, ProtoMessage().text(1, text.toUtf8()).real(2, score).number(3, kind).bytes);
    ProtoMessage training;
    training.number(3, file["model"]["vocab"].isArray() ? 1 : 2); // Unigram or BPE
    training.number(35, file["model"]["byte_fallback"].toBool() ? 1 : 0);
    return model.text(2, training.bytes).text(3, normaliserSpec(file)).bytes;
}

} // namespace beamscope
