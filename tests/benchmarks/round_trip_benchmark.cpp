// Writes files back with a translator that changes nothing, and with one that changes every sentence.
//
//   round_trip_benchmark FOLDER [OUTPUT_FOLDER]
//
// The first must give the same bytes. After the second, the file must read as the same prose and codes, and Markdown
// must render as the same HTML. A commonmark-spec.txt in the folder counts as its examples.

#include "core/common/error.h"
#include "core/common/files.h"
#include "core/formats/format.h"
#include "core/text/text_file.h"

#include "../support/pseudo_translation.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <QTextStream>

#include <md4c-html.h>

namespace {

using namespace beamscope;

std::vector<SourceFile> filesIn(const QString& folder) {
    static const QRegularExpression example(R"((?ms)^`{32} example\n(.*?)^\.\n)");
    std::vector<SourceFile> files;
    for (QDirIterator paths(folder, QDir::Files, QDirIterator::Subdirectories); paths.hasNext();) {
        const QString path = paths.next();
        if (path.endsWith("commonmark-spec.txt")) {
            int number = 0;
            for (const QRegularExpressionMatch& match : example.globalMatch(QString::fromUtf8(readFile(path))))
                files.push_back(
                    {QString("example-%1.md").arg(++number), match.captured(1).replace(u'→', '\t').toUtf8()});
        } else if (!path.endsWith(".tmx") && !path.endsWith(".tbx")) {
            files.push_back({paths.fileName(), readFile(path)});
        }
    }
    return files;
}

/// Does what the message tells a user to do.
void nameEncodingIfAsked(SourceFile& file, QTextStream& out) {
    try {
        readProse(file);
    } catch (const EncodingError&) {
        out << "Read with --encoding windows-1252: " << file.name << '\n';
        file.options.encoding = "windows-1252";
    }
}

QString plainly(const QString& text) {
    return test::withoutPseudoMarks(text).simplified();
}

QString rendered(const QByteArray& markdown) {
    QByteArray html;
    const auto collect = [](const char* text, MD_SIZE size, void* to) {
        static_cast<QByteArray*>(to)->append(text, size);
    };
    md_html(markdown.data(), markdown.size(), collect, &html, MD_DIALECT_GITHUB & ~MD_FLAG_PERMISSIVEAUTOLINKS, 0);
    return plainly(QString::fromUtf8(html));
}

bool keepsStructure(const SourceFile& file, const SourceFile& written) {
    const FileProse before = readProse(file);
    const FileProse after = readProse(written);
    if (formatOf(file).kind == Format::Bilingual)
        return std::ranges::all_of(after.layout.segments,
                                   [](const Segment& left) { return test::pseudoTranslation(left) == left.source; }) &&
               std::ranges::all_of(after.translated, [&](const TranslatedPair& pair) {
                   const auto old = std::ranges::find(before.translated, pair.target, &TranslatedPair::target);
                   return old != before.translated.end() || plainly(pair.source) == plainly(pair.target);
               });
    if (formatOf(file).name == "markdown")
        return rendered(file.bytes) == rendered(written.bytes);
    return plainly(before.text) == plainly(after.text);
}

} // namespace

int main(int argc, char** argv) {
    QTextStream out(stdout);
    if (argc < 2) {
        out << "Usage: round_trip_benchmark FOLDER [OUTPUT_FOLDER]\n";
        return 2;
    }
    struct Counts {
        int files = 0, refused = 0, identical = 0, rewritten = 0, sameStructure = 0;
    };
    std::map<QString, Counts> formats;
    for (SourceFile& file : filesIn(argv[1])) {
        Counts& counts = formats[QFileInfo(file.name).suffix()];
        ++counts.files;
        try {
            nameEncodingIfAsked(file, out);
            counts.identical += test::translatedWith(file, &Segment::source) == file.bytes ? 1 : 0;
            SourceFile written = file;
            written.bytes = test::translatedWith(file, test::pseudoTranslation);
            counts.rewritten += written.bytes != file.bytes ? 1 : 0;
            if (argc > 2)
                writeFile(QDir(argv[2]).filePath(file.name), written.bytes);
            if (keepsStructure(file, written))
                ++counts.sameStructure;
            else
                out << "Differs: " << file.name << '\n';
        } catch (const std::exception& error) {
            ++counts.refused;
            out << "Refused: " << error.what() << '\n';
        }
    }
    out << "suffix\tfiles\trefused\tidentical\trewritten\tsame structure\n";
    for (const auto& [suffix, counts] : formats)
        out << suffix << '\t' << counts.files << '\t' << counts.refused << '\t' << counts.identical << '\t'
            << counts.rewritten << '\t' << counts.sameStructure << '\n';
}
