#pragma once

#include "core/translation/engine.h"

namespace beamscope {

/// What translations were made with.
struct Provenance {
    QString model; ///< empty if there has been none
    QString revision;
    QString from;
    QString to;
    SearchOptions options;
    AttentionChoice attention;

    static Provenance of(const Engine& engine, const SearchOptions& options, const AttentionChoice& attention) {
        const QString revision = engine.onward ? engine.revision + " + " + engine.onward->revision : engine.revision;
        return {engine.route(), revision, engine.from(), engine.to(), options, attention};
    }
    bool sameModel(const Provenance& other) const { return revision == other.revision && to == other.to; }
    /// The name does not count: one model may be opened from the hub or from a folder.
    bool sameResults(const Provenance& other) const {
        return sameModel(other) && from == other.from && options == other.options && attention == other.attention;
    }
    bool operator==(const Provenance&) const = default;
};

} // namespace beamscope
