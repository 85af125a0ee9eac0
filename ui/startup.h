#pragma once

#include "ui/session.h"

namespace beamscope {

class MainWindow;

/// What the command line asks of the window.
struct StartRequest {
    QString file;
    QString model; ///< empty takes the best for the languages of `modelOptions`, or without those the last one used
    ModelOptions modelOptions;
    Session::Adjust adjust; ///< empty takes the settings last used with that model
    bool clipboard = false; ///< to be translated, in place of a file

    bool hasText() const { return clipboard || !file.isEmpty(); }
};

/// Chooses the first page and begins to open the first model.
void startUp(MainWindow& window, const StartRequest& request = {});

/// Keeps the session's model and settings for the next start.
void rememberModel(const Session& session);

} // namespace beamscope
