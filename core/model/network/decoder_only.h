#pragma once

#include "core/model/network/blocks.h"
#include "core/model/network/network.h"

namespace beamscope {

struct DecoderOnlyLayer {
    Block attention;
    Block feedForward;
    /// A family has any of these four or none.
    Norm queryNorm;
    Norm keyNorm;
    Norm afterAttention;
    Norm afterFeedForward;
    int window = 0; ///< it attends to this many positions, its own among them; 0 is all
};

/// The families of language models differ only in these values.
struct DecoderOnlyWeights {
    Embedding embedding;
    float embeddingScale = 1;
    std::vector<DecoderOnlyLayer> layers;
    Norm finalNorm;
    OutputLayer output;
    int heads = 0;
    int keyHeads = 0;
    int headWidth = 0;
    float attentionScale = 1;
    /// [headWidth / 2]: how far each pair of a head's values turns from one position to the next.
    std::vector<float> frequencies;
    std::vector<float> windowFrequencies; ///< the same in layers with a window
    bool turnsBeforeNorm = false;
    rows::Activation activation = rows::Activation::Swish;
    Token end = 0;
};

/// A language model as a translator. Its "source" is the whole prompt, whose keys and values all prefixes share, and
/// its attention on the source is its self-attention on the prompt's positions.
class DecoderOnly : public Network {
public:
    /// Every prompt that begins with `opening` shares that part's keys and values too.
    DecoderOnly(DecoderOnlyWeights weights, std::vector<Token> opening, const Compute& compute);

    std::vector<Encoded> encode(std::span<const std::vector<Token>> prompts) const override;
    Matrix decode(std::span<DecoderRow> batch) const override;

private:
    /// One position of a text.
    struct Row {
        Token input;
        std::span<float* const> positions; ///< the keys and values of all positions so far, this one's last
        bool known = false;                ///< they are written already
        Matrix* valueNorms = nullptr;      ///< for a position of a prompt: gets its column
        Matrix* attention = nullptr;       ///< for one of a translation: to be filled
    };

    /// Takes rows through the layers. Rows of a prompt stop at the last layer's keys and values.
    Matrix run(std::span<const Row> batch) const;
    void keep(const Row& row, int depth, std::span<float> projected, const float* turns) const;
    void attend(const Row& row, int depth, const float* query, float* out) const;
    /// [rows][cosines, then sines]
    static Matrix turnsOf(std::span<const Row> batch, const std::vector<float>& frequencies);
    int keptPerLayer() const { return 2 * weights_.keyHeads * weights_.headWidth; }

    DecoderOnlyWeights weights_;
    ThreadPool& pool_;
    rows::Storage storage_;
    std::vector<Token> opening_;
    Encoded encodedOpening_;
};

} // namespace beamscope
