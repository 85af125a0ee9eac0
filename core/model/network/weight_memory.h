#pragma once

#include <cstdint>
#include <memory>

namespace beamscope {

/// Memory for packed weights, aligned for any vector. Every step streams through all of a decoder's weights, which is
/// a fifth quicker from huge pages; most matrices are smaller than one, so they share.
std::shared_ptr<std::uint8_t[]> allocateWeights(std::size_t bytes);

} // namespace beamscope
