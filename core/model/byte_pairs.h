#pragma once

#include "core/model/pretokenizer.h"
#include "core/model/splitter.h"

#include <QHash>

#include <array>
#include <unordered_map>

namespace beamscope {

/// The byte-pair encoding of a language model's tokenizer.json, on bytes or with bytes as a fallback.
class BytePairs : public Splitter {
public:
    using Place = Pretokenizer::Place;

    /// Added pieces from id `rows` on, for which the network has no row, are left out. Throws Error.
    BytePairs(const QString& path, int rows);

    int size() const override { return static_cast<int>(pieces_.size()); }
    Token idOf(const QString& piece) const override { return ids_.value(piece, kNoToken); }
    QString pieceOf(Token id) const override { return pieces_[id]; }
    bool isControl(Token id) const override { return controls_[id]; }
    std::vector<Part> split(const QString& text) const override { return split(text, plainAdded_, Place::Within); }

    /// A stretch of a prompt, in which control pieces are spelt out.
    std::vector<Token> promptTokens(const QString& text, Place place) const;
    /// The control piece that the tokenizer puts before every text, or nothing.
    const QString& firstPiece() const { return firstPiece_; }

private:
    struct Merge {
        int rank;
        Token made;
    };
    /// Added pieces by their first character, longest first.
    using Added = QHash<QChar, QStringList>;

    BytePairs(const Config& file, int rows);
    void readPieces(const Config& file, int rows);
    void readAdded(const Config& file, int rows);
    void readMerges(const Config& file);

    std::vector<Part> split(const QString& text, const Added& added, Place place) const;
    /// Spans count in the word.
    std::vector<Part> lettersOf(const QString& word) const;
    std::vector<Part> merged(std::vector<Part> parts) const;

    Pretokenizer pretokenizer_;
    QHash<QString, Token> ids_; ///< by their names in the file
    std::vector<QString> pieces_;
    std::vector<bool> controls_;
    std::unordered_map<std::uint64_t, Merge> merges_; ///< by the two ids
    std::array<Token, 256> byteIds_{};
    Added allAdded_;
    Added plainAdded_; ///< those that are text, such as runs of spaces
    QString firstPiece_;
    Token unknown_ = kNoToken;
    bool wholeWordsFirst_ = false;
};

} // namespace beamscope
