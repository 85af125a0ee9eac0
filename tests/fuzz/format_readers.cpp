#include "core/common/error.h"
#include "core/common/files.h"
#include "core/terms/glossary.h"
#include "core/terms/glossary_files.h"
#include "core/terms/memory_files.h"
#include "readers.h"
#include "tests/support/documents.h"
#include "tests/support/pseudo_translation.h"

#include <random>

namespace beamscope::fuzz {
namespace {

/// An input is a suffix on a line of its own, and then the file. For "docx-body" and "odt-body" it is the XML alone,
/// which changes to an archive would never reach.
QByteArrayList formatSeeds() {
    // NOLINTBEGIN(bugprone-suspicious-missing-comma): most seeds take several lines
    return {
        "md\n---\ntitle: \"One\"\nsummary: >\n  Two\n---\n# Go on\n\n> [!NOTE]\n> See *the* [map](#go-on \"Tip\")  \n"
        "> and `x` <kbd>y</kbd> &amp; [ref][^1] ![a](b) $x$ \\* ~~no~~ <a@b.org>\n\n| a | b |\n|-|-|\n| _c_ | d |\n\n"
        "- [x] Done\n\n<p>Some\n<b>html</b></p>\n\n[ref]: /u\n[^1]: Note\n",
        "html\n<html lang=en><meta charset=utf-8><title>One</title><script>a<b</script><p>We <b>do<br>\nnot</b> "
        "<code>x</code> &#39; {{ a }} <img alt='Cat'><li translate=no>No<li><a>Home</a> <a>Up</a><!-- c -->",
        "srt\n1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<i>We will\nnot</i>\n\n2\n00:00:02,000 --> 00:00:03,000\n"
        "sell <b>it</b>.\n- JOHN: No\n",
        "vtt\nWEBVTT\n\nNOTE a\n\n00:01.000 --> 00:02.000 line:1\n<v Ann>One &amp; <00:01.500>two\n",
        "po\nmsgid \"\"\nmsgstr \"Plural-Forms: nplurals=2;\\n\"\n\n#, c-format\n#| msgid \"a\"\nmsgctxt \"c\"\n"
        "msgid \"One %s \\\"%d\\\"\\n\"\n\"more\"\nmsgid_plural \"Many\"\nmsgstr[0] \"\"\nmsgstr[1] \"\"\n",
        "xlf\n<xliff version='1.2'><file><body><trans-unit><source>One <g id='1'>two</g> <bpt id='2'>b</bpt>or<ept "
        "id='2'/><x ctype='lb'/><![CDATA[<so>]]></source><target/></trans-unit></body></file></xliff>",
        "json\n[{\"a\": \"One\\ntwo\", \"b\": [1, \"Go {n, plural, one {# x} other {# of {g, select, other {y}}}} "
        "on\"]}]",
        "csv\nTitle\nid;text\r\n1;\"One \"\"two\"\"\nthree\"\r\n2;Four\r\n",
        "docx-body\n<w:p><w:pPr/><w:r><w:rPr><w:b/></w:rPr><w:t>One</w:t><w:br/></w:r><w:hyperlink><w:r><w:t>two more"
        "</w:t></w:r></w:hyperlink><w:r><w:fldChar "
        "w:fldCharType='begin'/><w:instrText>HYPERLINK</w:instrText><w:fldChar "
        "w:fldCharType='separate'/><w:t>go</w:t><w:fldChar w:fldCharType='end'/><w:pict><w:p/></w:pict></w:r></w:p>",
        "odt-body\n<text:p>One <text:span>two<text:s/></text:span><text:note><text:p>Note</text:p></text:note>"
        "<text:line-break/>more</text:p>",
        "docx\n" + test::docxOf("<w:p><w:r><w:t>One</w:t></w:r></w:p>")};
    // NOLINTEND(bugprone-suspicious-missing-comma)
}

/// What a careless person might type: the words and codes in any order, some twice or not at all, and odd characters.
QString scrambled(const Segment& segment, std::minstd_rand& random) {
    static const QStringList oddities{"<", "&", "\"", "'",   "\\", "\n", "\n\n",
                                      "*", "|", ";",  "]]>", "\1", "字", "</1>"};
    QStringList pieces = test::pseudoTranslation(segment).split(' ');
    for (const InlineCode& code : segment.codes)
        pieces << code.span.of(segment.source);
    QString text = "x";
    for (qsizetype count = pieces.size(); count > 0; --count)
        text += pieces[random() % pieces.size()] + (random() % 3 == 0 ? oddities[random() % oddities.size()] : " ");
    return text;
}

void readFormat(const QByteArray& input) {
    const qsizetype lineEnd = input.indexOf('\n');
    QString suffix = QString::fromLatin1(input.left(lineEnd));
    QByteArray bytes = input.mid(lineEnd + 1);
    if (suffix.endsWith("-body"))
        bytes = suffix.startsWith("odt") ? test::odtOf(bytes) : test::docxOf(bytes);
    SourceFile file{"input", bytes, {.format = suffix.section('-', 0, 0)}};
    if (!formatOf(file).hasMarkup())
        return;
    const FileProse prose = readProse(file);
    QString joined;
    for (const Segment& segment : prose.layout.segments)
        joined += segment.gap + segment.span.of(prose.text);
    require(joined + prose.layout.tail == prose.text, "segments and gaps make up the text");
    try {
        require(test::translatedWith(file, &Segment::source) == bytes, "an unchanged file is the same bytes");
        std::minstd_rand random(input.size());
        file.options.to = prose.to.isEmpty() ? "pl" : prose.to;
        file.bytes =
            test::translatedWith(file, [&random](const Segment& segment) { return scrambled(segment, random); });
        readProse(file);
    } catch (const Error& error) {
        throw std::logic_error(std::string("what was read can be written and read again: ") + error.what());
    }
}

QByteArrayList termSeeds() {
    return {"Terms\nen,de\nvirtual reality,\"virtuelle Realität\"\nAcme\n",
            "<?xml version='1.0'?><tbx><conceptEntry><langSec xml:lang='en'><term>goods</term></langSec>"
            "<langSec xml:lang='de'><termSec><term>Ware</term></termSec></langSec></conceptEntry></tbx>",
            "<tmx><body><tu><tuv xml:lang='en'><seg>A <bpt i='1' x='1'/>b<ept i='1'/><ph/></seg></tuv>"
            "<tuv xml:lang='de'><seg><hi>C</hi><ph/></seg></tuv></tu></body></tmx>"};
}

void readTerms(const QByteArray& input) {
    if (!input.startsWith("<tmx")) {
        const Glossary glossary(readGlossary(fileHolding(input), "en", "de"), "en", "de");
        for (const Term& term : glossary.terms())
            glossary.missedIn(term.source, term.target);
        return;
    }
    Memory memory;
    memory.remember(readMemoryFile(fileHolding(input), "en", "de"));
    for (const MemoryEntry& entry : memory.entries())
        memory.similar("en", "de", entry.source);
    const QString path = fileHolding({});
    writeTmx(path, memory.entries());
    readMemoryFile(path, "en", "de");
}

} // namespace

Reader formatReader() {
    return {formatSeeds, readFormat};
}

Reader termsReader() {
    return {termSeeds, readTerms};
}

} // namespace beamscope::fuzz
