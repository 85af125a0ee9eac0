#include "core/terms/memory_files.h"

#include "core/common/files.h"
#include "core/formats/paragraph.h"
#include "core/formats/xml.h"
#include "core/text/language_code.h"

#include <QCoreApplication>
#include <QFileInfo>

namespace beamscope {
namespace {

/// Spells the inline elements of a unit's two segments as literals. Their "x" attributes say which are the same.
class TmxUnitReader {
public:
    QString read(const XmlNode& segment) {
        pairs_.clear();
        unnamed_ = 0;
        return contentOf(segment);
    }

private:
    QString contentOf(const XmlNode& parent) {
        QString text;
        for (const XmlNode& node : parent.children) {
            if (node.name == u"bpt")
                text += '<' + (pairs_[node.attribute(u"i")] = numberOf(node)) + '>';
            else if (node.name == u"ept")
                text += pairs_.contains(node.attribute(u"i")) ? "</" + pairs_[node.attribute(u"i")] + '>' : QString();
            else if (node.name == u"hi")
                text += contentOf(node);
            else
                text += node.name.isEmpty() ? node.text : '<' + numberOf(node) + "/>";
        }
        return text;
    }

    QString numberOf(const XmlNode& node) {
        const QString name = node.attribute(u"x").isEmpty() ? '#' + QString::number(++unnamed_) : node.attribute(u"x");
        if (!names_.contains(name))
            names_ << name;
        return QString::number(names_.indexOf(name) + 1);
    }

    QStringList names_;
    QHash<QString, QString> pairs_; ///< from "i" to the number
    int unnamed_ = 0;
};

std::vector<MemoryEntry> tmxEntries(const QString& path, const QString& from, const QString& to) {
    const Splice file(path, readFile(path, kMaxTmxBytes), {}, kXmlDeclaration);
    const XmlNode root = parseXml(file);
    if (root.name != u"tmx" || root.child(u"body") == nullptr)
        throw Error(QString("%1 is not TMX: it has no <tmx> with a <body>.").arg(path));
    std::vector<MemoryEntry> entries;
    for (const XmlNode& unit : root.child(u"body")->children) {
        const auto segmentIn = [&unit](const QString& language) -> const XmlNode* {
            for (const XmlNode& variant : unit.children)
                if (variant.name == u"tuv" && isSameLanguage(variant.attribute(u"lang"), language))
                    return variant.child(u"seg");
            return nullptr;
        };
        const XmlNode* source = segmentIn(from);
        const XmlNode* target = segmentIn(to);
        if (TmxUnitReader reader; source != nullptr && target != nullptr)
            entries.push_back({from, to, reader.read(*source), reader.read(*target)});
    }
    return entries;
}

QString tmxVariant(const QString& language, const QString& text) {
    QString xml;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : literalPattern().globalMatch(text)) {
        const QString number = match.captured(2);
        const bool closes = match.capturedLength(1) > 0;
        const bool paired = text.contains('<' + number + '>') && text.contains("</" + number + '>');
        const QString element = match.captured().endsWith("/>") ? R"(<ph x="%1"/>)"
                                : !paired ? (closes ? R"(<it pos="end" x="%1"/>)" : R"(<it pos="begin" x="%1"/>)")
                                : closes  ? R"(<ept i="%1"/>)"
                                          : R"(<bpt i="%1" x="%1"/>)";
        xml += escapeXml(text.sliced(done, match.capturedStart() - done)) + element.arg(number);
        done = match.capturedEnd();
    }
    return QString("      <tuv xml:lang=\"%1\"><seg>%2</seg></tuv>\n")
        .arg(escapeXml(language), xml + escapeXml(text.sliced(done)));
}

} // namespace

std::vector<MemoryEntry> readMemoryFile(const QString& path, const QString& from, const QString& to) {
    std::vector<MemoryEntry> entries;
    if (QStringList{"po", "xlf", "xliff"}.contains(QFileInfo(path).suffix().toLower())) {
        const FileProse prose = readProse(openSourceFile(path));
        const auto fits = [](const QString& named, const QString& wanted) {
            return named.isEmpty() || isSameLanguage(named, wanted);
        };
        for (const TranslatedPair& pair : prose.translated)
            if (!pair.needsReview && fits(prose.from, from) && fits(prose.to, to))
                entries.push_back({from, to, pair.source, pair.target});
    } else {
        entries = tmxEntries(path, from, to);
    }
    if (entries.empty())
        throw Error(QString("%1 has no translations from \"%2\" into \"%3\".").arg(path, from, to));
    return entries;
}

void writeTmx(const QString& path, const std::vector<MemoryEntry>& entries) {
    QString xml = QString("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<tmx version=\"1.4\">\n"
                          "  <header creationtool=\"Beamscope\" creationtoolversion=\"%1\" segtype=\"sentence\" "
                          "o-tmf=\"Beamscope\" adminlang=\"en\" srclang=\"*all*\" datatype=\"unknown\"/>\n  <body>\n")
                      .arg(escapeXml(QCoreApplication::applicationVersion()));
    for (const auto& [from, to, source, target] : entries)
        xml += QString("    <tu srclang=\"%1\">\n").arg(escapeXml(from)) + tmxVariant(from, source) +
               tmxVariant(to, target) + "    </tu>\n";
    writeFile(path, (xml + "  </body>\n</tmx>\n").toUtf8());
}

} // namespace beamscope
