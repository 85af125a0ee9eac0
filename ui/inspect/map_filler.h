#pragma once

#include "ui/inspect/inspector.h"
#include "ui/inspect/map_view.h"

#include <QDeadlineTimer>

namespace beamscope {

/// Fills a map view in the worker's spare time. The searches nearest to the present setting come first, and leave the
/// tree ready for the next move of a slider.
class MapFiller : public QObject {
public:
    MapFiller(Inspector& inspector, MapView& view);

    /// Whether the cells around the present setting have been searched.
    bool nearbyDone() const;

private:
    struct Work;

    void drop();
    void resume();
    void runSlice(bool moved);

    Inspector& inspector_;
    MapView& view_;
    Channel near_;
    Channel far_;
    QDeadlineTimer patience_;
    bool wanted_ = false; ///< with a slow model, nothing is searched until the user asks
    std::shared_ptr<Work> work_;
};

} // namespace beamscope
