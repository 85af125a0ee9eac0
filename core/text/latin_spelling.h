#pragma once

#include <QString>

namespace beamscope {

/// A word of any script in the letters a to z, with everything else left out: "Путин" is "putin", and 北京 "beijing".
QByteArray latinSpelling(const QString& word);

} // namespace beamscope
