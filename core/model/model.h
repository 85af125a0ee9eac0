#pragma once

#include "core/common/progress.h"
#include "core/model/alignment.h"
#include "core/model/prompt.h"

#include <QStringList>

namespace beamscope {

enum class Precision { Int8, Fp32 };

struct ModelOptions {
    Precision precision = Precision::Int8;
    int threads = 0; ///< 0 is one for each core, up to eight
    QString from;    ///< language codes; empty takes the model's own
    QString to;
    bool reader = true;           ///< whether an Engine takes the second reader too
    std::optional<Prompt> prompt; ///< for a language model, in place of the user's saved one or else its own
    bool operator==(const ModelOptions&) const = default;
};

struct ModelInfo {
    QString architecture; ///< its name in the registry, for people to read
    QString fingerprint;  ///< tells these weights from others, wherever they lie
    QString from;         ///< language codes; empty if the model's files do not say
    QString to;
    QStringList sources;          ///< every language that `from` may name; empty if that is any
    QStringList targets;          ///< the same for `to`
    int layers = 0;               ///< of attention on the source
    int heads = 0;                ///< in each layer
    std::optional<Prompt> prompt; ///< only a language model has one
    bool slow = false;            ///< a step takes tens of milliseconds, so nothing should be searched unasked

    /// What must be the same, beside the weights, for results to be: nothing, or a short hash of the prompt.
    QString promptMark() const;
};

/// The longest source that any model is given, in pieces.
inline constexpr int kMaxSourcePieces = 500;
/// The longest text that is split into pieces at all, which takes far more memory than the text.
inline constexpr int kMaxSplitCharacters = 20'000;

/// A source sentence, ready to be searched any number of times. Copies share the tree.
struct Sentence {
    SplitText source;
    AttentionChoice attention;
    std::shared_ptr<PrefixTree> tree;
    Context context;
};

/// A translation model with its vocabularies. The text functions may be called from any thread; searches and
/// alignments() from one at a time.
class Model {
public:
    /// Throws Error, naming the file and the cause, or UsageError for a language that the model does not have.
    static std::shared_ptr<Model> load(const QString& folder, const ModelOptions& options = {},
                                       const Progress& progress = {});
    virtual ~Model() = default;

    virtual const ModelInfo& info() const = 0;
    virtual Token endToken() const = 0;

    /// Both throw Error past kMaxSplitCharacters.
    virtual SplitText splitSource(const QString& text) const = 0;
    /// Splits a given translation. The end token is not added.
    virtual SplitText splitTarget(const QString& text) const = 0;
    /// The text of target tokens, with one piece for each. Unknown tokens and the end token have no text.
    virtual SplitText join(std::span<const Token> tokens) const = 0;
    /// The same text without finding its words.
    virtual QString text(std::span<const Token> tokens) const = 0;
    /// One target token's text, with a leading space if it starts a word.
    virtual QString pieceText(Token token) const = 0;
    virtual Token unknownTarget() const = 0;
    /// A source piece's place in its vocabulary, which lists the frequent ones first.
    virtual int rankOf(Token piece) const { return piece; }
    /// About −log of a source word's frequency, by Zipf's law: 2.6 for "the" with T5, and over 9 for a rare word.
    double rarityOf(const SplitText& source, int word) const;

    /// Cheap: the encoder runs at the first step, batched with the other sentences of that step.
    /// Throws Error past kMaxSourcePieces, and UsageError if the model lacks the chosen heads.
    virtual Sentence prepare(SplitText source, const AttentionChoice& attention, const Context& context) const = 0;
    Sentence prepare(const QString& text, const AttentionChoice& attention, const Context& context = {}) const {
        return prepare(splitSource(text), attention, context);
    }

    /// One alignment of pieces for each choice of attention, from a single pass over a given translation.
    virtual std::vector<Alignment> alignments(const SplitText& source, std::span<const Token> target,
                                              std::span<const AttentionChoice> choices) const = 0;
};

} // namespace beamscope
