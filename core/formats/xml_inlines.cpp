#include "core/formats/xml_inlines.h"

namespace beamscope {
namespace {

QString firstAttribute(const XmlNode& node, std::initializer_list<QStringView> names) {
    for (const QStringView name : names)
        if (QString value = node.attribute(name); !value.isEmpty())
            return value;
    return {};
}

Inline singleInline(const XmlNode& node, const QString& markup) {
    const QString& name = node.name;
    const QString pair = '#' + firstAttribute(node, {u"startRef", u"rid", u"id"});
    if (name == u"bpt" || name == u"bx" || name == u"sc" || name == u"sm")
        return {Inline::Opening, {}, markup, pair};
    if (name == u"ept" || name == u"ex" || name == u"ec" || name == u"em")
        return {Inline::Closing, {}, markup, pair};
    if (node.attribute(u"ctype") == "lb" || node.attribute(u"subType") == "xlf:lb")
        return {Inline::Break, "\n", markup};
    const QString label =
        node.children.empty() ? firstAttribute(node, {u"equiv-text", u"disp", u"equiv"}) : node.allText();
    // Angular spells the halves of a tag as two <x/>.
    if (const QString id = node.attribute(u"id"); id.startsWith("START_") || id.startsWith("CLOSE_"))
        return {id[0] == 'S' ? Inline::Opening : Inline::Closing, {}, markup, id.section('_', 1, 1)};
    const bool noun = (name == u"x" || name == u"ph" || name == u"mrk") && !label.startsWith('<') &&
                      node.attribute(u"ctype") != "image" && node.attribute(u"type") != "fmt";
    return {noun ? Inline::Placeholder : Inline::Standalone, noun ? label : QString(), markup};
}

} // namespace

Inlines xmlInlines(const Splice& file, const XmlNode& parent, bool preserveSpace) {
    Inlines inlines;
    for (const XmlNode& node : parent.children) {
        const bool wraps = node.name == u"g" || node.name == u"pc" || node.name == u"mrk";
        const bool kept = node.attribute(u"translate") == "no" || node.attribute(u"mtype") == "protected";
        if (!node.text.isEmpty()) {
            preserveSpace ? addText(inlines, node.text) : addFlowingText(inlines, node.text);
        } else if (wraps && !kept && !node.children.empty()) {
            inlines.push_back({Inline::Opening, {}, node.startTag().of(file.source()), node.name});
            std::ranges::move(xmlInlines(file, node, preserveSpace), std::back_inserter(inlines));
            inlines.push_back({Inline::Closing, {}, node.endTag().of(file.source()), node.name});
        } else {
            inlines.push_back(singleInline(node, node.outer.of(file.source())));
        }
    }
    return inlines;
}

} // namespace beamscope
