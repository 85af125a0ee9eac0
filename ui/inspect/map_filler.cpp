#include "ui/inspect/map_filler.h"

#include <QDeadlineTimer>

namespace beamscope {
namespace {

/// After a slice, the view is brought up to date and other jobs of the same priority get their turn.
constexpr int kMapSliceMs = 60;
/// At a wide beam the whole map takes minutes, so it rests after this long, until the setting moves.
constexpr int kMapPatienceMs = 20'000;

/// Whether a map is of these settings, whatever their α and β.
bool mapIsOf(const WinnerMap& map, const SearchOptions& options) {
    SearchOptions moved = withCoverageScore(options);
    moved.alpha = map.options.alpha;
    moved.beta = map.options.beta;
    return moved == map.options;
}

} // namespace

/// For the worker only.
struct MapFiller::Work {
    std::shared_ptr<Workbench> bench;
    Steering steering;
    std::optional<WinnerMapper> mapper;
};

MapFiller::MapFiller(Inspector& inspector, MapView& view)
    : inspector_(inspector), view_(view), near_(inspector.session().worker(), Priority::Soon),
      far_(inspector.session().worker(), Priority::Background) {
    connect(&inspector, &Inspector::benchChanged, this, &MapFiller::drop);
    connect(&inspector, &Inspector::steeringChanged, this, &MapFiller::drop);
    connect(&inspector, &Inspector::unsettled, this, [this] {
        near_.cancel();
        far_.cancel();
        const SearchOptions options = inspector_.options();
        view_.setCurrent(options);
        if (!mapIsOf(view_.map(), options))
            drop();
    });
    connect(&inspector, &Inspector::rested, this, &MapFiller::resume);
    connect(&view, &MapView::wanted, this, [this] {
        if (inspector_.resting() && inspector_.bench() && !work_ && !std::exchange(wanted_, true))
            resume();
    });
    connect(&view, &MapView::chosen, &inspector, &Inspector::setOptions);
    for (Channel* channel : {&near_, &far_})
        connect(channel, &Channel::failed, this, [this](const QString& message) { view_.setMap({}, message); });
}

void MapFiller::drop() {
    near_.cancel();
    far_.cancel();
    inspector_.discard(std::exchange(work_, nullptr));
    wanted_ = false;
    view_.setMap({}, inspector_.replaying() && !inspector_.imported() ? MapView::tr("The map needs the model.")
                                                                      : QString());
}

bool MapFiller::nearbyDone() const {
    const WinnerMap& map = view_.map();
    if (map.cells.empty())
        return false;
    const SearchOptions& options = inspector_.options();
    const int columns = map.alphas.size();
    const int column = qRound(map.columnOf(options.scoring.final.cs ? options.alpha : 0));
    const int row = qRound(map.rowOf(options.beta));
    for (int cell = 0; cell < map.cells.size(); ++cell)
        if (map.cells[cell] == WinnerMap::kPending && std::abs(cell % columns - column) <= 1 &&
            std::abs(cell / columns - row) <= 1)
            return false;
    return true;
}

void MapFiller::resume() {
    if (const auto& list = inspector_.state().inspection(); inspector_.imported()) {
        near_.run([list](const Job&) { return rerankedMap(*list); },
                  [this](WordedMap map) { view_.setMap(std::move(map)); });
        return;
    }
    if (inspector_.bench()->model().info().slow && !wanted_) {
        view_.setMap(
            {}, MapView::tr(
                    "Each cell is a search of its own, which takes this model seconds. Click here to fill the map."));
        return;
    }
    if (!work_)
        work_ = std::make_shared<Work>(Work{inspector_.bench(), inspector_.steering()});
    patience_.setRemainingTime(kMapPatienceMs);
    runSlice(true);
}

void MapFiller::runSlice(bool moved) {
    (nearbyDone() ? far_ : near_)
        .run(
            [work = work_, moved, options = inspector_.options()](const Job& job) {
                if (!work->mapper || (moved && !work->mapper->moveTo(options)))
                    work->mapper.emplace(work->bench->sentence().tree, options,
                                         constraintsFor(work->bench->model(), work->bench->sentence(), work->steering));
                bool more = true;
                for (const QDeadlineTimer slice(kMapSliceMs); more && !slice.hasExpired(); job.yield())
                    more = work->mapper->work(std::chrono::milliseconds(0));
                return std::pair(searchedMap(work->mapper->map(), *work->bench), more);
            },
            [this](std::pair<WordedMap, bool> slice) {
                view_.setMap(std::move(slice.first));
                if (slice.second && (wanted_ || !patience_.hasExpired()))
                    runSlice(false);
            });
}

} // namespace beamscope
