#include "core/formats/bilingual.h"
#include "core/formats/messages.h"
#include "core/formats/pass.h"
#include "core/formats/xml_inlines.h"
#include "core/text/language_code.h"

#include <QRegularExpression>

namespace beamscope {
namespace {

/// A <trans-unit> of XLIFF 1.2, or a <segment> of XLIFF 2.
struct XliffUnit {
    const XmlNode* node;
    const XmlNode* file;
    bool preservesSpace;
};

void findXliffUnits(const XmlNode& node, XliffUnit scope, bool translate, std::vector<XliffUnit>& units) {
    static const QStringList containers{"xliff", "file", "body", "group", "unit"};
    if (const QString value = node.attribute(u"translate"); !value.isEmpty())
        translate = value != "no";
    if (const QString value = node.attribute(u"space"); !value.isEmpty())
        scope.preservesSpace = value == "preserve";
    scope.node = &node;
    scope.file = node.name == u"file" ? &node : scope.file;
    if ((node.name == u"trans-unit" || node.name == u"segment") && translate && node.child(u"source") != nullptr)
        units.push_back(scope);
    else if (containers.contains(node.name))
        for (const XmlNode& child : node.children)
            if (child.space == node.space)
                findXliffUnits(child, scope, translate, units);
}

/// Tools put a copy of the source in a target that is yet to be translated, and say so in its state.
bool isTranslatedUnit(const XmlNode& unit) {
    const XmlNode* target = unit.child(u"target");
    if (target == nullptr || target->allText().trimmed().isEmpty())
        return false;
    const QString state = target->attribute(u"state") + unit.attribute(u"state");
    return (state != "new" && state != "needs-translation" && state != "initial") ||
           target->allText() != unit.child(u"source")->allText();
}

class XliffFiller {
public:
    XliffFiller(Splice& xml, const QString& to, Pass& pass) : xml_(xml), to_(to), pass_(pass) {}

    void fill(const XliffUnit& unit) {
        const XmlNode& node = *unit.node;
        const XmlNode* segmented = node.child(u"seg-source");
        const XmlNode& source = segmented != nullptr ? *segmented : *node.child(u"source");
        const XmlNode* target = node.child(u"target");
        const bool preserve = unit.preservesSpace || source.attribute(u"space") == "preserve";
        if (isTranslatedUnit(node)) {
            pass_.noteTranslated({visibleText(xmlInlines(xml_, source, preserve)),
                                  visibleText(xmlInlines(xml_, *target, preserve)), xml_.lineAt(node.outer.start),
                                  (target->attribute(u"state") + node.attribute(u"subState")).contains("needs-")});
            return;
        }
        const std::optional<QString> translation = translate(source, preserve);
        if (!translation)
            return;

        QString tag = target != nullptr ? target->startTag().of(xml_.source()) : '<' + node.prefix + "target>";
        if (tag.endsWith("/>"))
            tag.remove(tag.size() - 2, 1);
        if (target == nullptr && !source.attribute(u"space").isEmpty())
            tag = withAttribute(tag, "xml:space", source.attribute(u"space"));
        if (target != nullptr && !to_.isEmpty() && !target->attribute(u"lang").isEmpty() &&
            !isSameLanguage(target->attribute(u"lang"), to_))
            tag = withAttribute(tag, "xml:lang", to_);
        if (node.name == u"segment")
            xml_.replace(node.startTag(),
                         withAttribute(withAttribute(node.startTag().of(xml_.source()), "state", "translated"),
                                       "subState", "beamscope:needs-review"));
        else
            tag = withAttribute(withAttribute(tag, "state", "needs-review-translation"), "state-qualifier",
                                "mt-suggestion");
        const QString element = tag + *translation + "</" + (target != nullptr ? target : &node)->prefix + "target>";
        if (target != nullptr)
            xml_.replace(target->outer, element);
        else
            xml_.insert(source.outer.end, indentationOf(source) + element);
    }

private:
    std::optional<QString> translate(const XmlNode& source, bool preserve) {
        // Angular and others write ICU messages here.
        if (source.children.size() == 1 && source.children[0].text.count('{') > 1) {
            const std::optional<QString> message = translateMessage(source.children[0].text, to_, pass_);
            return message ? std::optional(escapeXml(*message)) : std::nullopt;
        }
        const std::optional<Inlines> translation = pass_.translate(xmlInlines(xml_, source, preserve));
        return translation ? std::optional(joinMarkup(*translation, escapeXml)) : std::nullopt;
    }

    QString indentationOf(const XmlNode& node) const {
        int start = node.outer.start;
        while (xml_.source()[start - 1].isSpace())
            --start;
        return Span{start, node.outer.start}.of(xml_.source());
    }

    Splice& xml_;
    const QString& to_;
    Pass& pass_;
};

} // namespace

QByteArray filterXliff(const SourceFile& file, Pass& pass) {
    Splice xml(file, kXmlDeclaration);
    const XmlNode root = parseXml(xml);
    if (root.name != u"xliff")
        throw Error(QString("%1 is not XLIFF: its root element is <%2>.").arg(file.name, root.name));
    std::vector<XliffUnit> units;
    findXliffUnits(root, {&root, &root, false}, true, units);

    // Version 2 names the languages once, and 1.2 for each <file>.
    const bool second = root.attribute(u"version").startsWith('2');
    const QString targetAttribute = second ? "trgLang" : "target-language";
    XliffFiller filler(xml, file.options.to, pass);
    for (auto first = units.begin(); first != units.end();) {
        const XmlNode& scope = second ? root : *first->file;
        const auto end =
            std::find_if(first, units.end(), [&](const XliffUnit& unit) { return !second && unit.file != &scope; });
        const bool relabel = needsTargetLanguage(
            file, pass, scope.attribute(second ? u"srcLang" : u"source-language"), scope.attribute(targetAttribute),
            std::any_of(first, end, [](const XliffUnit& unit) { return isTranslatedUnit(*unit.node); }));
        for (; first != end; ++first)
            filler.fill(*first);
        if (relabel && xml.changed())
            xml.replace(scope.startTag(),
                        withAttribute(scope.startTag().of(xml.source()), targetAttribute, file.options.to));
    }
    return xml.bytes();
}

} // namespace beamscope
