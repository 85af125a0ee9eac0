#pragma once

#include "core/model/model.h"
#include "tests/support/scripted_model.h"

namespace beamscope::test {

/// A model with seeded random answers over a few spelled pieces, in which one word can be split in several ways.
class SpellingModel : public Model {
public:
    explicit SpellingModel(unsigned seed) : seed_(seed) {}

    const ModelInfo& info() const override { return info_; }
    Token endToken() const override { return kScriptedEnd; }
    Token unknownTarget() const override { return pieces_.size(); }
    QString pieceText(Token token) const override { return pieces_.value(token); }
    QString text(std::span<const Token> tokens) const override { return join(tokens).text; }
    SplitText splitSource(const QString& text) const override { return splitTarget(text); }
    std::vector<Alignment> alignments(const SplitText&, std::span<const Token>,
                                      std::span<const AttentionChoice>) const override {
        throw std::logic_error("not scripted");
    }

    SplitText join(std::span<const Token> tokens) const override {
        QString text;
        std::vector<Piece> pieces;
        for (const Token token : tokens) {
            text = (text + pieceText(token)).trimmed();
            const int end = text.size();
            pieces.push_back({token, {end - static_cast<int>(pieceText(token).trimmed().size()), end}});
        }
        return SplitText::from(text, pieces);
    }

    /// Takes the longest piece at each place.
    SplitText splitTarget(const QString& text) const override {
        std::vector<Piece> pieces;
        const QString spaced = ' ' + text;
        for (int at = 0; at < spaced.size() && !text.isEmpty();) {
            Token best = unknownTarget();
            for (Token token = 1; token < pieces_.size(); ++token)
                if (spaced.mid(at).startsWith(pieces_[token]) && pieces_[token].size() > pieceText(best).size())
                    best = token;
            const int start = at + (spaced[at] == ' ' ? 1 : 0);
            at = std::max<int>(start + 1, at + pieceText(best).size());
            pieces.push_back({.id = best, .span = {start - 1, at - 1}, .unknown = best == unknownTarget()});
        }
        return SplitText::from(text, pieces);
    }

    using Model::prepare;
    Sentence prepare(SplitText source, const AttentionChoice& attention, const Context& /*context*/) const override {
        auto tree = randomTree(seed_, source.pieces.size(), pieces_.size());
        return {std::move(source), attention, std::move(tree)};
    }
    /// Five words in six pieces, with a tree that nobody has searched.
    Sentence sentence() const { return prepare("the cat sat at cats", {}); }

private:
    unsigned seed_;
    ModelInfo info_;
    QStringList pieces_{"", " the", " cat", " Cat", " c", "at", " sat", " at", "s", " dog", " on", " mat", ",", " a"};
};

} // namespace beamscope::test
