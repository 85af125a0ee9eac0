#pragma once

#include <QString>

#include <stdexcept>

namespace beamscope {

/// A failure whose message, in whole sentences, is fit to show to the user.
class Error : public std::runtime_error {
public:
    explicit Error(const QString& message) : std::runtime_error(message.toStdString()) {}
};

/// The user asked for something that makes no sense. Like any std::invalid_argument, it ends a command with status 2.
class UsageError : public std::invalid_argument {
public:
    explicit UsageError(const QString& message) : std::invalid_argument(message.toStdString()) {}
};

/// Long work throws this when it is asked to stop.
class Cancelled : public std::runtime_error {
public:
    Cancelled() : std::runtime_error("Cancelled.") {}
};

} // namespace beamscope
