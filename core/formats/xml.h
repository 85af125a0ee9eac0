#pragma once

#include "core/formats/splice.h"

#include <vector>

namespace beamscope {

inline constexpr int kMaxXmlDepth = 200;

/// Finds the encoding in an XML declaration, for a Splice.
extern const char* const kXmlDeclaration;

/// An element, or with no name a text, comment or processing instruction, and where it stands in its file.
struct XmlNode {
    QString name;   ///< without its prefix
    QString prefix; ///< with its colon
    QString space;  ///< the namespace
    QString text;   ///< of a text; never empty there
    Span outer;
    Span inner;                                          ///< between its tags; empty at the end of <a/>
    std::vector<std::pair<QString, QString>> attributes; ///< by their names without prefixes
    std::vector<XmlNode> children;

    Span startTag() const { return {outer.start, inner.start}; }
    Span endTag() const { return {inner.end, outer.end}; }
    QString attribute(QStringView name) const;
    /// The first child of that name in its own namespace, or null.
    const XmlNode* child(QStringView name) const;
    /// The text within it at any depth.
    QString allText() const;
};

/// The root element. Nothing is loaded from outside the file. Throws Error, naming the line, if the file is not well
/// formed, declares entities, or nests deeper than kMaxXmlDepth.
XmlNode parseXml(const Splice& file);

/// For text and for attributes in double quotes. Characters that XML cannot hold are left out.
QString escapeXml(const QString& text);

/// A start tag with an attribute changed or added.
QString withAttribute(QString tag, const QString& name, const QString& value);

} // namespace beamscope
