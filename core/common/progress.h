#pragma once

#include "core/common/error.h"

#include <functional>
#include <stop_token>

namespace beamscope {

/// How long work says where it is, and learns that it should stop.
struct Progress {
    /// `total` is 0 when it is not known.
    std::function<void(const QString& what, qint64 done, qint64 total)> listener;
    std::stop_token stop;

    /// Throws Cancelled if a stop was requested.
    void check() const {
        if (stop.stop_requested())
            throw Cancelled();
    }

    /// Tells the listener, and throws Cancelled if a stop was requested.
    void report(const QString& what, qint64 done, qint64 total) const {
        if (listener)
            listener(what, done, total);
        check();
    }
};

} // namespace beamscope
