#include "core/model/splitter.h"

#include "core/common/error.h"
#include "core/model/checkpoint/unpack.h"
#include "core/model/tokenizer_json.h"

#include <sentencepiece_processor.h>

#include <bit>

namespace beamscope {
namespace {

/// A file that is cut between two pieces still parses. But a whole one has its normalisation rules after them.
bool hasNormalisationRules(const QByteArray& protobuf) {
    constexpr char rulesField = 0x1A;
    for (qsizetype at = 0; at < protobuf.size();) {
        if (protobuf[at++] == rulesField)
            return true;
        qsizetype length = 0;
        for (int shift = 0, more = 1; more != 0 && shift < 35 && at < protobuf.size(); shift += 7) {
            more = protobuf[at] & 0x80;
            length |= qsizetype{protobuf[at++] & 0x7F} << shift;
        }
        at += length;
    }
    return false;
}

class SentencePieces : public Splitter {
public:
    explicit SentencePieces(const QString& path) {
        const QByteArray bytes = path.endsWith(".json") ? sentencePieceModelOf(path) : readUnpacked(path);
        if (!hasNormalisationRules(bytes) ||
            !processor_.LoadFromSerializedProto({bytes.data(), static_cast<std::size_t>(bytes.size())}).ok())
            throw Error(QString("%1 is not a SentencePiece model, or is cut off.").arg(path));
    }

    int size() const override { return processor_.GetPieceSize(); }
    QString pieceOf(Token id) const override { return QString::fromStdString(processor_.IdToPiece(id)); }
    bool isControl(Token id) const override { return processor_.IsControl(id); }

    Token idOf(const QString& piece) const override {
        const std::string utf8 = piece.toStdString();
        const int id = processor_.PieceToId(utf8);
        return processor_.IdToPiece(id) == utf8 ? id : kNoToken;
    }

    std::vector<Part> split(const QString& text) const override {
        // A lone surrogate becomes one replacement character, so positions still match.
        const std::string utf8 = text.toStdString();
        const std::vector<int> positions = utf16Positions(utf8);
        const sentencepiece::ImmutableSentencePieceText pieces = processor_.EncodeAsImmutableProto(utf8);
        std::vector<Part> parts;
        for (const auto& piece : pieces.pieces()) {
            const auto id = static_cast<Token>(piece.id());
            parts.push_back({id,
                             {positions[piece.begin()], positions[piece.end()]},
                             processor_.IsUnknown(id) ? QString::fromStdString(piece.piece()) : QString()});
        }
        return parts;
    }

private:
    sentencepiece::SentencePieceProcessor processor_;
};

} // namespace

std::shared_ptr<const Splitter> sentencePieces(const QString& path) {
    return std::make_shared<SentencePieces>(path);
}

std::vector<int> utf16Positions(QByteArrayView utf8) {
    std::vector<int> positions{0};
    for (const unsigned char byte : utf8) {
        const int length = std::max(1, std::countl_one(byte));
        if ((byte & 0xC0U) == 0x80)
            continue;
        const int start = positions.back();
        positions.insert(positions.end(), length - 1, start);
        positions.push_back(start + (length == 4 ? 2 : 1));
    }
    return positions;
}

} // namespace beamscope
