#include "core/formats/format.h"

#include "core/common/files.h"
#include "core/common/registry.h"
#include "core/formats/archive.h"
#include "core/formats/pass.h"
#include "core/text/language.h"
#include "core/text/layout_writer.h"

#include <QFileInfo>
#include <QMimeDatabase>

namespace beamscope {
namespace {

QString plainText(const SourceFile& file) {
    return decodeText(file.bytes, file.name, file.options.encoding).text;
}

QString formatNames() {
    QStringList names;
    for (const Format& format : formats())
        names << format.name;
    return names.join(", ");
}

/// As plain text, such a file would be refused for its encoding, or come out ruined.
void refuseOtherKinds(const SourceFile& file) {
    static const QStringList structured{
        "application/rtf",        "application/xml", "application/x-yaml", "application/toml",
        "application/postscript", "text/css",        "text/x-ssa",         "text/x-tex"};
    static const QStringList structuredSuffixes{"tmx", "tbx", "toml", "resx", "ini", "properties", "strings", "jsonl"};
    const QMimeDatabase kinds;
    const QMimeType named = kinds.mimeTypeForFile(file.name, QMimeDatabase::MatchExtension);
    const QMimeType found = kinds.mimeTypeForData(file.bytes);
    const auto isBinary = [](const QMimeType& kind) { return !kind.isDefault() && !kind.inherits("text/plain"); };
    // Suffixes are ambiguous and so are first bytes, but text has neither zero bytes nor control codes.
    const bool notText =
        std::ranges::any_of(file.bytes.left(4096), [](char byte) { return byte >= 0 && byte < '\t'; }) &&
        !found.inherits("text/plain");
    const QString suffix = QFileInfo(file.name).suffix().toLower();
    if (notText && (isBinary(named) || isBinary(found)))
        throw Error(QString("%1 is a file of the kind “%2”, which Beamscope cannot translate. It reads: %3.")
                        .arg(file.name, (isBinary(named) ? named : found).comment(), formatNames()));
    if (structuredSuffixes.contains(suffix) ||
        std::ranges::any_of(structured, [&named](const QString& kind) { return named.inherits(kind); }))
        throw Error(QString("%1 is a .%2 file, whose structure Beamscope does not know. It reads: %3. To translate "
                            "all of it as prose, name the format \"text\".")
                        .arg(file.name, suffix, formatNames()));
}

QString joinTranslations(const QString& text, const std::vector<Segment>& segments, const QStringList& translations,
                         const QString& language) {
    const bool spaced = writesSpaces(language);
    LayoutWriter writer;
    QString joined;
    const Segment* previous = nullptr;
    for (auto translation = translations.begin(); const Segment& segment : segments) {
        // What is unchanged keeps its own line breaks.
        if (*translation == segment.source)
            joined += writer.add({}, Span{previous != nullptr ? previous->span.end : 0, segment.span.end}.of(text), {});
        else
            joined += writer.add(gapBefore(segment, previous, spaced), *translation, segment.wrap);
        previous = &segment;
        ++translation;
    }
    return joined + text.mid(previous != nullptr ? previous->span.end : 0);
}

} // namespace

const std::vector<Format>& formats() {
    static const std::vector<Format> all{
        {"text", "Plain text", {"txt", "text"}, nullptr, Format::Text, plainText},
        {"markdown", "Markdown", {"md", "markdown", "mdown", "mkd"}, BEAMSCOPE_EXTERN(Filter, filterMarkdown)},
        {"html", "HTML", {"html", "htm", "xhtml"}, BEAMSCOPE_EXTERN(Filter, filterHtml)},
        {"docx", "Word document", {"docx", "dotx", "docm"}, BEAMSCOPE_EXTERN(Filter, filterDocx), Format::Packed},
        {"odt", "OpenDocument text", {"odt", "ott"}, BEAMSCOPE_EXTERN(Filter, filterOdt), Format::Packed},
        {"srt", "SubRip subtitles", {"srt"}, BEAMSCOPE_EXTERN(Filter, filterSubtitles)},
        {"vtt", "WebVTT subtitles", {"vtt"}, BEAMSCOPE_EXTERN(Filter, filterSubtitles)},
        {"po", "Gettext catalogue", {"po", "pot"}, BEAMSCOPE_EXTERN(Filter, filterPo), Format::Bilingual},
        {"xliff", "XLIFF", {"xlf", "xliff"}, BEAMSCOPE_EXTERN(Filter, filterXliff), Format::Bilingual},
        {"json", "JSON strings", {"json", "arb"}, BEAMSCOPE_EXTERN(Filter, filterJson)},
        {"csv", "CSV table", {"csv"}, BEAMSCOPE_EXTERN(Filter, filterCsv)},
        {"tsv", "TSV table", {"tsv", "tab"}, BEAMSCOPE_EXTERN(Filter, filterTsv)},
        {"pdf", "PDF", {"pdf"}, nullptr, Format::Packed, BEAMSCOPE_EXTERN(TextOf, pdfText)},
    };
    return all;
}

const Format& formatOf(const SourceFile& file) {
    const QString named = file.options.format.toLower();
    const QString suffix = named.isEmpty() ? QFileInfo(file.name).suffix().toLower() : named;
    for (const Format& format : formats())
        if (format.name == named || format.suffixes.contains(suffix))
            return format;
    if (!named.isEmpty())
        throw UsageError(QString("There is no format named \"%1\". The formats are: %2.").arg(named, formatNames()));
    refuseOtherKinds(file);
    return formats().front();
}

SourceFile openSourceFile(const QString& path, FormatOptions options) {
    SourceFile file{nameOfFile(path), {}, std::move(options)};
    file.bytes = readFile(path, formatOf(file).kind == Format::Packed ? kMaxArchiveBytes : kMaxTextBytes);
    file.options.format = formatOf(file).name;
    return file;
}

FileProse readProse(const SourceFile& file) {
    const Format& format = formatOf(file);
    if (format.hasMarkup())
        return readWithFilter(file);
    FileProse prose{format.text(file)};
    prose.layout = findLayout(prose.text, {file.options.from, file.options.breaks});
    return prose;
}

QByteArray writeTranslation(const SourceFile& file, const std::vector<Segment>& segments,
                            const QStringList& translations) {
    if (segments.size() != translations.size())
        throw std::logic_error("Each segment needs one translation.");
    const Format& format = formatOf(file);
    if (format.hasMarkup())
        return writeWithFilter(file, segments, translations);
    const QString text = joinTranslations(format.text(file), segments, translations, file.options.to);
    if (format.text != plainText)
        return text.toUtf8();
    Splice plain(file);
    plain.replace({0, static_cast<int>(plain.source().size())}, text);
    return plain.bytes();
}

QString translatedSuffix(const SourceFile& file) {
    const QString suffix = QFileInfo(file.name).suffix();
    return formatOf(file).name == "pdf" ? "txt" : suffix == "pot" ? "po" : suffix;
}

QString translatedName(const SourceFile& file) {
    QString base = QFileInfo(file.name).completeBaseName();
    const QString suffix = translatedSuffix(file);
    // "en.json" and "notes.en.md" name their language already.
    if (base.section('.', -1) == file.options.from)
        base.chop(file.options.from.size());
    else
        base += '.';
    return base + file.options.to + (suffix.isEmpty() ? "" : '.' + suffix);
}

QStringList formatPatterns() {
    QStringList patterns;
    for (const Format& format : formats())
        for (const QString& suffix : format.suffixes)
            patterns << "*." + suffix;
    return patterns;
}

} // namespace beamscope
