#include "core/formats/archive.h"
#include "core/formats/pass.h"

#include <QRegularExpression>

namespace beamscope {
namespace {

bool isWordElement(const XmlNode& node, QStringView name) {
    return node.name == name && node.space.contains(u"wordprocessingml");
}

bool isCodeStyle(const XmlNode* properties, QStringView style) {
    static const QRegularExpression code("^(HTML|Source|Verbatim)?(Code|Preformatted|Char)(Char|Block|Text)?$");
    const XmlNode* found = properties != nullptr ? properties->child(style) : nullptr;
    return found != nullptr && found->attribute(u"val").contains(code);
}

void filterWordNode(Splice& file, const XmlNode& node, Pass& pass);

/// Word cuts a paragraph into runs wherever its look, its language or its history changes. Here the look of most of
/// the text is the plain one, and each stretch of another look is a pair of codes. Runs are then written anew.
class WordParagraph {
public:
    WordParagraph(Splice& file, const XmlNode& paragraph, Pass& pass) : file_(file), w_(paragraph.prefix), pass_(pass) {
        span_ = paragraph.inner;
        if (const XmlNode* properties = paragraph.child(u"pPr"))
            span_.start = properties->outer.end;
        addChildren(paragraph);
    }

    void translate() {
        const auto most = std::max_element(amounts_.cbegin(), amounts_.cend());
        const QString plain = most == amounts_.cend() ? QString() : most.key();
        if (const std::optional<Inlines> translation = pass_.translate(withLooks(plain)))
            file_.replace(span_, write(*translation, plain));
    }

private:
    /// The `pair` of a Text is its look, until withLooks() makes codes of that.
    Inlines withLooks(const QString& plain) const {
        Inlines inlines;
        QString look = plain;
        const auto changeTo = [&](const QString& next) {
            if (next != look && look != plain)
                inlines.push_back({.kind = Inline::Closing, .pair = look});
            if (next != look && next != plain)
                inlines.push_back({.kind = Inline::Opening, .pair = next});
            look = next;
        };
        for (const Inline& piece : inlines_) {
            if (piece.kind == Inline::Text || piece.kind == Inline::Opening || piece.kind == Inline::Closing)
                changeTo(piece.kind == Inline::Text ? piece.pair : plain);
            inlines.push_back(piece);
        }
        changeTo(plain);
        return inlines;
    }

    QString write(const Inlines& inlines, const QString& plain) const {
        QString xml;
        QStringList looks{plain};
        QString text;
        const auto endRun = [&] {
            if (!text.isEmpty())
                xml +=
                    run(properties_.value(looks.back()),
                        QString(R"(<%1t xml:space="preserve">%2</%1t>)").arg(w_, escapeXml(std::exchange(text, {}))));
        };
        for (const Inline& piece : inlines) {
            if (piece.kind == Inline::Text) {
                text += piece.text;
                continue;
            }
            endRun();
            if (!piece.markup.isEmpty())
                xml += piece.markup;
            else if (piece.kind == Inline::Opening)
                looks << piece.pair;
            else if (piece.kind == Inline::Closing)
                looks.removeLast();
        }
        endRun();
        return xml;
    }

    QString run(const QString& properties, const QString& content) const {
        return QString("<%1r>%2%3</%1r>").arg(w_, properties, content);
    }

    /// Whatever may hold paragraphs of its own, such as a text box, is translated on the way.
    QString markupOf(const XmlNode& node) {
        filterWordNode(file_, node, pass_);
        return file_.text(node.outer);
    }

    void addChildren(const XmlNode& parent) {
        static const QStringList containers{"hyperlink", "ins", "moveTo", "smartTag", "customXml", "dir", "bdo", "sdt"};
        for (const XmlNode& node : parent.children) {
            if (node.name.isEmpty() || node.outer.start < span_.start || node.name == u"proofErr")
                continue;
            if (isWordElement(node, u"r"))
                addRun(node);
            else if (containers.contains(node.name) && node.child(u"r") != nullptr)
                addContainer(node, node);
            else if (const XmlNode* content = node.child(u"sdtContent"))
                addContainer(node, *content);
            else if (node.name == u"fldSimple" || node.name.startsWith(u"oMath"))
                add({Inline::Placeholder, node.allText(), file_.text(node.outer)});
            else
                add({Inline::Standalone, {}, file_.text(node.outer)});
        }
    }

    void addContainer(const XmlNode& node, const XmlNode& content) {
        Span inner = content.inner;
        for (const XmlNode& child : content.children)
            if (child.name.endsWith(u"Pr"))
                inner.start = child.outer.end;
        const int start = std::exchange(span_.start, inner.start);
        add({Inline::Opening, {}, file_.text({node.outer.start, inner.start}), node.name});
        addChildren(content);
        add({Inline::Closing, {}, file_.text({inner.end, node.outer.end}), node.name});
        span_.start = start;
    }

    void addRun(const XmlNode& node) {
        static const QRegularExpression unseen(
            R"(<(\w+:)?(lang|noProof|rFonts \w+:hint="\w+"(?=/))\b[^<>]*/>|</?(\w+:)?rPr/?>)");
        const XmlNode* found = node.child(u"rPr");
        const QString properties = found != nullptr ? found->outer.of(file_.source()) : QString();
        const QString look = '=' + QString(properties).remove(unseen);
        if (!properties_.contains(look))
            properties_[look] = properties;
        for (const XmlNode& child : node.children) {
            if (child.name.isEmpty() || &child == found || child.name == u"lastRenderedPageBreak")
                continue;
            Inline piece{Inline::Standalone, {}, run(properties, markupOf(child))};
            if (child.name == u"fldChar") {
                addFieldMark(child.attribute(u"fldCharType"), piece.markup);
                continue;
            }
            if (child.name == u"instrText" && !fields_.empty())
                fields_.back().instruction += child.allText();
            if (child.name == u"t" && !isCodeStyle(found, u"rStyle") && !withinComputedField())
                piece = {Inline::Text, child.allText(), {}, look};
            else if (child.name == u"t")
                piece = {Inline::Placeholder, child.allText(), piece.markup};
            else if (child.name == u"noBreakHyphen" && !withinComputedField())
                piece = {Inline::Text, "‑", {}, look};
            else if (child.name == u"br" || child.name == u"cr" || child.name == u"tab" || child.name == u"ptab")
                piece = {Inline::Break, child.name.endsWith(u"tab") ? "\t" : "\n", piece.markup};
            if (child.name != u"softHyphen")
                add(std::move(piece));
        }
    }

    /// A field is "begin", an instruction, "separate", a result and "end". The words of a link, and the entries of a
    /// table of contents, are prose. Any other result is computed, and the whole field is one code.
    void addFieldMark(const QString& type, const QString& markup) {
        static const QRegularExpression prose(R"(^\s*(HYPERLINK|TOC|INDEX|FORMTEXT)\b)");
        const bool computed = withinComputedField();
        if (type == "begin") {
            add({Inline::Standalone, {}, markup});
            fields_.push_back({.computed = true, .nested = computed});
        } else if (fields_.empty()) {
            add({Inline::Standalone, {}, markup});
        } else {
            add({computed ? Inline::Standalone : Inline::Closing, {}, markup, "field"});
            if (type == "end") {
                fields_.pop_back();
            } else if (computed && !fields_.back().nested && fields_.back().instruction.contains(prose)) {
                fields_.back().computed = false;
                inlines_.back().kind = Inline::Opening;
                inlines_.back().pair = "field";
            }
        }
    }

    bool withinComputedField() const { return !fields_.empty() && fields_.back().computed; }

    void add(Inline piece) {
        if (withinComputedField()) {
            inlines_.back().kind = piece.kind == Inline::Placeholder ? piece.kind : inlines_.back().kind;
            inlines_.back().text += piece.kind == Inline::Placeholder ? piece.text : QString();
            inlines_.back().markup += piece.markup;
        } else if (piece.kind != Inline::Text || !piece.text.isEmpty()) {
            if (piece.kind == Inline::Text)
                amounts_[piece.pair] += piece.text.size();
            inlines_.push_back(std::move(piece));
        }
    }

    struct Field {
        QString instruction;
        bool computed;
        bool nested; ///< in a computed one
    };

    Splice& file_;
    QString w_; ///< the prefix of Word's elements
    Pass& pass_;
    Span span_;
    Inlines inlines_;
    std::vector<Field> fields_;
    QMap<QString, qsizetype> amounts_;   ///< characters of each look
    QHash<QString, QString> properties_; ///< of the first run of each look
};

void filterWordNode(Splice& file, const XmlNode& node, Pass& pass) {
    if (isWordElement(node, u"p")) {
        if (!isCodeStyle(node.child(u"pPr"), u"pStyle"))
            WordParagraph(file, node, pass).translate();
        return;
    }
    // A picture's description.
    if (node.name == u"docPr")
        if (const std::optional<QString> translation = pass.translateString(node.attribute(u"descr")))
            file.replace(node.startTag(), withAttribute(node.startTag().of(file.source()), "descr", *translation));
    for (const XmlNode& child : node.children)
        filterWordNode(file, child, pass);
}

} // namespace

QByteArray filterDocx(const SourceFile& file, Pass& pass) {
    Archive archive(file, "a Word document");
    const auto filter = [&pass](Splice& xml, const XmlNode& root) { filterWordNode(xml, root, pass); };
    // Word on the web calls the main part document2.xml.
    const QStringList main = archive.members().filter(QRegularExpression(R"(^word/document\d*\.xml$)"));
    archive.editXml(main.value(0, "word/document.xml"), filter);
    for (const QString& part :
         archive.members().filter(QRegularExpression(R"(^word/(header|footer|footnotes|endnotes|comments)\d*\.xml$)")))
        archive.editXml(part, filter);
    return archive.finish();
}

} // namespace beamscope
