#pragma once

#include <QByteArrayList>
#include <QString>

#include <map>

namespace beamscope::fuzz {

/// One of our readers of untrusted input, with some use of what it has read.
struct Reader {
    QByteArrayList (*seeds)(); ///< sound inputs to start from
    void (*read)(const QByteArray& input);

    /// False if the input is refused with a message for the user. Any other exception is a fault, and escapes.
    bool accepts(const QByteArray& input) const;
};

Reader weightsReader();
Reader configReader();
Reader caseReader();
Reader lessonReader();
Reader textReader();
Reader formatReader();
Reader termsReader();
/// By name.
std::map<QString, Reader> readers();

/// Throws std::logic_error unless a reader has kept its promise.
void require(bool kept, const char* promise);

/// The path of a file that holds these bytes until the next call.
QString fileHolding(const QByteArray& bytes);

} // namespace beamscope::fuzz
