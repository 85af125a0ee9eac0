#include "core/formats/messages.h"

#include "core/formats/plurals.h"
#include "core/text/icu_message.h"
#include "core/text/words.h"

#include <QRegularExpression>

namespace beamscope {
namespace {

/// Each choice multiplies the branches of those before it, so past this many they are translated in pieces.
constexpr int kMostWholeBranches = 32;

class MessageTranslator {
public:
    MessageTranslator(const QString& to, Pass& pass) : to_(to), pass_(pass) {}

    bool changed() const { return changed_; }

    /// `counted` is the argument that "#" stands for, and `copies` the number of branches that the caller has made.
    QString translate(const QString& message, const QString& counted, int copies) {
        const std::optional<MessageChoice> choice = findMessageChoice(message);
        if (!choice)
            return translateText(message, !counted.isEmpty());
        QString before = message.left(choice->span.start);
        QString after = message.sliced(choice->span.end);
        const bool counts = choice->kind != MessageChoice::Select;
        copies *= static_cast<int>(choice->branches.size());
        // The words around a choice move into its branches, since they change with it in other languages.
        const bool whole = copies <= kMostWholeBranches && hasLetterOrDigit(before + after) &&
                           (!counted.isEmpty() || !(before + after).contains('#'));
        if (whole && !counted.isEmpty())
            for (QString* text : {&before, &after})
                *text = withoutNumberSigns(*text, counted);

        QString written = whole ? QString() : translateText(before, !counted.isEmpty());
        QStringList keywords;
        int done = choice->span.start;
        for (const auto& [keyword, text] : choice->branches)
            keywords << keyword.of(message);
        for (const auto& [keyword, text] : choice->branches) {
            const QString branch = translate(whole ? before + text.of(message) + after : text.of(message),
                                             counts ? choice->argument : counted, std::min(copies, kMostWholeBranches));
            written += Span{done, keyword.start}.of(message);
            if (counts && keyword.of(message) == "other")
                for (const QString& category : pluralCategories(to_, choice->kind == MessageChoice::Ordinal))
                    written += keywords.contains(category) ? QString() : category + " {" + branch + "} ";
            written += Span{keyword.start, text.start}.of(message) + branch;
            done = text.end;
        }
        written += Span{done, choice->span.end}.of(message);
        return whole ? written : written + translate(after, counted, 1);
    }

private:
    /// Within another choice, "#" would stand for another number or for none.
    static QString withoutNumberSigns(QString text, const QString& counted) {
        const std::optional<MessageChoice> choice = findMessageChoice(text);
        if (!choice)
            return text.replace('#', '{' + counted + ", number}");
        return withoutNumberSigns(text.left(choice->span.start), counted) + choice->span.of(text) +
               withoutNumberSigns(text.sliced(choice->span.end), counted);
    }

    QString translateText(const QString& text, bool counts) {
        Inlines inlines;
        const QStringList stretches = counts ? text.split('#') : QStringList{text};
        for (const QString& stretch : stretches) {
            if (&stretch != &stretches.front())
                inlines.push_back({Inline::Verbatim, "#"});
            addText(inlines, QString(stretch).replace("''", "’"));
        }
        const std::optional<Inlines> translation = pass_.translate(std::move(inlines));
        changed_ = changed_ || translation;
        return translation ? joinMarkup(*translation, std::identity()) : text;
    }

    const QString& to_;
    Pass& pass_;
    bool changed_ = false;
};

} // namespace

std::optional<QString> translateMessage(const QString& message, const QString& to, Pass& pass) {
    std::optional<QString> translation;
    if (findMessageChoice(message)) {
        MessageTranslator translator(to, pass);
        if (const QString written = translator.translate(message, {}, 1); translator.changed())
            translation = written;
    } else {
        translation = pass.translateString(message);
    }
    // In "l'{name}", ICU would take the apostrophe for a quotation mark. Other libraries would show a doubled one.
    static const QRegularExpression quoting(R"((?<=\p{L})'(?=[{}#]))");
    if (translation && !message.contains(quoting))
        translation->replace(quoting, "’");
    return translation;
}

} // namespace beamscope
