#pragma once

#include "core/formats/format.h"
#include "core/translation/document.h"

namespace beamscope {

/// The largest file with markup that a case holds, pictures included.
inline constexpr qint64 kMaxCaseOriginal = qint64{64} << 20;
/// The longest text, in UTF-16 units, that a case holds and the window edits.
inline constexpr int kMaxCaseText = 2'000'000;

struct ImportedFile {
    Document document;
    QString from; ///< the languages that a bilingual file names
    QString to;
};

/// Reads a file of any format into an empty document, whose settings it keeps. Throws EncodingError or Error.
ImportedFile importFile(const SourceFile& opened, const Document& blank);

/// The translation laid out as the source was: wrapped paragraphs are wrapped again, and lines end as the file's did.
/// Segments without a translation are as in the source.
QString translatedText(const Document& document);

/// Throws Error while segments wait for a translation, since a file without them would pass for a whole one.
void requireTranslated(const Document& document);

/// The translated document as a file: in its original's format if it has one, else as text in UTF-8. It needs no
/// model. Throws Error, also as requireTranslated() does.
QByteArray translatedFile(const Document& document);

/// A name for that file. `textName` is that of a plain text's own file, if it had one.
QString translatedFileName(const Document& document, const QString& textName = {});

} // namespace beamscope
