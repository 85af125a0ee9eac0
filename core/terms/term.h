#pragma once

#include <QString>

namespace beamscope {

struct Term {
    QString source;
    QString target; ///< empty for a term to leave alone
    bool operator==(const Term&) const = default;
};

} // namespace beamscope
