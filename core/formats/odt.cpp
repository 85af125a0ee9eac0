#include "core/formats/archive.h"
#include "core/formats/pass.h"

namespace beamscope {
namespace {

bool isOdfText(const XmlNode& node) {
    return node.space.endsWith(u":text:1.0");
}

class OdfReader {
public:
    OdfReader(Splice& file, Pass& pass) : file_(file), pass_(pass) {}

    void read(const XmlNode& node) {
        const bool paragraph = isOdfText(node) && (node.name == u"p" || node.name == u"h");
        const bool description =
            node.space.contains(u":svg-compatible:") && (node.name == u"title" || node.name == u"desc");
        if (node.name == u"style" && codeStyles_.contains(node.attribute(u"parent-style-name")))
            codeStyles_ << node.attribute(u"name");
        if (node.name == u"tracked-changes" || isCode(node))
            return;
        if (!paragraph && !description) {
            for (const XmlNode& child : node.children)
                read(child);
            return;
        }
        Inlines inlines;
        addChildren(node, inlines);
        if (const std::optional<Inlines> translation = pass_.translate(std::move(inlines)))
            file_.replace(node.inner, joinMarkup(*translation, escapeXml));
    }

private:
    bool isCode(const XmlNode& node) const { return codeStyles_.contains(node.attribute(u"style-name")); }

    void addChildren(const XmlNode& parent, Inlines& inlines) {
        for (const XmlNode& node : parent.children) {
            const bool holdsProse = node.name == u"span" || node.name == u"a" || node.name == u"meta";
            if (!node.text.isEmpty()) {
                addFlowingText(inlines, node.text);
            } else if (isOdfText(node) && holdsProse && !node.children.empty() && !isCode(node)) {
                inlines.push_back({Inline::Opening, {}, file_.text(node.startTag())});
                addChildren(node, inlines);
                inlines.push_back({Inline::Closing, {}, file_.text(node.endTag())});
            } else {
                read(node); // notes, frames and comments have paragraphs of their own
                inlines.push_back(single(node));
            }
        }
    }

    Inline single(const XmlNode& node) const {
        const QString markup = file_.text(node.outer);
        if (node.name == u"s" && node.attribute(u"c").toInt() < 2)
            return {Inline::Text, " ", markup};
        if (node.name == u"s" || node.name == u"tab" || node.name == u"line-break")
            return {Inline::Break, node.name == u"line-break" ? "\n" : "\t", markup};
        // Fields: dates, page numbers and references.
        if (isOdfText(node) && node.name != u"note" && !node.children.empty())
            return {Inline::Placeholder, node.allText(), markup};
        return {Inline::Standalone, {}, markup};
    }

    Splice& file_;
    Pass& pass_;
    QStringList codeStyles_{"Source_20_Text", "Preformatted_20_Text", "Teletype"};
};

} // namespace

QByteArray filterOdt(const SourceFile& file, Pass& pass) {
    Archive archive(file, "an OpenDocument text");
    const QString manifest = "META-INF/manifest.xml";
    if (archive.members().contains("encrypted-package") ||
        (archive.members().contains(manifest) && archive.read(manifest).contains(":encryption-data")))
        throw Error(QString("%1 is protected by a password. Save a copy without one.").arg(file.name));
    const auto filter = [&pass](Splice& xml, const XmlNode& root) { OdfReader(xml, pass).read(root); };
    archive.editXml("content.xml", filter);
    if (archive.members().contains("styles.xml")) // headers and footers
        archive.editXml("styles.xml", filter);
    return archive.finish();
}

} // namespace beamscope
