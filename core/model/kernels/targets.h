#pragma once

// Kernels are built for SSE2 (any x86-64), SSSE3, AVX2, and AVX-512 without and with VNNI, and chosen at run time.
// Highway's other targets would add nothing that they use.
#define HWY_DISABLED_TARGETS (HWY_SSE4 | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2)

#include <hwy/base.h>
