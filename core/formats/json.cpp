#include "core/formats/json_strings.h"
#include "core/formats/messages.h"
#include "core/formats/pass.h"
#include "core/formats/splice.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace beamscope {
namespace {

/// Whether a string is meant for a program or for translators, to judge by the keys that lead to it and its looks.
bool isMachineValue(const QStringList& keys, const QString& value, bool browserMessages) {
    static const QRegularExpression machineKey(
        R"((?i)^(id|key|type|kind|code|slug|icon|class|colou?r|lang(uage)?|locale|dir(ection)?|format|layout|mode)$)");
    static const QRegularExpression token(R"(^[a-z0-9#][\w.:/-]*$)");
    static const QRegularExpression constant(R"(^(true|false|null|[a-z]+([_.][a-z0-9]+)+|\w*_\w*|/\S*)$)");
    const auto isNote = [](const QString& key) { return key.startsWith('@') || key.startsWith('$'); };
    const QString key = keys.value(keys.size() - 1);
    return std::ranges::any_of(keys, isNote) || (browserMessages && key != "message") || value.contains(constant) ||
           (key.contains(machineKey) && value.contains(token));
}

/// Browser extensions give each message as an object, whose other fields are notes.
bool holdsBrowserMessages(const QJsonDocument& document) {
    const QJsonObject object = document.object();
    return !object.isEmpty() && std::all_of(object.begin(), object.end(),
                                            [](const QJsonValue& value) { return value["message"].isString(); });
}

} // namespace

std::optional<QString> unquoteJson(const QString& quoted) {
    const QJsonValue value = QJsonDocument::fromJson('[' + quoted.toUtf8() + ']').array().at(0);
    return value.isString() ? std::optional(value.toString()) : std::nullopt;
}

QString quoteJson(const QString& text) {
    return QString::fromUtf8(QJsonDocument(QJsonArray{text}).toJson(QJsonDocument::Compact)).sliced(1).chopped(1);
}

QByteArray filterJson(const SourceFile& file, Pass& pass) {
    Splice json(file);
    const QByteArray utf8 = json.source().toUtf8();
    QJsonParseError error{};
    const QJsonDocument document = QJsonDocument::fromJson(utf8, &error);
    if (error.error != QJsonParseError::NoError)
        throw json.errorAt(static_cast<int>(QString::fromUtf8(utf8.left(error.offset - 1)).size()),
                           QString("is not valid JSON: %1.").arg(error.errorString()));
    const bool browserMessages = holdsBrowserMessages(document);

    // Qt tells no positions, but in valid JSON the strings are easy to find.
    static const QRegularExpression token(R"(("(?:[^"\\]++|\\.)*+")(\s*+:)?|[{}])");
    QStringList keys;
    for (const QRegularExpressionMatch& match : token.globalMatch(json.source())) {
        if (!match.hasCaptured(1)) {
            keys.resize(keys.size() + (match.capturedView() == u"{" ? 1 : -1));
            continue;
        }
        const QString text = unquoteJson(match.captured(1)).value_or(QString());
        if (match.hasCaptured(2))
            keys.back() = text;
        else if (isMachineValue(keys, text, browserMessages))
            continue;
        else if (const std::optional<QString> translation = translateMessage(text, file.options.to, pass))
            json.replace(spanOf(match, 1), quoteJson(*translation));
    }
    return json.bytes();
}

} // namespace beamscope
