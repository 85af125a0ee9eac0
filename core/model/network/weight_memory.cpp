#include "core/model/network/weight_memory.h"

#include <hwy/base.h>

#include <algorithm>
#include <cstdlib>
#include <sys/mman.h>
#include <utility>

namespace beamscope {

std::shared_ptr<std::uint8_t[]> allocateWeights(std::size_t bytes) {
    constexpr std::size_t page = std::size_t{2} << 20U;
    thread_local std::weak_ptr<std::uint8_t[]> open;
    thread_local std::size_t used = 0;
    thread_local std::size_t size = 0;

    std::shared_ptr<std::uint8_t[]> block = open.lock();
    if (!block || used + bytes > size) {
        size = hwy::RoundUpTo(std::max(bytes, 4 * page), page);
        used = 0;
        open = block = {static_cast<std::uint8_t*>(std::aligned_alloc(page, size)), std::free};
        if (!block)
            throw std::bad_alloc();
        madvise(block.get(), size, MADV_HUGEPAGE); // only a wish
    }
    return {block, block.get() + std::exchange(used, used + hwy::RoundUpTo(bytes, 64))};
}

} // namespace beamscope
