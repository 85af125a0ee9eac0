#include "core/wording/mends.h"

#include "core/wording/findings.h"

namespace beamscope {

QString reasonOf(const Mend& mend) {
    return mend.cause.values.value(0);
}

QString titleOf(const Repair& repair) {
    return repair.title;
}

} // namespace beamscope
