#pragma once

#include "ui/inspect/drawing.h"
#include "ui/inspect/inspect_state.h"

#include <QJsonArray>
#include <QJsonObject>

namespace beamscope {

/// Everything that an exported page shows, worked out beforehand: its script only looks things up. Steps and searches
/// have most of it in common, so each value is kept once, in a pool, and named by its place there.
class PageData {
public:
    /// The longest source of a page, in pieces. Its size grows with the square of that.
    static constexpr int kMostPieces = 200;

    PageData();

    /// Every step of an ended search for its leader, and the last step and `also` for the best few too. Throws Error.
    QJsonObject addSearch(const std::shared_ptr<const Inspection>& inspection, int also = -1,
                          std::shared_ptr<const Mine> mine = {});

    /// The whole file. The sections are as resources/page/page.js describes them.
    QByteArray html(const QString& title, const QJsonArray& sections) const;

private:
    int pooled(const QJsonValue& value);
    int frameOf(const InspectState& state, int rows);
    QJsonArray marksOf(const Drawing& drawing);
    QJsonArray rowsOf(const InspectState& state);

    Typeface typeface_;
    QJsonArray pool_;
    QHash<QJsonValue, int> places_;
};

} // namespace beamscope
