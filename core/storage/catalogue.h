#pragma once

#include "core/model/model.h"

namespace beamscope {

/// A model that the user may choose: one of the catalogue, one that they added, or one found in the hub cache.
struct ListedModel {
    enum class State {
        BuiltIn,
        Folder,     ///< the user's own
        Missing,    ///< a folder that is gone
        Downloaded, ///< whole in the hub cache
        Partial,    ///< some of its files are there
        Available   ///< on the hub
    };

    QString name;
    QString from;   ///< empty if not known
    QStringList to; ///< likewise
    qint64 bytes = 0;
    bool approximate = false; ///< of `bytes`
    QString licence;
    QString note;
    State state = State::Available;
    bool added = false;  ///< by the user
    bool shared = false; ///< another program has put files of it in the cache

    bool atHand() const { return state == State::BuiltIn || state == State::Folder || state == State::Downloaded; }
    bool cached() const { return state == State::Downloaded || state == State::Partial; }
    /// "243 MB" or "about 300 MB"; empty if not known.
    QString sizeText() const;
    /// "downloaded"
    QString stateText() const;
};

/// The catalogue in its own order, then the others. It reads the disk, never the network.
std::vector<ListedModel> listModels();

/// The first listed model for a language pair that is at hand, else the first that can be downloaded, and never the
/// teaching model. An empty `from` is English, an empty `to` any language.
std::optional<QString> modelFor(const QString& from, const QString& to);

/// Lists a hub model or a folder that has been opened, under its languages. Throws Error.
void addModel(const QString& name, const ModelInfo& info);

/// Deletes a hub model from the cache, or takes a folder off the list and leaves its files. Unless `evenIfShared`,
/// it refuses a model of which another program has put files in the cache. Throws Error.
void removeModel(const QString& name, bool evenIfShared);

} // namespace beamscope
