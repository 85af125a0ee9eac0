#pragma once

#include "core/model/model.h"
#include "tests/support/scripted_model.h"

namespace beamscope::test {

/// A model whose pieces are words between spaces, and which says what a table gives for each source.
class RecitedModel : public Model {
public:
    /// The answers to a source are likeliest first. A source that the table lacks is copied.
    explicit RecitedModel(QHash<QString, QStringList> answers) : answers_(std::move(answers)) {}

    /// The sources that it has been given, in order.
    const QStringList& asked() const { return asked_; }

    const ModelInfo& info() const override { return info_; }
    Token endToken() const override { return kScriptedEnd; }
    Token unknownTarget() const override { return 1; }
    QString pieceText(Token token) const override { return token > 1 ? ' ' + words_[token] : QString(); }
    QString text(std::span<const Token> tokens) const override { return join(tokens).text; }
    SplitText splitSource(const QString& text) const override { return splitTarget(text); }
    std::vector<Alignment> alignments(const SplitText& /*source*/, std::span<const Token> /*target*/,
                                      std::span<const AttentionChoice> /*choices*/) const override {
        throw std::logic_error("not scripted");
    }

    SplitText join(std::span<const Token> tokens) const override {
        QString text;
        std::vector<Piece> pieces;
        for (const Token token : tokens) {
            text = (text + pieceText(token)).trimmed();
            const auto end = static_cast<int>(text.size());
            pieces.push_back({token, {end - static_cast<int>(words_[token].size()), end}});
        }
        return SplitText::from(text, pieces);
    }

    SplitText splitTarget(const QString& text) const override {
        std::vector<Piece> pieces;
        for (const QStringView word : QStringView(text).split(' ', Qt::SkipEmptyParts)) {
            if (!words_.contains(word))
                words_ << word.toString();
            const auto start = static_cast<int>(word.begin() - text.begin());
            pieces.push_back(
                {static_cast<Token>(words_.indexOf(word)), {start, start + static_cast<int>(word.size())}});
        }
        return SplitText::from(text, pieces);
    }

    using Model::prepare;
    Sentence prepare(SplitText source, const AttentionChoice& attention, const Context& /*context*/) const override {
        asked_ << source.text;
        std::vector<std::vector<Token>> answers;
        for (const QString& answer : answers_.value(source.text, {source.text}))
            answers.emplace_back(splitTarget(answer).tokens()).push_back(kScriptedEnd);
        const int length = static_cast<int>(source.pieces.size());
        const auto script = [answers, length,
                             size = static_cast<Token>(words_.size())](const std::vector<Token>& prefix) {
            constexpr float offScript = -40;
            Script said{{}, std::vector<float>(length, 1.0F / static_cast<float>(length))};
            for (Token token = 0; token < size; ++token)
                said.next.push_back({token, token == kScriptedEnd ? offScript / 2 : offScript});
            float logProb = 0;
            for (const std::vector<Token>& answer : answers) {
                if (prefix.size() >= answer.size() || !std::equal(prefix.begin(), prefix.end(), answer.begin()))
                    continue;
                if (logProb == 0 && answer.size() > 1) { // attention moves evenly over the source
                    std::ranges::fill(said.attention, 0);
                    said.attention[std::min<std::size_t>(length - 1, prefix.size() * length / (answer.size() - 1))] = 1;
                }
                Candidate& next = said.next[answer[prefix.size()]];
                next.logProb = std::max(next.logProb, logProb -= 0.1F);
            }
            return said;
        };
        return {std::move(source), attention, scriptedTree(length, script)};
    }

private:
    QHash<QString, QStringList> answers_;
    ModelInfo info_{.from = "en", .to = "de", .layers = 1, .heads = 1};
    mutable QStringList words_{"", ""};
    mutable QStringList asked_;
};

} // namespace beamscope::test
