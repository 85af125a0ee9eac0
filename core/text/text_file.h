#pragma once

#include "core/common/error.h"

#include <QStringList>

namespace beamscope {

inline constexpr qint64 kMaxTextBytes = qint64{50} << 20;

/// A file's bytes are not text in the encoding that was tried.
class EncodingError : public Error {
public:
    using Error::Error;
};

struct DecodedText {
    QString text; ///< as it is written, without a byte order mark
    QString encoding;
    QByteArray mark;
};

/// The decoding of readText() alone, with the same errors. Those count `linesBefore` lines before the bytes.
DecodedText decodeText(const QByteArray& bytes, const QString& fileName, QString encoding, qsizetype linesBefore = 0);

/// A text file, as cleanText() gives it; "-" is standard input. A byte order mark decides the encoding, then
/// `encoding`, and with neither it is UTF-8. Throws Error, naming the line, for bytes that are not text in that
/// encoding or a file over kMaxTextBytes, and UsageError for an unknown encoding.
QString readText(const QString& path, const QString& encoding = {});

/// The same text as lines, without their ends. Blank lines are kept. A line over `longest` is an Error.
QStringList readLines(const QString& path, const QString& encoding = {}, qsizetype longest = kMaxTextBytes);

/// The same for a clean text that is already read.
QStringList splitLines(const QString& text, const QString& fileName, qsizetype longest, qsizetype linesBefore = 0);

/// The text with its accents composed (NFC).
QString composed(const QString& text);

/// The text with "\n" for every line end and its accents composed (NFC).
QString cleanText(QString text);

} // namespace beamscope
