#pragma once

#include "core/model/attention_choice.h"
#include "core/model/network/network.h"

#include <optional>

namespace beamscope {

struct NetworkSource : StepSource {
    std::vector<Token> tokens; ///< prompt or language tag, the user's text, then the end token or the prompt's rest
    int textStart = 0;
    int textLength = 0;
    /// A query's `attention` gets one row for each of these. Their heads must be spelt out one by one.
    std::vector<AttentionChoice> choices;
    /// The share of its attention that counts as coverage after a prefix; all of it if this is empty.
    std::function<float(const AttentionChoice& choice, std::span<const Token> prefix)> credit;
    std::optional<Encoded> encoded; ///< made at the first step

    void dropState() override { encoded.reset(); }
};

/// Answers the search's queries with a network, on all threads.
class Stepper : public StepModel {
public:
    Stepper(std::unique_ptr<ThreadPool> pool, std::unique_ptr<Network> network)
        : pool_(std::move(pool)), network_(std::move(network)) {}

    const Network& network() const { return *network_; }
    Token endToken() const override { return network_->traits().end; }
    std::size_t stateSize() const override { return network_->traits().stateSize; }
    bool takesChains() const override { return network_->traits().takesChains; }
    /// Every source must be a NetworkSource.
    void step(std::span<StepQuery> queries) override;

private:
    void encodeNew(std::span<const StepQuery> queries);
    void decode(std::span<StepQuery> queries) const;
    int blocksFor(int rows) const;

    std::unique_ptr<ThreadPool> pool_;
    std::unique_ptr<Network> network_;
};

} // namespace beamscope
