#include "core/translation/document_file.h"

#include "core/formats/format.h"
#include "core/text/layout_writer.h"
#include "core/text/text_file.h"
#include "core/translation/code_placement.h"

#include <QFileInfo>

namespace beamscope {
namespace {

QString commonestLineEnd(const QString& text) {
    const qsizetype pairs = text.count(u"\r\n");
    const qsizetype feeds = text.count('\n') - pairs;
    const qsizetype returns = text.count('\r') - pairs;
    if (feeds >= std::max(pairs, returns))
        return "\n";
    return pairs >= returns ? "\r\n" : "\r";
}

void requireRoom(const SourceFile& file, qsizetype characters, bool kept) {
    const QString advice = " Use \"beamscope translate\".";
    if (characters > kMaxCaseText)
        throw Error(
            QString("%2 is longer than the %L1 characters that the window holds.").arg(kMaxCaseText).arg(file.name) +
            advice);
    if (kept && file.bytes.size() > kMaxCaseOriginal)
        throw Error(
            QString("%2 is larger than the %1 MB that the window holds.").arg(kMaxCaseOriginal >> 20).arg(file.name) +
            advice);
}

Document ofPlainText(const SourceFile& file, const Document& blank) {
    const QString written = formatOf(file).text(file);
    requireRoom(file, written.size() / 2, false); // before the work of cleaning, which never halves a text
    const QString text = cleanText(written);
    requireRoom(file, text.size(), false);
    Document::Contents contents = blank.contents();
    contents.lineEnd = commonestLineEnd(written);
    Document document(std::move(contents));
    document.setSource(text);
    return document;
}

ImportedFile ofMarkup(SourceFile file, const Document& blank) {
    requireRoom(file, 0, true);
    auto prose = readProse(file);
    requireRoom(file, prose.text.size(), true);
    // A pane cannot hold a carriage return, and the spans must stay as they are.
    const auto forPane = [](QString& text) { return text.replace('\r', ' '); };
    Document::Contents contents = blank.contents();
    contents.source = forPane(prose.text);
    contents.parts.clear();
    for (Segment& segment : prose.layout.segments) {
        forPane(segment.source);
        forPane(segment.gap);
        contents.parts.push_back({contents.parts.size() + 1, std::move(segment)});
    }
    const auto size = static_cast<int>(contents.source.size());
    contents.parts.push_back({Document::kEnd, {.span = {size, size}, .gap = forPane(prose.layout.tail)}});
    file.name = QFileInfo(file.name).fileName(); // a case may be passed on, and its folders are nobody's business
    contents.original = std::make_shared<const SourceFile>(std::move(file));
    return {Document(std::move(contents)), prose.from, prose.to};
}

SourceFile inLanguagesOf(const Document& document, SourceFile file) {
    file.options.from = document.madeWith().from;
    file.options.to = document.madeWith().to;
    return file;
}

} // namespace

ImportedFile importFile(const SourceFile& opened, const Document& blank) {
    SourceFile file = inLanguagesOf(blank, opened);
    file.options.to.clear(); // a bilingual file names its own
    if (!formatOf(file).hasMarkup())
        return {ofPlainText(file, blank)};
    return ofMarkup(std::move(file), blank);
}

QString translatedText(const Document& document) {
    LayoutWriter writer;
    QString text;
    for (int i = 0; i < document.parts().size(); ++i) {
        const Item& item = document.parts()[i];
        text += writer.add(document.gapAt(i), item.text(), item.segment.wrap);
    }
    return text.replace('\n', document.contents().lineEnd);
}

void requireTranslated(const Document& document) {
    if (const int pending = document.pendingCount(); pending > 0)
        throw Error(QString("The translation is not complete yet: %1 of %2 sentences are missing.")
                        .arg(pending)
                        .arg(document.items().size()));
}

QByteArray translatedFile(const Document& document) {
    requireTranslated(document);
    if (document.original() == nullptr)
        return translatedText(document).toUtf8();
    std::vector<Segment> segments;
    QStringList translations;
    const bool markup = formatOf(*document.original()).hasMarkup();
    for (const Item& item : document.items()) {
        segments.push_back(item.segment);
        const Translation* known = item.translation();
        const bool placed = markup && known != nullptr && known->text() == item.text();
        translations << (placed ? withLostMarkup(item.segment, known->review) : item.text());
    }
    return writeTranslation(inLanguagesOf(document, *document.original()), segments, translations);
}

QString translatedFileName(const Document& document, const QString& textName) {
    if (document.original() != nullptr)
        return translatedName(inLanguagesOf(document, *document.original()));
    const QString base = textName.isEmpty() ? "translation" : QFileInfo(textName).completeBaseName();
    return translatedName(inLanguagesOf(document, {base + ".txt"}));
}

} // namespace beamscope
