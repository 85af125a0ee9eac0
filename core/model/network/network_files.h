#pragma once

#include "core/model/checkpoint/checkpoint.h"
#include "core/model/config.h"
#include "core/model/languages.h"
#include "core/model/network/network.h"

namespace beamscope {

/// What a network is built from.
struct NetworkFiles {
    const Config& config;
    const Checkpoint& weights;
    const Languages* languages; ///< null for an encoder that stands alone
    Compute compute;
    std::function<void(int done, int total)> onLayer;
};

} // namespace beamscope
