#pragma once

#include <QStringList>

namespace beamscope::test {

struct Ended {
    int status = 0; ///< −1 after a crash
    QByteArray out;
    QByteArray notes; ///< standard error
};

/// Runs the beamscope program to its end.
Ended runProgram(const QStringList& arguments, const QByteArray& input = {});

} // namespace beamscope::test
