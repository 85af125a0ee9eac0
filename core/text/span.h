#pragma once

#include <QString>

namespace beamscope {

/// A stretch of a QString in UTF-16 units, end excluded. JSON output converts to code points.
struct Span {
    int start = 0;
    int end = 0;

    int length() const { return end - start; }
    bool contains(int position) const { return start <= position && position < end; }
    bool overlaps(Span other) const { return start < other.end && other.start < end; }
    Span moved(int by) const { return {start + by, end + by}; }
    QString of(const QString& text) const { return text.mid(start, length()); }
    bool operator==(const Span&) const = default;
};

inline Span spanOf(const QString& text) {
    return {0, static_cast<int>(text.size())};
}

} // namespace beamscope
