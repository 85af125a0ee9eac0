#include "core/formats/bilingual.h"
#include "core/formats/messages.h"
#include "core/formats/pass.h"
#include "core/formats/plurals.h"
#include "core/formats/po_entries.h"
#include "core/text/language.h"
#include "core/text/language_code.h"

#include <QRegularExpression>

namespace beamscope {
namespace {

constexpr int kMostPluralForms = 6;

QRegularExpression headerLine(const QString& name) {
    return QRegularExpression("(?mi)^" + name + R"(:[ \t]*(.*))");
}

QString headerValue(const QString& header, const QString& name) {
    return headerLine(name).match(header).captured(1).trimmed();
}

void setHeaderValue(QString& header, const QString& name, const QString& value) {
    if (const QRegularExpressionMatch line = headerLine(name).match(header); line.hasMatch())
        header.replace(line.capturedStart(), line.capturedLength(), name + ": " + value);
    else
        header += (header.isEmpty() || header.endsWith('\n') ? "" : "\n") + name + ": " + value + '\n';
}

/// printf takes its arguments in order, so a translation that has moved them must number them.
QString withArgumentNumbers(const QString& source, const QString& translation) {
    static const QRegularExpression directive(R"(%%(*SKIP)(*F)|%[-+#0]*+\d*+(?:\.\d++)?[hlzjtL]{0,2}[diouxXeEfgGcsp])");
    const auto directivesOf = [](const QString& text) {
        QStringList found;
        for (const QRegularExpressionMatch& match : directive.globalMatch(text))
            found << match.captured();
        return found;
    };
    QStringList wanted = directivesOf(source);
    const QStringList found = directivesOf(translation);
    if (wanted == found || !std::ranges::is_permutation(wanted, found))
        return translation;
    return replacedMatches(translation, directive, [&wanted](const QRegularExpressionMatch& match) -> QString {
        const qsizetype argument = wanted.indexOf(match.captured());
        wanted[argument].clear();
        return match.captured().insert(1, QString::number(argument + 1) + '$');
    });
}

/// Where a short label marks its access key, as in "&Open" and "Sa_ve As", or -1.
qsizetype accessKeyIn(const QString& label) {
    static const QRegularExpression marked(
        R"(^(?=.{1,40}$)(?:\p{Lu}(?:[^&_]*\s|\p{L}*))?([&_])(?=\p{L})(?!\w+;|(?<=\p{Lu}.)\p{Lu})[^&_]*$)");
    return marked.match(label).capturedStart(1);
}

/// The same key if the translation has that letter, else its first.
QString withAccessKey(QString translation, QChar mark, QChar key) {
    static const QRegularExpression word(R"((?<!\S)\p{L}++)");
    qsizetype first = -1;
    for (const QRegularExpressionMatch& match : word.globalMatch(QString(translation))) {
        if (const qsizetype at = match.capturedView().indexOf(key, 0, Qt::CaseInsensitive); at >= 0)
            return translation.insert(match.capturedStart() + at, mark);
        first = first < 0 ? match.capturedStart() : first;
    }
    if (first < 0 || isUnspaced(translation[first]))
        return translation + '(' + mark + key.toUpper() + ')';
    return translation.insert(first, mark);
}

class PoFiller {
public:
    PoFiller(Splice& po, const QString& to, PluralForms forms, Pass& pass)
        : po_(po), to_(to), forms_(std::move(forms)), pass_(pass) {}

    void note(const PoEntry& entry) {
        const int line = po_.lineAt(entry.start);
        const bool fuzzy = entry.flags && entry.flags->of(po_.source()).contains("fuzzy");
        if (!entry.plural || entry.translations.size() > 1)
            pass_.noteTranslated({entry.id, entry.translations.value(entry.plural ? forms_.singular : 0), line, fuzzy});
        if (entry.plural)
            pass_.noteTranslated({*entry.plural, entry.translations.back(), line, fuzzy});
    }

    void fill(const PoEntry& entry) {
        const QString flags = entry.flags ? entry.flags->of(po_.source()) : QString();
        const std::optional<QString> one = translate(entry.id, flags);
        const std::optional<QString> many = entry.plural ? translate(*entry.plural, flags) : std::nullopt;
        if (!one && !many)
            return;
        QStringList fields;
        if (!entry.plural)
            fields << poField("msgstr", *one, po_.lineEnd());
        // A form that also serves 21 must have a place for the number.
        const bool hasSingular = forms_.count > 1 && (forms_.singularIsOnlyOne || !entry.plural ||
                                                      entry.id.count('%') >= entry.plural->count('%'));
        for (int form = 0; entry.plural && form < forms_.count; ++form)
            fields << poField(QString("msgstr[%1]").arg(form),
                              hasSingular && form == forms_.singular ? one.value_or(entry.id)
                                                                     : many.value_or(*entry.plural),
                              po_.lineEnd());
        po_.replace(entry.translationSpan, fields.join(po_.lineEnd()));
        if (!entry.flags)
            po_.insert(entry.start, "#, fuzzy" + po_.lineEnd());
        else if (!flags.contains("fuzzy"))
            po_.insert(entry.flags->start, " fuzzy,");
    }

private:
    std::optional<QString> translate(const QString& source, const QString& flags) {
        static const QRegularExpression printfFlag(R"((?<![\w-])(c|objc|php|java-printf|perl)-format)");
        const qsizetype key = accessKeyIn(source);
        std::optional<QString> translation =
            translateMessage(key < 0 ? source : QString(source).remove(key, 1), to_, pass_);
        if (translation && key >= 0)
            translation = withAccessKey(*translation, source[key], source[key + 1]);
        return translation && flags.contains(printfFlag) ? withArgumentNumbers(source, *translation) : translation;
    }

    Splice& po_;
    const QString& to_;
    PluralForms forms_;
    Pass& pass_;
};

} // namespace

QByteArray filterPo(const SourceFile& file, Pass& pass) {
    Splice po(file, R"(Content-Type:[^"]*?\bcharset=(?!CHARSET)([\w:.-]+))");
    std::vector<PoEntry> entries = parsePo(po);
    const auto found = std::ranges::find_if(entries, &PoEntry::isHeader);
    const std::optional<PoEntry> head = found == entries.end() ? std::nullopt : std::optional(*found);
    std::erase_if(entries, [](const PoEntry& entry) { return entry.id.isEmpty(); });

    const QString& to = file.options.to;
    QString header = head ? head->translations.front() : QString();
    const QString language = headerValue(header, "Language");
    if (needsTargetLanguage(file, pass, headerValue(header, "X-Source-Language"), language,
                            std::ranges::any_of(entries, &PoEntry::isTranslated)))
        setHeaderValue(header, "Language", to);

    // The file's own plural forms stand if translations rest on them.
    PluralForms forms = pluralForms(to);
    const int stated = QRegularExpression(R"(nplurals *= *(\d+))").match(header).captured(1).toInt();
    const bool relied = isSameLanguage(language, to) || std::ranges::any_of(entries, [](const PoEntry& entry) {
                            return entry.plural && entry.isTranslated();
                        });
    if (stated > 0 && stated <= kMostPluralForms && relied)
        forms = {stated, stated == forms.count ? forms.singular : 0, forms.singularIsOnlyOne};
    else if (header.contains("Plural-Forms") || std::ranges::any_of(entries, [](const auto& e) { return !!e.plural; }))
        setHeaderValue(header, "Plural-Forms", forms.header);
    if (!header.contains("charset=") || header.contains("charset=CHARSET"))
        setHeaderValue(header, "Content-Type", "text/plain; charset=" + po.encoding());

    PoFiller filler(po, to, forms, pass);
    for (const PoEntry& entry : entries)
        entry.isTranslated() ? filler.note(entry) : filler.fill(entry);
    const QString field = poField("msgstr", header, po.lineEnd());
    if (po.changed() && !head)
        po.prepend("msgid \"\"" + po.lineEnd() + field + po.lineEnd() + po.lineEnd());
    else if (po.changed() && header != head->translations.front())
        po.replace(head->translationSpan, field);
    return po.bytes();
}

} // namespace beamscope
