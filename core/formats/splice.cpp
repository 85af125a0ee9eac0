#include "core/formats/splice.h"

#include <QRegularExpression>

#include <unicode/ucnv.h>

#include <optional>

namespace beamscope {
namespace {

constexpr int kDeclarationReach = 8192;

std::optional<QByteArray> encodeText(const QString& text, const QString& encoding) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUConverterPointer converter(ucnv_open(qUtf8Printable(encoding), &status));
    ucnv_setFromUCallBack(converter.getAlias(), UCNV_FROM_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    QByteArray bytes(UCNV_GET_MAX_BYTES_FOR_STRING(text.size(), 4), Qt::Uninitialized);
    bytes.truncate(ucnv_fromUChars(converter.getAlias(), bytes.data(), static_cast<int>(bytes.size()),
                                   QStringView(text).utf16(), static_cast<int>(text.size()), &status));
    return U_SUCCESS(status) ? std::optional(bytes) : std::nullopt;
}

QString declaredEncoding(const QByteArray& bytes, const QString& declaration) {
    if (declaration.isEmpty())
        return {};
    const QString name =
        QRegularExpression(declaration).match(QLatin1String(bytes.left(kDeclarationReach))).captured(1);
    // A declaration that can be read as ASCII is not in UTF-16, whatever it says.
    return name.startsWith("UTF-16", Qt::CaseInsensitive) ? QString() : name;
}

} // namespace

Splice::Splice(const QString& name, const QByteArray& bytes, const QString& encoding, const QString& declaration)
    : name_(name), original_(bytes), declaration_(declaration),
      decoded_(decodeText(bytes, name, encoding.isEmpty() ? declaredEncoding(bytes, declaration) : encoding)) {
    static const QRegularExpression end(R"(\r\n?|\n)");
    const QRegularExpressionMatch first = end.match(source());
    lineEnd_ = first.hasMatch() ? first.captured() : "\n";
}

int Splice::lineAt(int position) const {
    auto& [counted, line] = lastLine_;
    if (position < counted)
        lastLine_ = {0, 1};
    line += static_cast<int>(QStringView(source()).mid(counted, position - counted).count(lineEnd_.back()));
    counted = position;
    return line;
}

Error Splice::errorAt(int position, const QString& complaint) const {
    return Error(QString("Line %1 of %2 %3").arg(QString::number(lineAt(position)), name_, complaint));
}

void Splice::replace(Span span, const QString& text) {
    if (span.length() > 0)
        replacements_.erase(replacements_.upper_bound({span.start, span.start}),
                            replacements_.lower_bound({span.end, span.end}));
    replacements_[{span.start, span.end}] += text;
}

QString Splice::text(Span span) const {
    QString text;
    int done = span.start;
    for (auto next = replacements_.lower_bound({span.start, span.start});
         next != replacements_.end() && next->first.second <= span.end; ++next) {
        text += Span{done, std::max(done, next->first.first)}.of(source()) + next->second;
        done = next->first.second;
    }
    return text + Span{done, span.end}.of(source());
}

QByteArray Splice::bytes() const {
    if (!changed())
        return original_;
    QString whole = text({0, static_cast<int>(source().size())});
    if (const std::optional<QByteArray> encoded = encodeText(whole, decoded_.encoding))
        return decoded_.mark + *encoded;
    const QRegularExpressionMatch declared = QRegularExpression(declaration_).match(whole.left(kDeclarationReach));
    if (declared.hasCaptured(1))
        whole.replace(declared.capturedStart(1), declared.capturedLength(1), "UTF-8");
    return whole.toUtf8();
}

std::vector<Span> lineSpans(const QString& text) {
    static const QRegularExpression line(R"((?!\z)([^\r\n]*+)(?:\r\n?|\n|\z))");
    std::vector<Span> lines;
    for (const QRegularExpressionMatch& match : line.globalMatch(text))
        lines.push_back(spanOf(match, 1));
    return lines;
}

} // namespace beamscope
