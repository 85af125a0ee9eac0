#include "ui/inspect/wrapped_places.h"

#include "ui/common/text.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace beamscope {
namespace {

constexpr double kSmallestType = 0.92; ///< of the page's font, so 12 pixels at the usual 13
constexpr int kMostDetourWords = 9;    ///< of one that is not selected
constexpr int kMostLanes = 5;

/// What nothing else in its lane may touch.
std::pair<double, double> reachOf(const DetourPart& part) {
    if (part.texts.empty())
        return {part.track.left, part.track.right};
    return {std::min(part.track.left, part.pill.left), std::max(part.track.right, part.pill.right)};
}

bool collide(const DetourPart& a, const DetourPart& b, double apart) {
    return a.track.line == b.track.line && a.lane == b.lane && reachOf(a).first < reachOf(b).second + apart &&
           reachOf(b).first < reachOf(a).second + apart;
}

/// Whether the curve by which `a` leaves the rail runs into `b`. Two that leave at one place run side by side.
bool crosses(const DetourPart& a, const DetourPart& b, double curve) {
    return a.track.line == b.track.line && a.track.left != b.track.left && reachOf(b).first < a.track.left + curve &&
           a.track.left < reachOf(b).second;
}

} // namespace

WrappedType::WrappedType(const Typeface& typeface, double scale)
    : typeface(typeface), word(qRound(typeface.em() * std::max(scale, kSmallestType))),
      detour(qRound(typeface.em() * std::max(0.88 * scale, kSmallestType))),
      note(qRound(typeface.em() * std::max(0.74 * scale, kSmallestType))), margin(std::round(0.3 * word)),
      rail(std::round(margin + 1.25 * word + 0.62 * note)), header(std::round(rail + 0.85 * note)),
      pill(std::round(1.5 * detour)), lane(pill + std::round(0.25 * detour)), curve(1.15 * detour) {}

WrappedPlaces::WrappedPlaces(const Lattice& lattice, const WrappedType& type, double width)
    : type_(type), width_(width) {
    Stretch cursor;
    for (const LatticeWord& word : lattice.winner) {
        const double gap = (startsUnspaced(word.text) ? 0.4 : 0.62) * type.word;
        const double own = std::min(
            width, gap + (word.text.isEmpty() ? 0.7 * type.word : type.typeface.at(type.word, true).width(word.text)));
        if (cursor.right + own > width)
            cursor = {cursor.line + 1};
        cursor = {cursor.line, cursor.right, cursor.right + own};
        words.push_back(cursor);
    }
    lanes.assign(cursor.line + 1, 0);
}

std::vector<PillText> WrappedPlaces::textsOf(const Lattice& lattice, const Detour& detour) const {
    std::vector<PillText> texts;
    const auto add = [&](const QString& text, bool note, bool bold = false) -> Drawing::Text& {
        const int size = note ? type_.note : type_.detour;
        const LabelCache& labels = type_.typeface.at(size, bold);
        const QString shown = labels.elided(text, width_ / 2);
        return texts.emplace_back(PillText{{{0, 0, labels.width(shown), 0}, shown, size, bold}, note}).text;
    };
    if (!detour.ranks.empty() || detour.mine)
        add(detour.ranks.empty() ? QObject::tr("yours") : QString::number(detour.ranks.front() + 1), true, true);
    const bool cut = !detour.selected && detour.words.size() > kMostDetourWords;
    for (const LatticeWord& word : std::span(detour.words).first(cut ? kMostDetourWords - 1 : detour.words.size())) {
        Drawing::Text& text = add(word.text, false);
        text.firstWord = word.firstSelected;
        text.endWord = word.endSelected;
    }
    if (cut)
        add("…", false);
    if (detour.words.empty())
        add(detour.ending == Detour::Ending::Rejoins ? QObject::tr("skips") : QObject::tr("ends here"), true);
    if (lattice.probabilities)
        add(formatPercent(detour.probability), true);
    if (detour.ending == Detour::Ending::Finished || detour.ending == Detour::Ending::Pruned)
        add(detour.ending == Detour::Ending::Finished ? "■" : "×", true);
    return texts;
}

std::vector<DetourPart> WrappedPlaces::partsOf(const Lattice& lattice, const Detour& detour) const {
    const bool rejoins = detour.ending == Detour::Ending::Rejoins;
    const Stretch from = words[detour.first];
    const Stretch to = rejoins && detour.end > detour.first ? words[detour.end - 1] : Stretch{from.line, 0, from.left};
    std::vector<DetourPart> parts;
    for (int line = from.line; line <= to.line; ++line)
        parts.push_back({{line, line == from.line ? from.left : 0, line == to.line ? to.right : width_}});

    const double padding = 0.55 * type_.detour;
    const double space = 0.3 * type_.detour;
    const std::vector<PillText> texts = textsOf(lattice, detour);
    const double whole = std::accumulate(texts.begin(), texts.end(), 2 * padding - space,
                                         [&](double sum, auto& item) { return sum + item.text.rect.width() + space; });
    // A pill that fits on a line hangs under the middle of its longest stretch. A longer one flows on from its fork.
    std::size_t index = 0;
    double left = from.left + type_.curve;
    if (whole <= width_) {
        index = std::ranges::max_element(parts, {}, [](auto& part) { return part.track.right - part.track.left; }) -
                parts.begin();
        const Stretch track = parts[index].track;
        left = std::clamp(rejoins ? (track.left + track.right - whole) / 2 : left, 0.0, width_ - whole);
    }
    double x = padding;
    for (PillText item : texts) {
        if (left + x + item.text.rect.width() + padding > width_ + 0.5) {
            parts[index].track.right = width_;
            if (++index == parts.size())
                parts.push_back({{parts.back().track.line + 1}});
            left = 0;
            x = padding;
        }
        item.text.rect.moveLeft(x);
        x = item.text.rect.right() + space;
        parts[index].pill = {parts[index].track.line, left, left + x - space + padding};
        parts[index].texts.push_back(std::move(item));
    }
    if (!rejoins)
        parts.back().track.right = std::max(parts.back().track.left + type_.curve, parts.back().pill.left + padding);
    return parts;
}

std::vector<std::vector<DetourPart>> WrappedPlaces::pack(const Lattice& lattice, int spare) {
    // The selection and the user's own are placed first, so that they are always there.
    std::vector<int> order(lattice.detours.size());
    std::iota(order.begin(), order.end(), 0);
    const auto pinned = [&](int index) { return lattice.detours[index].selected || lattice.detours[index].mine; };
    std::stable_partition(order.begin(), order.end(), pinned);

    std::vector<std::vector<DetourPart>> packed(order.size());
    std::vector<const DetourPart*> taken;
    for (const int index : order) {
        const bool pruned = lattice.detours[index].ending == Detour::Ending::Pruned && !pinned(index);
        const double apart = (pruned ? 1.3 : 0.35) * type_.detour; // pruned branches must not crowd the rest
        std::vector<DetourPart> parts = partsOf(lattice, lattice.detours[index]);
        int lacking = 0;
        bool fits = true;
        for (DetourPart& part : parts) {
            while (std::ranges::any_of(taken, [&](const DetourPart* other) { return collide(part, *other, apart); }))
                ++part.lane;
            // Nor may their way down cross anything.
            fits = fits && !(pruned && std::ranges::any_of(taken, [&](const DetourPart* other) {
                                 return crosses(part, *other, type_.curve);
                             }));
            const bool beyond = part.track.line >= lanes.size();
            lacking += std::max(0, part.lane + 1 - (beyond ? 0 : lanes[part.track.line]));
            fits = fits && !beyond && part.lane < (pruned ? 2 : kMostLanes);
        }
        if (!pinned(index) && (!fits || lacking > (pruned ? 0 : std::max(0, spare))))
            continue;
        spare -= lacking;
        lanes.resize(std::max<std::size_t>(lanes.size(), parts.back().track.line + 1));
        packed[index] = std::move(parts);
        for (const DetourPart& part : packed[index]) {
            lanes[part.track.line] = std::max(lanes[part.track.line], part.lane + 1);
            taken.push_back(&part);
        }
    }
    return packed;
}

} // namespace beamscope
