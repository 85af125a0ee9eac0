#pragma once

#include "core/text/segment.h"

namespace beamscope {

/// The codes that people write in plain text: addresses, placeholders, simple tags and emphasis, footnote marks and
/// emoji. They come in order with the `known` ones, which none of them overlaps.
std::vector<InlineCode> findCodes(const QString& text, std::vector<InlineCode> known = {});

/// Those that start within a span, cut to it and counted from its start. The codes must be in order.
std::vector<InlineCode> codesWithin(const std::vector<InlineCode>& codes, Span span);

/// Where a segment's codes stand in a translation: the index and the place of each that is there, in order of place.
std::vector<std::pair<int, Span>> locateCodes(const Segment& segment, const QString& translation);

/// The text with every character of the codes replaced by `filler`.
QString blanked(QString text, const std::vector<InlineCode>& codes, QChar filler = ' ');

} // namespace beamscope
