#pragma once

#include "core/text/layout.h"

#include <QStringList>

namespace beamscope {

struct FormatOptions {
    QString format;   ///< a name of formats(); empty goes by the file's suffix
    QString encoding; ///< of a file with no byte order mark; empty is what the file declares, or else UTF-8
    QString from;     ///< language codes; empty if not known
    QString to;
    QStringList columns; ///< of a table, by heading or by number from 1; empty is those that hold prose
    LineBreaks breaks = LineBreaks::Auto; ///< of plain text
    bool operator==(const FormatOptions&) const = default;
};

struct SourceFile {
    QString name; ///< its path, for messages and for the suffix
    QByteArray bytes;
    FormatOptions options;
    bool operator==(const SourceFile&) const = default;
};

/// A source with the translation that a bilingual file holds for it.
struct TranslatedPair {
    QString source;
    QString target;
    int line = 0;             ///< in the file
    bool needsReview = false; ///< it is marked as fuzzy, or the like
    bool operator==(const TranslatedPair&) const = default;
};

/// What there is to translate in a file. Markup within a sentence is an inline code: <1> and </1> around words, and
/// <2/> or <2 what it says/> alone. The text does not depend on the languages.
struct FileProse {
    QString text;
    Layout layout;
    QString from; ///< the languages that a bilingual file names
    QString to;
    std::vector<TranslatedPair> translated; ///< what a bilingual file has already, without markup
};

class Pass;

/// Offers each paragraph of a file to the pass, and returns the file with its answers spliced in.
using Filter = QByteArray(const SourceFile& file, Pass& pass);
using TextOf = QString(const SourceFile& file);

struct Format {
    enum Kind {
        Text,
        Bilingual,
        Packed, ///< it may be larger than a text, since its pictures are never unpacked
    };

    QString name;
    QString title;
    QStringList suffixes;
    Filter* filter = nullptr; ///< for a file with markup
    Kind kind = Text;
    TextOf* text = nullptr; ///< for a file of which only the text is read. Its translation is plain text.

    bool hasMarkup() const { return filter != nullptr; }
};

/// Plain text comes first.
const std::vector<Format>& formats();

/// The format that the options name, else that of the suffix, else plain text. Throws UsageError for an unknown name,
/// and Error for a known kind of file that Beamscope cannot translate.
const Format& formatOf(const SourceFile& file);

/// Reads a file, "-" for standard input, and names its format in the options. Throws as formatOf() and readFile() do.
SourceFile openSourceFile(const QString& path, FormatOptions options = {});

/// Throws Error, naming the file and the cause, if it is malformed or past a limit.
FileProse readProse(const SourceFile& file);

/// The file with one translation in place of each segment, in the language `file.options.to`. The segments need not be
/// those that readProse() would give today, only stretches of the same text. Markup stays well formed whatever became
/// of the codes. Throws Error.
QByteArray writeTranslation(const SourceFile& file, const std::vector<Segment>& segments,
                            const QStringList& translations);

/// The file's own, but "txt" for a PDF and "po" for a template.
QString translatedSuffix(const SourceFile& file);

/// "letter.docx" becomes "letter.de.docx", and "paper.pdf" "paper.de.txt".
QString translatedName(const SourceFile& file);

/// "*.txt", "*.md" and so on.
QStringList formatPatterns();

} // namespace beamscope
