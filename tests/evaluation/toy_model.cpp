#include "toy_model.h"

#include "core/search/decoding.h"
#include "core/text/words.h"
#include "tests/support/scripted_model.h"

namespace beamscope::test {
namespace {

class ToyModel : public Model {
public:
    explicit ToyModel(const QString& fingerprint) : info_{.fingerprint = fingerprint} {}

    const ModelInfo& info() const override { return info_; }
    Token endToken() const override { return kScriptedEnd; }
    Token unknownTarget() const override { return kNoToken; }
    QString pieceText(Token token) const override { return token == kScriptedEnd ? "" : QString(" w%1").arg(token); }
    SplitText splitTarget(const QString& text) const override { return splitSource(text); }
    SplitText join(std::span<const Token> tokens) const override { return splitSource(text(tokens)); }

    SplitText splitSource(const QString& text) const override {
        SplitText split{.text = text};
        for (const Span span : findWords(text))
            split.pieces.push_back({.id = 1, .span = span});
        return split;
    }

    QString text(std::span<const Token> tokens) const override {
        QString result;
        for (const Token token : tokens)
            result += pieceText(token);
        return result.trimmed();
    }

    Sentence prepare(SplitText source, const AttentionChoice& attention, const Context& /*context*/) const override {
        const auto tree = randomTree(qChecksum(source.text.toUtf8()), static_cast<int>(source.pieces.size()), 12);
        return {std::move(source), attention, tree};
    }

    std::vector<Alignment> alignments(const SplitText& /*source*/, std::span<const Token> /*target*/,
                                      std::span<const AttentionChoice> /*choices*/) const override {
        throw Error("The toy model has no heads.");
    }

private:
    ModelInfo info_;
};

} // namespace

Engine toyEngine(const QString& fingerprint) {
    return {.name = "toy", .model = std::make_shared<ToyModel>(fingerprint)};
}

Corpus toyCorpus(int lines) {
    const Engine engine = toyEngine();
    Corpus corpus{.sourcePath = "toy.src", .referencePath = "toy.ref", .linesInFile = lines};
    for (int line = 1; line <= lines; ++line) {
        const QString source = QString("line %1").arg(line) + QString(" more").repeated(line % 7);
        const Trace trace = search(engine.model->prepare(source, {}).tree,
                                   {.scoring = scoringNamed("ln"), .beam = 8, .lnWeight = 1, .lnOffset = 0});
        corpus.lines.push_back({line, source, engine.model->text(trace.winner().tokens)});
    }
    return corpus;
}

} // namespace beamscope::test
