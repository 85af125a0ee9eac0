#include "core/terms/glossary.h"

#include "core/terms/tokens.h"
#include "core/text/language.h"

#include <QSet>

#include <algorithm>
#include <optional>

namespace beamscope {
namespace {

/// A shorter term is found within other words by chance.
constexpr int kShortestInCompound = 5;

QString foldedToken(const QString& text, Span token) {
    return token.of(text).toCaseFolded().replace(u'’', '\'').replace(u'‑', '-') + ' ';
}

bool isAcronym(const QString& text) {
    return text.isUpper() && !text.isLower();
}

} // namespace

Glossary::Glossary(std::vector<Term> terms, const QString& from, const QString& to)
    : terms_(std::move(terms)), sourceForms_(from), targetForms_(to) {
    for (int i = 0; i < terms_.size(); ++i) {
        QString key;
        for (const Span token : findTokens(terms_[i].source))
            index_[key += foldedToken(terms_[i].source, token)];
        if (key.isEmpty())
            continue;
        index_[key].push_back(i);
        capitalsMatter_ = capitalsMatter_ || terms_[i].source.front().isLower();
    }
}

/// "US" is not "us", and "Apple" is not "apple", but a term in small letters may begin a sentence.
bool Glossary::fitsCase(const Term& term, const QString& written) const {
    if (isAcronym(term.source))
        return written.startsWith(term.source.left(2));
    return !term.source.front().isUpper() || written.front().isUpper() || (!capitalsMatter_ && !term.target.isEmpty());
}

std::vector<TermUse> Glossary::find(const QString& source) const {
    const std::vector<Span> tokens = findTokens(source);
    std::vector<QStringList> bases;
    bases.reserve(tokens.size());
    for (const Span token : tokens)
        bases.push_back(sourceForms_.basesOf(foldedToken(source, token).chopped(1)));

    std::vector<TermUse> uses;
    for (std::size_t first = 0; first < tokens.size();) {
        std::optional<TermUse> longest;
        std::size_t next = first + 1;
        QStringList keys{QString()};
        for (std::size_t last = first; last < tokens.size() && !keys.isEmpty(); ++last) {
            QStringList longer;
            for (const QString& key : keys)
                for (const QString& base : bases[last])
                    if (index_.contains(key + base + ' '))
                        longer << key + base + ' ';
            keys = longer;
            // The keys begin with the least inflected, so "goods" is not taken for "good" if both are terms.
            TermUse use{{tokens[first].start, tokens[last].end}};
            for (auto key = keys.cbegin(); key != keys.cend() && use.targets.isEmpty(); ++key) {
                for (const int term : *index_.constFind(*key))
                    if (fitsCase(terms_[term], use.span.of(source)))
                        use.targets << terms_[term].target;
            }
            if (!use.targets.isEmpty()) {
                use.targets.removeAll(QString());
                use.targets.removeDuplicates();
                longest = std::move(use);
                next = last + 1;
            }
        }
        if (longest)
            uses.push_back(std::move(*longest));
        first = next;
    }
    return uses;
}

std::vector<Term> Glossary::termsToTranslate(const QString& source) const {
    std::vector<Term> terms;
    for (const auto& [span, targets] : find(source))
        for (const QString& target : targets)
            if (Term term{span.of(source), target}; std::ranges::count(terms, term) == 0)
                terms.push_back(std::move(term));
    return terms;
}

Segment Glossary::withKeptTerms(Segment segment) const {
    for (const TermUse& use : find(segment.source)) {
        const auto overlaps = [&use](const InlineCode& code) { return code.span.overlaps(use.span); };
        if (use.targets.isEmpty() && std::ranges::none_of(segment.codes, overlaps))
            segment.codes.push_back({use.span, InlineCode::Kind::Placeholder});
    }
    std::ranges::sort(segment.codes, {}, [](const InlineCode& code) { return code.span.start; });
    return segment;
}

std::vector<TermUse> Glossary::missedIn(const QString& source, const QString& translation) const {
    // A term that the source repeats may well be a pronoun the second time.
    std::vector<TermUse> uses = find(source);
    std::erase_if(uses, [&](const TermUse& use) {
        return use.targets.isEmpty() ? translation.contains(use.span.of(source))
                                     : countForms(translation, formsOf(use)) > 0;
    });
    return uses;
}

QStringList Glossary::formsOf(const TermUse& use) const {
    QStringList forms;
    for (const QString& target : use.targets)
        forms << targetForms_.formsOfTerm(target);
    return forms;
}

int countForms(const QString& text, const QStringList& forms) {
    QSet<qsizetype> starts;
    for (const QString& form : forms) {
        const Qt::CaseSensitivity sensitivity = isAcronym(form) ? Qt::CaseSensitive : Qt::CaseInsensitive;
        for (qsizetype at = 0; (at = text.indexOf(form, at, sensitivity)) >= 0; ++at)
            if (at == 0 || form.size() >= kShortestInCompound || !isWordPart(text[at - 1]) || !isWordPart(text[at]))
                starts.insert(at);
    }
    return static_cast<int>(starts.size());
}

} // namespace beamscope
