#pragma once

#include "core/translation/masking.h"

namespace beamscope {

/// What a copy counts as: worse than a translation with a gap, better than an invention.
inline constexpr double kCopyShare = 0.4;

/// 0 to 1: how much of a passage its translation ignores, by the coverage of its words.
double unreadShare(const Masked& masked, const ModelReview& review);

/// The model's text in parts, of which one is a label or a clause that the translation ignores; none if there is none.
std::vector<Span> partsAroundUnreadClause(const Masked& masked, const ModelReview& review);

} // namespace beamscope
