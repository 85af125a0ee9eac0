#pragma once

#include "ui/session.h"

#include <QStatusBar>

namespace beamscope {

/// The session's latest status, and the progress of a model that is being opened.
class StatusBar : public QStatusBar {
public:
    explicit StatusBar(Session& session);
};

} // namespace beamscope
