#include "core/translation/document_json.h"

#include "core/formats/format.h"
#include "core/translation/translation_json.h"

#include <QFileInfo>
#include <QSet>

#include <climits>

namespace beamscope {
namespace {

const QStringList kCodeKindNames{"placeholder", "standalone", "opening", "closing"};
const QStringList kLineEnds{"\n", "\r\n", "\r"};

QJsonObject provenanceJson(const Provenance& made) {
    return {
        {"model", QJsonObject{{"name", made.model}, {"revision", made.revision}, {"from", made.from}, {"to", made.to}}},
        {"search", toJson(made.options)},
        {"attention", made.attention.toString()}};
}

QJsonObject editJson(const Edit& edit) {
    QJsonArray own;
    for (const Span span : edit.own)
        own.append(toJson(span));
    return {{"text", edit.text}, {"source", edit.source}, {"own", own}, {"confirmed", edit.confirmed}};
}

std::optional<Edit> editFrom(const CheckedJson& json) {
    if (json.isNull())
        return std::nullopt;
    Edit edit{paneTextFromJson(json["text"]), json["source"].text(), {}, json["confirmed"].flag()};
    for (const CheckedJson& span : json["own"].items()) {
        edit.own.push_back(span.span(edit.text.size()));
        if (edit.own.size() > 1 && edit.own.back().start < edit.own.rbegin()[1].end)
            span.refuse("a span after the one before");
    }
    return edit;
}

QJsonObject versionJson(const Version& version) {
    QJsonObject object;
    if (!version.stale)
        object["machine"] = storedJson(*version.machine);
    if (version.work.text)
        object["edit"] = editJson(*version.work.text);
    if (version.review)
        object["review"] = storedJson(*version.review);
    if (version.work.gap)
        object["gap_edit"] = editJson(*version.work.gap);
    if (!version.work.dismissed.isEmpty())
        object["dismissed"] = QJsonArray::fromStringList(version.work.dismissed);
    return object;
}

SharedTranslation translationFrom(const CheckedJson& json, const Segment& segment) {
    if (json.isNull())
        return nullptr;
    auto translation = std::make_shared<const Translation>(storedTranslation(json));
    if (translation->source() != segment.source)
        json["source"].refuse("the source of its segment");
    return translation;
}

Version versionFrom(const CheckedJson& json, const Segment& segment) {
    Version version{{editFrom(json["edit"]), editFrom(json["gap_edit"])},
                    translationFrom(json["machine"], segment),
                    json["machine"].isNull(),
                    translationFrom(json["review"], segment)};
    if (version.review && (!version.work.text || version.review->text() != version.work.text->text))
        json["review"]["translation"].refuse("the text of the edit");
    if (json.has("dismissed"))
        for (const CheckedJson& finding : json["dismissed"].items())
            version.work.dismissed << finding.text();
    return version;
}

QJsonObject itemJson(const Item& item, const QString& language) {
    const Segment& segment = item.segment;
    QJsonArray codes;
    for (const InlineCode& code : segment.codes)
        codes.append(QJsonArray{toJson(code.span), kCodeKindNames[static_cast<int>(code.kind)]});
    QMap<QString, Version> all = item.others;
    all[language] = item.version;
    QJsonObject versions;
    for (const auto& [code, version] : all.asKeyValueRange())
        if (const QJsonObject object = versionJson(version); !object.isEmpty())
            versions[code] = object;
    QJsonObject object{{"id", static_cast<qint64>(item.id)},
                       {"source", segment.source},
                       {"codes", codes},
                       {"gap", segment.gap},
                       {"versions", versions}};
    if (segment.wrap.width > 0)
        object["wrap"] = QJsonObject{{"width", segment.wrap.width}, {"break", segment.wrap.lineBreak}};
    return object;
}

Item itemFrom(const CheckedJson& json, const Document::Contents& contents) {
    Item item{static_cast<quint64>(json["id"].integer(0, INT_MAX)),
              {.source = paneTextFromJson(json["source"]), .gap = paneTextFromJson(json["gap"])}};
    Segment& segment = item.segment;
    for (const CheckedJson& code : json["codes"].items()) {
        const std::vector<CheckedJson> fields = code.items(2, 2);
        const Span span = fields[0].span(segment.source.size());
        const qsizetype kind = kCodeKindNames.indexOf(fields[1].text());
        if (kind < 0 || span.length() == 0 || (!segment.codes.empty() && span.start < segment.codes.back().span.end))
            code.refuse("a span after the one before, and one of " + kCodeKindNames.join(", "));
        segment.codes.push_back({span, static_cast<InlineCode::Kind>(kind)});
    }
    if (json.has("wrap"))
        segment.wrap = {json["wrap"]["width"].integer(1, INT_MAX), paneTextFromJson(json["wrap"]["break"])};
    for (const QString& language : json["versions"].keys()) {
        if (language != contents.language && !contents.madeWith.contains(language))
            json["versions"].refuse("only of the case's languages");
        item.others[language] = versionFrom(json["versions"][language], segment);
    }
    item.version = item.others.take(contents.language);
    return item;
}

QJsonValue originalJson(const SourceFile* file) {
    if (file == nullptr)
        return {};
    return QJsonObject{{"name", file->name},
                       {"format", file->options.format},
                       {"encoding", file->options.encoding},
                       {"columns", QJsonArray::fromStringList(file->options.columns)},
                       {"bytes", QString::fromLatin1(file->bytes.toBase64())}};
}

std::shared_ptr<const SourceFile> originalFrom(const CheckedJson& json) {
    if (json.isNull())
        return nullptr;
    const auto bytes =
        QByteArray::fromBase64Encoding(json["bytes"].text().toLatin1(), QByteArray::AbortOnBase64DecodingErrors);
    if (!bytes)
        json["bytes"].refuse("Base64");
    SourceFile file{
        QFileInfo(json["name"].text()).fileName(), *bytes, {json["format"].text(), json["encoding"].text()}};
    for (const CheckedJson& column : json["columns"].items())
        file.options.columns << column.text();
    if (!formatOf(file).hasMarkup())
        json["format"].refuse("a format with markup");
    return std::make_shared<const SourceFile>(std::move(file));
}

} // namespace

Provenance provenanceFromJson(const CheckedJson& json) {
    const CheckedJson model = json["model"];
    return {model["name"].text(),
            model["revision"].text(),
            model["from"].text(),
            model["to"].text(),
            searchOptionsFromJson(json["search"].object()),
            AttentionChoice::parse(json["attention"].text())};
}

QString paneTextFromJson(const CheckedJson& json) {
    QString text = json.text();
    if (text.contains('\r'))
        json.refuse("a text with no carriage return");
    return text;
}

QJsonObject toJson(const Document& document) {
    const Document::Contents& contents = document.contents();
    QJsonObject languages;
    for (const auto& [language, made] : contents.madeWith.asKeyValueRange())
        languages[language] = provenanceJson(made);
    QJsonArray segments;
    for (const Item& item : contents.parts) {
        QJsonObject object = itemJson(item, contents.language);
        object["span"] = toJson(item.segment.span);
        segments << object;
    }
    QJsonArray setAside;
    for (const auto& [id, item] : contents.setAside)
        if (item.hasWork())
            setAside << itemJson(item, contents.language);
    return {{"text", contents.source},
            {"line_end", contents.lineEnd},
            {"keep_lines", contents.breaks == LineBreaks::Keep},
            {"language", contents.language},
            {"languages", languages},
            {"segments", segments},
            {"set_aside", setAside},
            {"original", originalJson(document.original())}};
}

Document documentFromJson(const CheckedJson& json) {
    Document::Contents contents{.source = paneTextFromJson(json["text"]),
                                .lineEnd = json["line_end"].text(),
                                .breaks = json["keep_lines"].flag() ? LineBreaks::Keep : LineBreaks::Auto,
                                .language = json["language"].text(),
                                .parts = {},
                                .original = originalFrom(json["original"])};
    if (!kLineEnds.contains(contents.lineEnd))
        json["line_end"].refuse("a line end");
    for (const QString& language : json["languages"].keys())
        contents.madeWith[language] = provenanceFromJson(json["languages"][language]);

    QSet<quint64> ids;
    const auto nextItem = [&](const CheckedJson& segment) {
        Item item = itemFrom(segment, contents);
        if (ids.contains(item.id))
            segment["id"].refuse("that of no other segment");
        ids << item.id;
        return item;
    };
    const std::vector<CheckedJson> segments = json["segments"].items(1);
    const auto size = static_cast<int>(contents.source.size());
    int end = 0;
    for (const CheckedJson& segment : segments) {
        Item& item = contents.parts.emplace_back(nextItem(segment));
        const Span span = item.segment.span = segment["span"].span(size);
        if (&segment == &segments.back()) {
            if (item.id != Document::kEnd || span.start != size || !item.text().isEmpty())
                segment.refuse("the empty segment with id 0 at the end of the text");
        } else if (span.start < end || span.length() == 0 || item.segment.source.isEmpty()) {
            segment["span"].refuse("words of the text after the segment before");
        }
        end = span.end;
    }
    for (const CheckedJson& segment : json["set_aside"].items()) {
        Item item = nextItem(segment);
        contents.setAside[item.id] = std::move(item);
    }
    return Document(std::move(contents));
}

} // namespace beamscope
