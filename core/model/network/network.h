#pragma once

#include "core/model/network/output_layer.h"

namespace beamscope {

/// What the encoder leaves for the decoder.
struct Encoded {
    Matrix memory;                 ///< [source tokens][whatever the network keeps for each]
    std::vector<float*> positions; ///< the rows of `memory`, after any that all sources share
    Matrix valueNorms;             ///< [layers × heads][source tokens]
    Matrix promptStates;           ///< [tokens that the decoder reads before its first step][state]

    Encoded() = default;
    Encoded(Matrix rows, int heads) : memory(std::move(rows)), valueNorms(heads, memory.rows()) {
        for (int row = 0; row < memory.rows(); ++row)
            positions.push_back(memory.data(row));
    }
};

/// One prefix for the decoder to continue.
struct DecoderRow {
    const StepQuery* query;
    const Encoded* source;
    Matrix attention; ///< to be filled: [layers × heads][positions of the source]
    Token lastOfSource = kNoToken;
};

/// More rows than this in one product no longer fit the cache, and use the weights no better.
inline constexpr int kMostRowsAtOnce = 72;

/// A model's arithmetic. Its functions may run on several threads at once, each with other rows.
class Network {
public:
    struct Traits {
        int layers = 1; ///< of attention on the source
        int heads = 1;
        std::size_t stateSize = 0;
        int sourceVocabulary = 0;
        int targetVocabulary = 0;
        Token end = kNoToken;
        bool sourceEnds = true;   ///< whether the end token is added to the source
        bool takesChains = false; ///< see StepModel
        bool large = false;       ///< its weights are far too many for any cache, so threads must share each product
    };

    virtual ~Network() = default;
    const Traits& traits() const { return traits_; }
    const OutputLayer& output() const { return output_; }

    virtual std::vector<Encoded> encode(std::span<const std::vector<Token>> sources) const = 0;
    /// Writes each row's state and attention, and returns the input of the output layer.
    virtual Matrix decode(std::span<DecoderRow> batch) const = 0;

protected:
    Traits traits_;
    OutputLayer output_;
};

} // namespace beamscope
