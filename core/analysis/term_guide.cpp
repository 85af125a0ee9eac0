#include "core/analysis/term_guide.h"

#include "core/analysis/steering.h"
#include "core/model/byte_pieces.h"
#include "core/terms/glossary.h"
#include "core/text/language.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace beamscope {
namespace {

/// A token translates a term if the term has this share of its attention on the source, and this much in all.
constexpr double kTermShare = 0.5;
constexpr double kTermAttention = 0.1;
/// With less of a share, the term's words were written for something else in the source.
constexpr double kOwnShare = 0.15;
constexpr std::size_t kMostGuidedTerms = 64;
constexpr int kMostSpelledForms = 40;

using Spellings = std::vector<std::vector<Token>>;

/// What comes before a term decides how it is spelled in pieces.
enum Joint { AfterSpace, AtStart, AfterMark, InCompound, kJoints };

struct GuidedTerm {
    std::vector<int> pieces; ///< of the source
    QStringList forms;
    qsizetype longest = 0;
    std::array<Spellings, kJoints> spellings;
};

/// Pieces begin with a space, so those of a text that is glued to another are found behind a mark.
void addSpelling(const Model& model, const QString& text, bool glued, Spellings& spellings) {
    const SplitText split = model.splitTarget(glued ? '(' + text : text);
    std::vector<Token> tokens;
    QString written;
    for (const Piece& piece : split.pieces) {
        if (glued && piece.span.start == 0)
            continue;
        if (piece.unknown)
            return;
        tokens.push_back(piece.id);
        written += model.pieceText(piece.id);
    }
    if (wholeCharactersOf(written).trimmed().compare(text, Qt::CaseInsensitive) == 0 &&
        std::ranges::count(spellings, tokens) == 0)
        spellings.push_back(std::move(tokens));
}

/// The model adds an ending by itself, and if made to choose among all would pick some that make no word. So only the
/// forms with another stem are put to it, and a changed vowel only for a source that may be a plural.
QStringList formsToForce(const QStringList& forms, const QStringList& targets, bool inflected) {
    QStringList chosen;
    for (const QString& form : forms) {
        const QString last = form.section(' ', -1);
        const auto fits = [&](const QString& target) {
            const QString base = target.section(' ', -1);
            return last == base || (!last.startsWith(base) && (inflected || last.startsWith(base.chopped(1))));
        };
        if (std::ranges::any_of(targets, fits))
            chosen << form;
    }
    return chosen.mid(0, kMostSpelledForms);
}

GuidedTerm guidedTerm(const Model& model, const SplitText& source, const TermUse& use, const QStringList& forms) {
    const Span span = use.span;
    const bool inflected = WordForms(model.info().from).basesOf(span.of(source.text)).size() > 1;
    GuidedTerm term{.forms = forms};
    for (int i = 0; i < source.pieces.size(); ++i)
        if (source.pieces[i].span.overlaps(span))
            term.pieces.push_back(i);
    for (const QString& form : forms)
        term.longest = std::max(term.longest, form.size());
    for (const QString& form : formsToForce(forms, use.targets, inflected)) {
        const bool plain = form.size() < 2 || !form[1].isUpper();
        addSpelling(model, form, false, term.spellings[AfterSpace]);
        addSpelling(model, plain ? form.front().toUpper() + form.mid(1) : form, false, term.spellings[AtStart]);
        addSpelling(model, form, true, term.spellings[AfterMark]);
        if (plain && !form.contains(' ') && form.front().isUpper())
            addSpelling(model, form.toLower(), true, term.spellings[InCompound]);
    }
    addSpelling(model, '-' + forms.front(), true, term.spellings[InCompound]);
    if (term.spellings[AtStart].empty())
        term.spellings[AtStart] = term.spellings[AfterSpace];
    for (const Joint joint : {AfterMark, InCompound})
        std::ranges::copy(term.spellings[AfterSpace], std::back_inserter(term.spellings[joint]));
    return term;
}

class TermGuide : public Guide {
public:
    TermGuide(const Model& model, std::vector<GuidedTerm> terms, bool later)
        : model_(model), terms_(std::move(terms)), later_(later) {}

    bool readsLater() const override { return later_; }
    bool needsAttention(const GuideState& state) const override {
        return state.writing < 0 && std::popcount(state.used) < terms_.size();
    }

    Ruling rule(const Prefix& prefix, const GuideState& state, Token next,
                std::span<const float> attention) const override {
        if (const int term = completedBy(prefix, state, next, attention); term >= 0)
            return {GuideState{state.used | std::uint64_t{1} << term}};
        if (state.writing >= 0)
            return {continued(prefix, state, next)};
        const int term = attendedIn(attention);
        if (term < 0 || isUsed(state, term))
            return {state};

        const auto [before, after] = endsOfText(model_, prefix, next, terms_[term].longest);
        const QString piece = after.mid(before.size());
        if (!hasBytePieces(model_.pieceText(next)) &&
            !std::ranges::any_of(piece, [](QChar character) { return character.isLetterOrNumber(); }))
            return {state};
        const Joint joint = before.isEmpty()            ? AtStart
                            : piece.startsWith(' ')     ? AfterSpace
                            : isWordPart(before.back()) ? InCompound
                                                        : AfterMark;
        GuideState begun{state.used, term};
        for (const std::vector<Token>& spelling : terms_[term].spellings[joint])
            if (std::ranges::count(begun.owed, spelling.front()) == 0)
                begun.owed.push_back(spelling.front());
        if (std::ranges::count(begun.owed, next) > 0)
            return {continued(prefix, begun, next)};
        // The model may be on its way to the term by other pieces.
        return {beginsForm(after, piece.size(), term) ? std::optional(state) : std::nullopt, begun};
    }

private:
    static double totalOf(std::span<const float> attention) {
        return std::accumulate(attention.begin(), attention.end(), 0.0);
    }
    static bool isUsed(const GuideState& state, int term) { return (state.used >> term & 1U) != 0; }

    double attentionOn(int term, std::span<const float> attention) const {
        double sum = 0;
        for (const int piece : terms_[term].pieces)
            sum += attention.empty() ? 0 : attention[piece];
        return sum;
    }

    int attendedIn(std::span<const float> attention) const {
        const double least = std::max(kTermAttention, kTermShare * totalOf(attention));
        for (int term = 0; term < terms_.size(); ++term)
            if (attentionOn(term, attention) >= least)
                return term;
        return -1;
    }

    /// Of a term that the source has twice, the use that is being written or looked at.
    int completedBy(const Prefix& prefix, const GuideState& state, Token next, std::span<const float> attention) const {
        int best = -1;
        for (int term = 0; term < terms_.size(); ++term) {
            if (isUsed(state, term) || (state.writing >= 0 && state.writing != term) ||
                attentionOn(term, attention) < kOwnShare * totalOf(attention))
                continue;
            const auto [before, after] = endsOfText(model_, prefix, next, terms_[term].longest);
            const int count = countForms(after, terms_[term].forms);
            if (count > 0 && count > countForms(before, terms_[term].forms) &&
                (best < 0 || attentionOn(term, attention) > attentionOn(best, attention)))
                best = term;
        }
        return best;
    }

    GuideState continued(const Prefix& prefix, const GuideState& state, Token next) const {
        std::vector<Token> written = prefix.tokens();
        written.erase(written.begin(), written.end() - state.written);
        written.push_back(next);
        GuideState after{state.used, state.writing, state.written + 1};
        for (const Spellings& spellings : terms_[state.writing].spellings)
            for (const std::vector<Token>& spelling : spellings)
                if (spelling.size() > written.size() && std::equal(written.begin(), written.end(), spelling.begin()) &&
                    std::ranges::count(after.owed, spelling[written.size()]) == 0)
                    after.owed.push_back(spelling[written.size()]);
        return after.owed.empty() ? GuideState{state.used | std::uint64_t{1} << state.writing} : after;
    }

    /// Whether the text ends in the beginning of a form, which takes in its whole last piece.
    bool beginsForm(const QString& text, qsizetype pieceLength, int term) const {
        for (qsizetype start = 0; start <= text.size() - pieceLength + 1 && start < text.size(); ++start)
            for (const QString& form : terms_[term].forms)
                if (form.startsWith(QStringView(text).sliced(start), Qt::CaseInsensitive))
                    return true;
        return false;
    }

    const Model& model_;
    std::vector<GuidedTerm> terms_;
    bool later_;
};

} // namespace

std::shared_ptr<const Guide> termGuide(const Model& model, const Sentence& sentence, const std::vector<Term>& terms) {
    if (terms.empty())
        return {};
    const Glossary glossary(terms, {}, model.info().to);
    std::vector<GuidedTerm> guided;
    for (const TermUse& use : glossary.find(sentence.source.text)) {
        if (use.targets.isEmpty() || guided.size() == kMostGuidedTerms)
            continue;
        if (GuidedTerm term = guidedTerm(model, sentence.source, use, glossary.formsOf(use));
            !term.spellings[AfterSpace].empty())
            guided.push_back(std::move(term));
    }
    return guided.empty() ? nullptr : std::make_shared<TermGuide>(model, std::move(guided), sentence.attention.later);
}

} // namespace beamscope
