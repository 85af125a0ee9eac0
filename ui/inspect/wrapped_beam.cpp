#include "ui/inspect/wrapped_beam.h"

#include "ui/common/text.h"
#include "ui/inspect/wrapped_places.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace beamscope {
namespace {

constexpr std::array kWrappedScales{1.54, 1.38, 1.23, 1.15, 1.08, 1.0, 0.92};
constexpr int kRoomyLanes = 3; ///< no line gets more unless its detours need them

using PackedDetours = std::vector<std::vector<DetourPart>>;

int foldedIn(const Lattice& lattice, const PackedDetours& packed) {
    int count = 0;
    for (int index = 0; index < packed.size(); ++index)
        count += packed[index].empty() && !lattice.detours[index].ranks.empty() &&
                         lattice.detours[index].ranks.front() < WrappedBeam::kMainLeaders
                     ? 1
                     : 0;
    return count;
}

/// Shares out the height as lanes for the ended search. Returns whether every line has a lane, and every main
/// leader its detours.
bool planLanes(WrappedPlaces& places, const Lattice& ended, const WrappedType& type, double height) {
    const auto spare = [&] {
        const int used = std::accumulate(places.lanes.begin(), places.lanes.end(), 0);
        return static_cast<int>(std::floor((height - std::ssize(places.lanes) * type.header) / type.lane)) - used;
    };
    const int folded = foldedIn(ended, places.pack(ended, spare()));
    for (int least = 1; least <= kRoomyLanes; ++least)
        for (int& lanes : places.lanes)
            lanes += lanes < least && spare() > 0 ? 1 : 0;
    return folded == 0 && spare() >= 0 && std::ranges::min(places.lanes) > 0;
}

class WrappedPainter {
public:
    WrappedPainter(WrappedBeam& beam, const WrappedPlaces& places, const WrappedType& type, QSizeF room, Ink selection)
        : beam_(beam), lattice_(beam.lattice), drawing_(beam.drawing), places_(places), type_(type),
          selection_(selection) {
        double height = 0;
        for (const int lanes : places.lanes)
            height += type.header + lanes * type.lane;
        const double air = std::floor(std::clamp((room.height() - height) / places.lanes.size(), 0.0, 1.5 * type.lane));
        drop_ = std::floor(std::min(air / 2, 0.35 * type.lane));
        tops_ = {std::floor(air / 4)};
        for (const int lanes : places.lanes)
            tops_.push_back(tops_.back() + type.header + lanes * type.lane + air);
        drawing_.size = {room.width(), tops_.back() - air + drop_};
    }

    void addDetour(int index, const std::vector<DetourPart>& parts) {
        const Detour& detour = lattice_.detours[index];
        const bool pruned = detour.ending == Detour::Ending::Pruned && !detour.selected;
        const Ink ink = detour.selected ? selection_ : detour.mine ? Ink::Warning : pruned ? Ink::Control : Ink::Faint;
        const double width = detour.selected ? 2.2 : 1.3;
        const int lastLine = places_.words[std::max(detour.first, detour.end - 1)].line;
        for (const DetourPart& part : parts) {
            const double rail = railOf(part.track.line);
            const double y = tops_[part.track.line] + type_.header + drop_ + part.lane * type_.lane + type_.pill / 2;
            const bool leaves = &part == &parts.front();
            const bool rejoins = detour.ending == Detour::Ending::Rejoins && part.track.line == lastLine;
            const double curve = std::min(type_.curve, (part.track.right - part.track.left) / (rejoins ? 2 : 1));
            const QPointF start(part.track.left + (leaves ? curve : 0), y);
            const QPointF end(part.track.right - (rejoins ? curve : 0), y);
            if (leaves)
                drawing_.strokes.push_back({{part.track.left, rail}, start, ink, width});
            drawing_.strokes.push_back({start, end, ink, width});
            if (rejoins)
                drawing_.strokes.push_back({end, {part.track.right, rail}, ink, width});
            if (!part.texts.empty())
                addPill(index, part, y, ink, pruned);
        }
        forks_.push_back(detour.first);
    }

    void addWinner() {
        double noteRight = 0; // of the last probability on this line
        for (int index = 0; index < lattice_.written.size(); ++index) {
            const LatticeWord& word = lattice_.winner[index];
            const Stretch place = places_.words[index];
            const QPointF dot(std::round((place.left + place.right) / 2), railOf(place.line));
            const Ink ink = word.selected() ? selection_ : Ink::Faint;
            const bool wraps = index + 1 < lattice_.written.size() && places_.words[index + 1].line > place.line;
            const bool last = index + 1 == lattice_.written.size();
            const double width = word.selected() ? 1.5 + 1.9 * (lattice_.probabilities ? word.probability : 0.5) : 1.3;
            drawing_.strokes.push_back({{std::round(place.left), dot.y()},
                                        {last    ? dot.x()
                                         : wraps ? drawing_.size.width()
                                                 : std::round(place.right),
                                         dot.y()},
                                        ink,
                                        width});
            beam_.spots.push_back({{place.left, tops_[place.line], place.right - place.left, type_.header}, index});
            const LabelCache& labels = type_.typeface.at(type_.word, true);
            if (const QString text = labels.elided(lattice_.written[index], place.right - place.left);
                !text.isEmpty()) {
                const double left = dot.x() - std::min(labels.width(word.text), place.right - place.left) / 2;
                drawing_.texts.push_back(
                    {{left, tops_[place.line] + type_.margin, labels.width(text), 1.25 * type_.word},
                     text,
                     type_.word,
                     true,
                     word.selected() ? selection_ : Ink::Muted,
                     word.firstSelected,
                     word.endSelected});
            }
            noteRight = place.left == 0 ? -1 : noteRight;
            if (!addProbability(index, dot, ink, noteRight)) {
                const double radius = (word.text.isEmpty() ? 0.34 : 0.2) * type_.word;
                drawing_.boxes.push_back({{dot - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)},
                                          word.text.isEmpty() ? 2 : radius,
                                          ink});
            }
        }
    }

private:
    double railOf(int line) const { return tops_[line] + type_.rail; }

    void addPill(int index, const DetourPart& part, double y, Ink ink, bool pruned) {
        const QRectF pill(std::floor(part.pill.left) + 0.5, std::floor(y - type_.pill / 2) + 0.5,
                          std::ceil(part.pill.right - part.pill.left) - 1, type_.pill);
        const Ink fill = ink == Ink::Accent ? Ink::AccentSoft : ink == Ink::Warning ? Ink::WarningSoft : Ink::Card;
        drawing_.boxes.push_back({pill, type_.pill / 2, fill, pruned ? Ink::None : ink});
        beam_.spots.push_back({pill, -1, index});
        for (auto [text, note] : part.texts) {
            text.rect = {pill.left() + text.rect.left(), pill.center().y() - 0.6 * text.size, text.rect.width(),
                         1.2 * text.size};
            text.ink = pruned ? Ink::Faint : fill != Ink::Card ? ink : note ? Ink::Muted : Ink::Text;
            drawing_.texts.push_back(text);
        }
    }

    /// Where a detour leaves, the winner's word has its probability on the rail, to compare with. One
    /// that the glossary put there says so instead.
    bool addProbability(int index, QPointF dot, Ink ink, double& noteRight) {
        if (!lattice_.probabilities || lattice_.written[index] != lattice_.winner[index].text ||
            lattice_.written[index].isEmpty() ||
            (std::ranges::count(forks_, index) == 0 && !lattice_.winner[index].guided))
            return false;
        const QString text =
            lattice_.winner[index].guided ? QObject::tr("term") : formatPercent(lattice_.winner[index].probability);
        const double width = type_.typeface.at(type_.note).width(text);
        const QRectF rect(std::clamp(dot.x() - width / 2, 0.0, std::max(0.0, drawing_.size.width() - width)),
                          dot.y() - 0.55 * type_.note, width, 1.1 * type_.note);
        if (rect.left() < noteRight)
            return false;
        noteRight = rect.right() + 4;
        drawing_.boxes.push_back({rect.adjusted(-2, 0, 2, 0), 4, Ink::Card});
        drawing_.texts.push_back({rect, text, type_.note, false, ink});
        return true;
    }

    WrappedBeam& beam_;
    const Lattice& lattice_;
    Drawing& drawing_;
    const WrappedPlaces& places_;
    const WrappedType& type_;
    Ink selection_;
    double drop_ = 0;          ///< what spare height adds between a rail and its lanes
    std::vector<double> tops_; ///< [lines + 1]
    std::vector<int> forks_;
};

} // namespace

WrappedBeam WrappedBeam::of(const InspectState& state, const Typeface& typeface, QSizeF room, int leaders) {
    if (!state.inspection())
        return {};
    room = room.expandedTo({12.0 * typeface.em(), 0});
    // Type and lanes are chosen for the last step, so that they stay as they are while the user steps.
    const Lattice ended = Lattice::of(state, state.trace().lastStep(), leaders);
    WrappedBeam beam{state.step() == state.trace().lastStep() ? ended : Lattice::of(state, state.step(), leaders)};
    for (const double scale : kWrappedScales) {
        if (!state.trace().done && scale > 1.1) // a growing search would shrink its type line by line
            continue;
        const WrappedType type(typeface, scale);
        WrappedPlaces places(ended, type, room.width());
        const bool roomy = planLanes(places, ended, type, room.height());
        if (scale != kWrappedScales.back() && !(roomy && (scale < 1.2 || std::ranges::min(places.lanes) > 1)))
            continue;
        const PackedDetours packed = places.pack(beam.lattice, 0);
        beam.folded = foldedIn(beam.lattice, packed);
        WrappedPainter painter(beam, places, type, room, state.mineSelected() ? Ink::Warning : Ink::Accent);
        for (int index = std::ssize(packed) - 1; index >= 0; --index) // the most telling lie on top
            if (!packed[index].empty())
                painter.addDetour(index, packed[index]);
        painter.addWinner();
        break;
    }
    if (beam.lattice.rightToLeft) {
        beam.drawing.mirror();
        for (Spot& spot : beam.spots)
            spot.rect.moveLeft(room.width() - spot.rect.right());
    }
    return beam;
}

const WrappedBeam::Spot* WrappedBeam::spotAt(QPointF point) const {
    const auto found = std::ranges::find_if(spots, [point](const Spot& spot) { return spot.rect.contains(point); });
    return found == spots.end() ? nullptr : &*found;
}

} // namespace beamscope
