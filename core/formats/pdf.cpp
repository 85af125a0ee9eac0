#include "core/formats/pass.h"
#include "core/text/text_file.h"

#include <QDeadlineTimer>
#include <QHash>
#include <QProcess>
#include <QRegularExpression>

namespace beamscope {
namespace {

constexpr int kMostPdfSeconds = 60;

/// Poppler runs as a program, so that a damaged file cannot take the window down, and no other work waits for its many
/// libraries to load.
QByteArray runPdfToText(const SourceFile& file) {
    QProcess poppler;
    poppler.start("pdftotext", {"-enc", "UTF-8", "-eol", "unix", "-", "-"});
    if (!poppler.waitForStarted())
        throw Error(
            QString("Reading %1 takes the program pdftotext. Install the package poppler-utils.").arg(file.name));
    poppler.write(file.bytes);
    poppler.closeWriteChannel();
    const QDeadlineTimer deadline{std::chrono::seconds(kMostPdfSeconds)};
    while (poppler.state() != QProcess::NotRunning && !deadline.hasExpired() &&
           poppler.bytesAvailable() <= kMaxTextBytes)
        poppler.waitForFinished(100);
    if (poppler.state() != QProcess::NotRunning) {
        poppler.kill();
        poppler.waitForFinished();
        throw Error(QString("%1 is past the limits for a PDF: %2 MB of text, read within %3 seconds.")
                        .arg(file.name, QString::number(kMaxTextBytes >> 20), QString::number(kMostPdfSeconds)));
    }
    if (poppler.exitStatus() == QProcess::NormalExit && poppler.exitCode() == 0)
        return poppler.readAllStandardOutput();
    if (poppler.readAllStandardError().contains("password"))
        throw Error(QString("%1 is protected by a password. Save a copy without one.").arg(file.name));
    throw Error(QString("Cannot read %1 as a PDF: it is damaged, or something else.").arg(file.name));
}

/// A line with its numbers left out, so that "Page 3" is "Page 4".
QString runningForm(QString line) {
    static const QRegularExpression number(R"(\d++)");
    return line.replace(number, "0").simplified();
}

/// Takes out page numbers and running heads, which would stand in the middle of a sentence that turns the page.
void removeRunningLines(QList<QStringList>& pages) {
    constexpr int reach = 2; // lines from either edge
    const auto edgeLines = [](const QStringList& page) {
        QList<qsizetype> filled;
        for (qsizetype i = 0; i < page.size(); ++i)
            if (!page[i].trimmed().isEmpty())
                filled << i;
        if (filled.size() > 2 * reach)
            filled.remove(reach, filled.size() - 2 * reach);
        return filled;
    };
    QHash<QString, int> counts;
    for (const QStringList& page : pages)
        for (const qsizetype line : edgeLines(page))
            ++counts[runningForm(page[line])];
    for (QStringList& page : pages) {
        for (QList<qsizetype> edges = edgeLines(page); !edges.isEmpty();) {
            const qsizetype line = edges.takeLast();
            const QString form = runningForm(page[line]);
            const bool running = counts[form] >= std::max<qsizetype>(3, pages.size() / 3);
            // The first page keeps its own, which may be the title.
            if ((form == "0" && pages.size() > 1) || (running && &page != &pages.front()))
                page.removeAt(line);
        }
    }
}

} // namespace

QString pdfText(const SourceFile& file) {
    QList<QStringList> pages;
    for (const QString& page : QString::fromUtf8(runPdfToText(file)).remove(QChar(0)).split('\f'))
        pages << page.split('\n');
    removeRunningLines(pages);

    QString text;
    for (const QStringList& lines : pages) {
        const QString page = lines.join('\n').trimmed();
        if (!page.isEmpty())
            text += (text.isEmpty() || page[0].isLower() ? "" : "\n") + page + '\n';
    }
    if (text.isEmpty())
        throw Error(QString("%1 has no text. If it is a scan, run text recognition on it first.").arg(file.name));
    return text;
}

} // namespace beamscope
