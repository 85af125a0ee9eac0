#pragma once

#include "core/model/network/network_files.h"

namespace beamscope {

/// What tells apart the families that Transformers stores under BART's names.
struct BartVariant {
    enum class Positions { MarianSines, FairseqSines, Learnt };

    Positions positions;
    bool normFirst = false;
    /// The padding token, and rows past the vocabulary, were added in converting it and have no share in the softmax.
    bool trainedWithoutPadding = false;
    /// These two hold where config.json does not say.
    const char* activation = "gelu";
    bool scaledEmbedding = false;
};

std::unique_ptr<Network> loadBartLayout(const NetworkFiles& files, const BartVariant& variant);

} // namespace beamscope
