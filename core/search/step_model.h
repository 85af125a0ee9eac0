#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace beamscope {

using Token = std::int32_t;
inline constexpr Token kNoToken = -1;

struct Candidate {
    Token token = kNoToken;
    float logProb = 0;
    bool operator==(const Candidate&) const = default;
};

/// A source sentence in whatever form its model keeps it.
class StepSource {
public:
    virtual ~StepSource() = default;
    /// Frees what the model can make again.
    virtual void dropState() {}
};

/// One question to the model, "what follows this prefix?", and its answer.
struct StepQuery {
    StepSource* source = nullptr;
    std::vector<Token> prefix;
    std::vector<float*> states; ///< [prefix length + 1]: those of the shorter prefixes, then this one's, to be written
    bool stateKnown = false;    ///< the last state is already written, and others in the batch may be reading it
    bool chained = false;       ///< the state before the last is written by an earlier query of the same batch
    int wanted = 0;             ///< how many of the likeliest next tokens to return
    std::vector<Candidate> asked; ///< tokens whose log probability is to be filled in, however unlikely

    std::vector<Candidate> best;  ///< likeliest first, lower ids first among equals; fewer if there are no more
    std::vector<float> attention; ///< [pieces of the user's text]

    Token last() const { return prefix.empty() ? kNoToken : prefix.back(); }
};

/// All that the search knows of a model. An answer must depend on its own query alone, never on the batch.
class StepModel {
public:
    virtual ~StepModel() = default;
    virtual Token endToken() const = 0;
    /// The number of floats of decoder state that one prefix adds.
    virtual std::size_t stateSize() const = 0;
    /// Whether a batch may hold a prefix and, after it, its continuations. A given text is then scored in one pass.
    virtual bool takesChains() const { return false; }
    virtual void step(std::span<StepQuery> queries) = 0;
};

} // namespace beamscope
