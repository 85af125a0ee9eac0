#pragma once

#include <QString>

namespace beamscope {

inline constexpr int kLongestTerm = 300; ///< characters

struct Term {
    QString source;
    QString target; ///< empty for a term to leave alone
    bool operator==(const Term&) const = default;
};

} // namespace beamscope
