#pragma once

#include "core/model/model.h"

namespace beamscope {

/// A model that the user may choose: one of the catalogue, one that they added, or one found on the computer.
struct ListedModel {
    enum class State {
        BuiltIn,
        Folder,     ///< the user's own
        Missing,    ///< a folder that is gone
        Downloaded, ///< whole on the computer
        Partial,    ///< some of its files are there
        Available   ///< to download
    };

    QString name;
    QStringList from; ///< empty if not known
    QStringList to;   ///< likewise
    qint64 bytes = 0;
    bool approximate = false; ///< of `bytes`
    QString licence;
    QString note;
    State state = State::Available;
    bool added = false;       ///< by the user
    bool shared = false;      ///< another program has put files of it in the cache
    bool withEnglish = false; ///< it is of use only if one side is English
    bool onRequest = false;   ///< too large, or too narrowly licensed, to be downloaded unless it is named
    bool proven = false;      ///< the project has measured it, so it needs no examination
    bool reader = false;      ///< it checks translations, and makes none

    bool atHand() const { return state == State::BuiltIn || state == State::Folder || state == State::Downloaded; }
    bool cached() const { return state == State::Downloaded || state == State::Partial; }
    /// An empty language stands for any.
    bool translates(const QString& source, const QString& target) const;
};

/// The best first: Mozilla's, the catalogue in its own order, then the others. It reads the disk, never the network.
std::vector<ListedModel> listModels();

/// What the catalogue says of a model, whatever is on the computer.
std::optional<ListedModel> cataloguedModel(const QString& name);

/// A folder is listed by its full path, which no other name looks like.
QString listedName(const QString& name);
qint64 folderBytes(const QString& folder);

/// Lists a hub model or a folder that has been opened, under its languages. Throws Error.
void addModel(const QString& name, const ModelInfo& info);

/// Deletes a download, or takes a folder off the list and leaves its files. Unless `evenIfShared`, it refuses a model
/// of which another program has put files in the cache. Throws Error.
void removeModel(const QString& name, bool evenIfShared);

} // namespace beamscope
