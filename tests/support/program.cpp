#include "tests/support/program.h"

#include "tests/support/test.h"

#include <QProcess>

namespace beamscope::test {

Ended runProgram(const QStringList& arguments, const QByteArray& input) {
    QProcess process;
    process.start(program(), arguments);
    process.write(input);
    process.closeWriteChannel();
    const bool exited = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

} // namespace beamscope::test
