// All that needs LibTorch is this module, which only `beamscope train` loads: that takes half a second and 120 MB.

#include "core/training/training.h"

extern "C" decltype(beamscope::train)* const beamscopeTrain = beamscope::train;
