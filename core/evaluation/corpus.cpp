#include "core/evaluation/corpus.h"

#include "core/common/error.h"
#include "core/model/model.h"
#include "core/text/text_file.h"

#include <QFileInfo>

#include <algorithm>

namespace beamscope {
namespace {

bool mostlyChinese(const QStringList& lines) {
    qsizetype letters = 0;
    qsizetype han = 0;
    for (const QString& line : lines) {
        letters += std::ranges::count_if(line, [](QChar c) { return c.isLetter(); });
        han += std::ranges::count_if(line, [](QChar c) { return c.script() == QChar::Script_Han; });
    }
    return 4 * han > letters; // one character says about as much as three Latin letters
}

void requireCorpusText(const QStringList& lines, const QString& path) {
    if (std::ranges::all_of(lines, [](const QString& line) { return line.trimmed().isEmpty(); }))
        throw Error(QString("%1 has no text.").arg(path));
}

} // namespace

Corpus Corpus::read(const QString& sourcePath, const QString& referencePath, Sampling sampling) {
    const QStringList references = readLines(referencePath, {}, kMaxSplitCharacters);
    requireCorpusText(references, referencePath);
    Corpus corpus{.referencePath = QFileInfo(referencePath).absoluteFilePath(),
                  .linesInFile = static_cast<int>(references.size()),
                  .tokenizer = mostlyChinese(references) ? BleuTokenizer::Chinese : BleuTokenizer::Standard};
    const std::size_t most = sampling.limit > 0 ? sampling.limit : references.size();
    for (qsizetype index = 0; index < references.size() && corpus.lines.size() < most; index += sampling.every)
        corpus.lines.push_back({.number = static_cast<int>(index) + 1, .reference = references[index]});

    if (!sourcePath.isEmpty()) {
        corpus.sourcePath = QFileInfo(sourcePath).absoluteFilePath();
        const QStringList sources = corpus.readParallel(sourcePath);
        requireCorpusText(sources, sourcePath);
        for (std::size_t i = 0; i < corpus.lines.size(); ++i)
            corpus.lines[i].source = sources[i];
    }
    return corpus;
}

QStringList Corpus::readParallel(const QString& path) const {
    const QStringList all = readLines(path, {}, kMaxSplitCharacters);
    if (all.size() != linesInFile)
        throw Error(QString("The files must match line by line, but %1 has %2 lines and %3 has %4.")
                        .arg(path, QString::number(all.size()), referencePath, QString::number(linesInFile)));
    QStringList sampled;
    for (const Line& line : lines)
        sampled << all[line.number - 1];
    return sampled;
}

} // namespace beamscope
