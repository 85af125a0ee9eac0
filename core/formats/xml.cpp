#include "core/formats/xml.h"

#include <QRegularExpression>

#include <expat.h>

#include <memory>

namespace beamscope {
namespace {

constexpr char kNameSeparator = '\n';

class XmlTreeBuilder {
public:
    explicit XmlTreeBuilder(const Splice& file) : file_(file) {
        XML_Parser parser = parser_.get();
        XML_SetUserData(parser, this);
        XML_SetReturnNSTriplet(parser, XML_TRUE);
        XML_SetElementHandler(
            parser, [](void* self, const char* name, const char** attributes) { of(self).open(name, attributes); },
            [](void* self, const char*) { of(self).close(); });
        XML_SetCharacterDataHandler(parser,
                                    [](void* self, const char* text, int size) { of(self).addText(text, size); });
        XML_SetCommentHandler(parser, [](void* self, const char*) { of(self).addOther(); });
        XML_SetProcessingInstructionHandler(parser, [](void* self, const char*, const char*) { of(self).addOther(); });
        XML_SetEntityDeclHandler(
            parser, [](void* self, const char*, int, const char*, int, const char*, const char*, const char*,
                       const char*) { of(self).refuse("declares an entity, which Beamscope does not read."); });
        XML_SetSkippedEntityHandler(parser, [](void* self, const char*, int) {
            of(self).refuse("uses an entity from outside the file, which Beamscope does not load.");
        });
    }

    XmlNode build() {
        const QString& source = file_.source();
        if (XML_Parse(parser_.get(), reinterpret_cast<const char*>(source.constData()),
                      static_cast<int>(2 * source.size()), XML_TRUE) == XML_STATUS_OK)
            return std::move(open_.front().children.front());
        if (!refusal_.isEmpty())
            throw file_.errorAt(refusedAt_, refusal_);
        throw file_.errorAt(
            here().start, QString("is not well-formed XML: %1.").arg(XML_ErrorString(XML_GetErrorCode(parser_.get()))));
    }

private:
    static XmlTreeBuilder& of(void* self) { return *static_cast<XmlTreeBuilder*>(self); }

    /// Expat reads the QString's own UTF-16, so its positions are ours, doubled.
    Span here() const {
        const auto start = static_cast<int>(std::max<XML_Index>(0, XML_GetCurrentByteIndex(parser_.get())) / 2);
        return {start, start + XML_GetCurrentByteCount(parser_.get()) / 2};
    }

    /// The namespace, the name and the prefix. Nodes share the strings.
    const QStringList& partsOf(const char* name) {
        QStringList& parts = names_[name];
        if (parts.isEmpty()) {
            parts = QString::fromUtf8(name).split(kNameSeparator);
            if (parts.size() == 1)
                parts.prepend(QString());
            parts << (parts.size() > 2 ? parts.takeLast() + ':' : QString());
        }
        return parts;
    }

    void open(const char* name, const char** attributes) {
        if (open_.size() > kMaxXmlDepth)
            refuse(QString("nests its elements deeper than the limit of %1.").arg(kMaxXmlDepth));
        const QStringList parts = partsOf(name);
        XmlNode node{parts[1], parts[2], parts[0], {}, here(), {here().end, here().end}};
        for (; *attributes != nullptr; attributes += 2)
            node.attributes.emplace_back(partsOf(attributes[0])[1], QString::fromUtf8(attributes[1]));
        open_.push_back(std::move(node));
    }

    void close() {
        XmlNode node = std::move(open_.back());
        open_.pop_back();
        if (const Span tag = here(); tag.length() > 0 && tag.start >= node.inner.start) {
            node.inner.end = tag.start;
            node.outer.end = tag.end;
        }
        open_.back().children.push_back(std::move(node));
    }

    void addText(const char* text, int size) {
        std::vector<XmlNode>& siblings = open_.back().children;
        if (siblings.empty() || siblings.back().text.isEmpty())
            siblings.push_back({.outer = here()});
        siblings.back().text += QString::fromUtf8(text, size);
        siblings.back().outer.end = here().end;
    }

    void addOther() {
        if (open_.size() > 1)
            open_.back().children.push_back({.outer = here()});
    }

    /// An exception must not pass through Expat.
    void refuse(const QString& complaint) {
        refusal_ = complaint;
        refusedAt_ = here().start;
        XML_StopParser(parser_.get(), XML_FALSE);
    }

    const Splice& file_;
    std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_{XML_ParserCreateNS("UTF-16LE", kNameSeparator),
                                                                    XML_ParserFree};
    std::vector<XmlNode> open_{1}; ///< under a node for the document
    QHash<QByteArray, QStringList> names_;
    QString refusal_;
    int refusedAt_ = 0;
};

} // namespace

const char* const kXmlDeclaration = R"(\A<\?xml[^>]*?\bencoding\s*=\s*["']([\w:.-]+))";

QString XmlNode::attribute(QStringView name) const {
    for (const auto& [key, value] : attributes)
        if (key == name)
            return value;
    return {};
}

const XmlNode* XmlNode::child(QStringView name) const {
    for (const XmlNode& node : children)
        if (node.name == name && node.space == space)
            return &node;
    return nullptr;
}

QString XmlNode::allText() const {
    QString all = text;
    for (const XmlNode& node : children)
        all += node.allText();
    return all;
}

XmlNode parseXml(const Splice& file) {
    return XmlTreeBuilder(file).build();
}

QString escapeXml(const QString& text) {
    static const QRegularExpression forbidden(R"([\x00-\x08\x0B\x0C\x0E-\x1F\x{FFFE}\x{FFFF}])");
    return text.toHtmlEscaped().remove(forbidden).replace('\r', "&#13;");
}

QString withAttribute(QString tag, const QString& name, const QString& value) {
    static const QRegularExpression attribute(R"(\s([^\s=]++)\s*+=\s*+("[^"]*+"|'[^']*+'))");
    const QString quoted = '"' + escapeXml(value) + '"';
    for (const QRegularExpressionMatch& match : attribute.globalMatch(tag))
        if (match.captured(1) == name)
            return tag.replace(match.capturedStart(2), match.capturedLength(2), quoted);
    return tag.insert(tag.size() - (tag.endsWith("/>") ? 2 : 1), ' ' + name + '=' + quoted);
}

} // namespace beamscope
