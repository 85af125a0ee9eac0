#include "tests/support/documents.h"

#include "core/common/files.h"

#include <QTemporaryDir>

#include <zip.h>

namespace beamscope::test {

QByteArray zipOf(const std::vector<std::pair<QString, QByteArray>>& members) {
    const QTemporaryDir folder;
    zip_t* archive = zip_open(qPrintable(folder.filePath("a.zip")), ZIP_CREATE, nullptr);
    for (const auto& [name, bytes] : members)
        zip_file_add(archive, qPrintable(name), zip_source_buffer(archive, bytes.constData(), bytes.size(), 0), 0);
    zip_close(archive);
    return readFile(folder.filePath("a.zip"));
}

QByteArray docxOf(const QString& body) {
    const QString document = R"(<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">)"
                             "<w:body>%1</w:body></w:document>";
    return zipOf({{"word/document.xml", document.arg(body).toUtf8()}, {"word/media/image1.png", "picture"}});
}

QByteArray odtOf(const QString& body) {
    const QString content =
        R"(<office:document-content xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0")"
        R"( xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0">)"
        "<office:body>%1</office:body></office:document-content>";
    return zipOf(
        {{"mimetype", "application/vnd.oasis.opendocument.text"}, {"content.xml", content.arg(body).toUtf8()}});
}

} // namespace beamscope::test
