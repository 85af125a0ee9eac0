#include "terminal.h"
#include "translation_run.h"

#include "core/formats/outputs.h"
#include "core/formats/pass.h"
#include "core/text/language_code.h"
#include "core/translation/text_translation.h"

#include <unistd.h>

namespace beamscope {
namespace {

constexpr int kLanguageSample = 4000; // characters

std::vector<SourceFile> openFiles(const CommandLine& line) {
    FormatOptions options{.format = line.value("format"),
                          .encoding = line.has("encoding") ? line.value("encoding") : QString(),
                          .to = line.has("to") ? line.modelOptions().to : QString(),
                          .columns = line.values("columns").join(',').split(',', Qt::SkipEmptyParts),
                          .breaks = line.has("keep-lines") ? LineBreaks::Keep : LineBreaks::Auto};
    std::vector<SourceFile> files;
    for (const QString& path : line.positionals().isEmpty() ? QStringList("-") : line.positionals())
        files.push_back(openSourceFile(path, options));
    if (line.has("columns") &&
        std::ranges::none_of(files, [](const SourceFile& file) { return file.options.format.endsWith("sv"); }))
        throw UsageError("--columns is for CSV and TSV.");
    return files;
}

/// The flags for the languages that a bilingual file names and the user did not.
QStringList languageFlags(const CommandLine& line, const FileProse& prose) {
    QStringList flags;
    for (const auto& [flag, language] : {std::pair("from", prose.from), std::pair("to", prose.to)})
        if (!line.has(flag) && !language.isEmpty())
            flags << QString("--") + flag << normalLanguageCode(language);
    return flags;
}

QByteArray translateFile(SourceFile file, const Translator& translator, Summary& summary, bool named) {
    file.options.from = translator.engine.from();
    file.options.to = translator.engine.to();
    const FileProse prose = readProse(file);
    const bool plain = formatOf(file).name == "text";
    if (prose.layout.segments.empty())
        printNote(QString("%1 has nothing to translate.").arg(file.name));
    QStringList translations;
    qsizetype line = 1;
    int counted = 0;
    const auto deliver = [&](int index, const Translation& translation) {
        const Segment& segment = prose.layout.segments[index];
        translations << translation.text();
        line += lineEndsIn(Span{std::exchange(counted, segment.span.start), segment.span.start}.of(prose.text));
        const QString place = plain ? QString("Line %1").arg(line) : QString("Segment %1").arg(index + 1);
        if (translator.detailed)
            printSegment(translation, line, segment.gap, named ? file.name : QString());
        else
            summary.add(translation, named ? place + " of " + file.name : place);
    };
    translateLayout(translator, prose.layout, deliver, terminalProgress());
    summary.printFindings();
    return writeTranslation(file, prose.layout.segments, translations);
}

} // namespace

void translateFiles(const CommandLine& line, const CommandLineMaker& withFlags) {
    const std::vector<SourceFile> files = openFiles(line);
    const bool toFiles = line.has("output") && line.value("output") != "-";
    const bool printed = !toFiles && !line.has("json");
    if (printed && files.size() > 1)
        throw UsageError("Several files need a folder to go into: give --output FOLDER.");
    if (printed && files.front().bytes.startsWith("PK\3\4") && isatty(STDOUT_FILENO) != 0)
        throw UsageError(QString("The translation of %1 is not text: give --output FILE.").arg(files.front().name));
    const QStringList paths =
        toFiles ? outputPaths(files, line.required("output"), line.values("glossary") + line.values("memory"))
                : QStringList();

    // A fault in the last file shows before the first is translated.
    std::vector<QStringList> flags;
    QString sample;
    for (const SourceFile& file : files) {
        const FileProse prose = readProse(file);
        flags.push_back(languageFlags(line, prose));
        sample += prose.text.left(kLanguageSample - sample.size()).remove(literalPattern());
    }
    std::optional<Translator> translator;
    Summary summary;
    QByteArrayList contents;
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (i == 0 || flags[i] != flags[i - 1])
            translator = openTranslator(*withFlags(flags[i]), sample);
        contents << translateFile(files[i], *translator, summary, files.size() > 1);
    }
    if (toFiles)
        writeAll(paths, contents);
    else if (printed)
        printBytes(contents.front());
    summary.printCounts();
}

} // namespace beamscope
