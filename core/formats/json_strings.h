#pragma once

#include <QString>

#include <optional>

namespace beamscope {

/// The text of a string in JSON's double quotes, if it is one.
std::optional<QString> unquoteJson(const QString& quoted);
QString quoteJson(const QString& text);

} // namespace beamscope
