#include "core/text/text_file.h"

#include "core/common/files.h"

#include <unicode/normalizer2.h>
#include <unicode/ucnv.h>

namespace beamscope {

DecodedText decodeText(const QByteArray& bytes, const QString& fileName, QString encoding, qsizetype linesBefore) {
    UErrorCode status = U_ZERO_ERROR;
    int markLength = 0;
    const char* marked =
        ucnv_detectUnicodeSignature(bytes.data(), static_cast<int>(bytes.size()), &markLength, &status);
    // The mark of UTF-7 is ordinary text in every other encoding.
    if (marked != nullptr && QLatin1String(marked).startsWith(u"UTF") && QLatin1String(marked) != u"UTF-7")
        encoding = marked;
    else
        markLength = 0;
    if (encoding.isEmpty())
        encoding = "UTF-8";

    const icu::LocalUConverterPointer converter(ucnv_open(qUtf8Printable(encoding), &status));
    if (U_FAILURE(status))
        throw UsageError(QString("There is no encoding named \"%1\". Common ones are UTF-8, UTF-16LE, windows-1252 "
                                 "and GB18030.")
                             .arg(encoding));
    ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);

    QString text(2 * bytes.size() + 1, Qt::Uninitialized);
    auto* const first = reinterpret_cast<char16_t*>(text.data());
    char16_t* written = first;
    const char* read = bytes.data() + markLength;
    ucnv_toUnicode(converter.getAlias(), &written, first + text.size(), &read, bytes.data() + bytes.size(), nullptr, 1,
                   &status);
    text.truncate(written - first);

    // Zero bytes are valid UTF-8, but they mean a binary file or UTF-16 without its mark.
    const qsizetype zero = text.indexOf(QChar(0));
    if (zero >= 0 || U_FAILURE(status))
        throw EncodingError(QString("Line %1 of %2 is not %3 text. If it is a text file, save it as UTF-8 or name its "
                                    "encoding, as in --encoding %4.")
                                .arg(QString::number(linesBefore + cleanText(text.left(zero)).count('\n') + 1),
                                     fileName, encoding, zero >= 0 ? "UTF-16LE" : "windows-1252"));
    return {text, encoding, bytes.left(markLength)};
}

QString cleanText(QString text) {
    return composed(text.replace("\r\n", "\n").replace('\r', '\n'));
}

QString composed(const QString& text) {
    // QString::normalized() takes quadratic time on a long text full of accents.
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* nfc = icu::Normalizer2::getNFCInstance(status);
    if (U_FAILURE(status))
        throw Error(QString("Cannot load ICU's normalisation data: %1.").arg(u_errorName(status)));
    const icu::UnicodeString result =
        nfc->normalize(icu::UnicodeString(0, QStringView(text).utf16(), static_cast<int>(text.size())), status);
    return QStringView(result.getBuffer(), result.length()).toString();
}

QString readText(const QString& path, const QString& encoding) {
    return cleanText(decodeText(readFile(path, kMaxTextBytes), nameOfFile(path), encoding).text);
}

QStringList readLines(const QString& path, const QString& encoding, qsizetype longest) {
    return splitLines(readText(path, encoding), nameOfFile(path), longest);
}

QStringList splitLines(const QString& text, const QString& fileName, qsizetype longest, qsizetype linesBefore) {
    QStringList lines = text.split('\n');
    if (lines.back().isEmpty())
        lines.removeLast();
    for (qsizetype i = 0; i < lines.size(); ++i)
        if (lines[i].size() > longest)
            throw Error(QString("Line %1 of %2 is longer than %3 characters. Give one sentence to a line.")
                            .arg(QString::number(linesBefore + i + 1), fileName, QString::number(longest)));
    return lines;
}

} // namespace beamscope
