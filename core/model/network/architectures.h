#pragma once

#include "core/model/checkpoint/checkpoint.h"
#include "core/model/config.h"
#include "core/model/network/network.h"

namespace beamscope {

/// What a network is built from.
struct NetworkFiles {
    const Config& config;
    const Checkpoint& weights;
    int targetPieces; ///< rows of the output beyond these are never predicted
    Compute compute;
    std::function<void(int done, int total)> onLayer;
};

std::unique_ptr<Network> loadT5(const NetworkFiles& files);
std::unique_ptr<Network> loadMarian(const NetworkFiles& files);
std::unique_ptr<Network> loadLstm(const NetworkFiles& files);

} // namespace beamscope
