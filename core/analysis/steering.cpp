#include "core/analysis/steering.h"

#include "core/analysis/term_guide.h"
#include "core/model/byte_pieces.h"
#include "core/search/decoding.h"
#include "core/text/language.h"

#include <algorithm>

namespace beamscope {
namespace {

constexpr int kRepeatRun = 4;
constexpr int kMostPiecesInAWord = 12;

bool isInsideWord(const QString& text, qsizetype position) {
    return position > 0 && position < text.size() && isWordPart(text[position - 1]) && isWordPart(text[position]);
}

bool completesBan(const Model& model, const Prefix& prefix, Token next, const QString& ban) {
    const auto [before, text] = endsOfText(model, prefix, next, ban.size());
    const qsizetype earliest = std::max<qsizetype>(0, before.size() - ban.size() + 1);
    for (qsizetype at = earliest; (at = text.indexOf(ban, at, Qt::CaseInsensitive)) >= 0; ++at)
        if (!isInsideWord(text, at) && !isInsideWord(text, at + ban.size()))
            return true;
    return false;
}

bool repeatsRun(const Prefix& prefix, Token next) {
    if (prefix.length < kRepeatRun)
        return false;
    std::vector<Token> tokens = prefix.tokens();
    tokens.push_back(next);
    const auto run = tokens.end() - kRepeatRun;
    return std::search(tokens.begin(), tokens.end(), run, tokens.end()) != run;
}

/// What tokens add to the text of a prefix, with a leading space if they start a word. A part of a character is "…".
QString addedText(const Model& model, std::span<const Token> prefix, std::span<const Token> tokens) {
    constexpr std::size_t mostOpenBytes = 3;
    QString pieces;
    for (const Token token : prefix.last(std::min(mostOpenBytes, prefix.size())))
        pieces += model.pieceText(token);
    const qsizetype before = wholeCharactersOf(pieces).size();
    for (const Token token : tokens)
        pieces += model.pieceText(token);
    const QByteArray bytes = bytesOfPieces(pieces);
    const bool open = !bytes.isEmpty() && QString::fromUtf8(bytes).endsWith(QChar::ReplacementCharacter);
    return wholeCharactersOf(pieces).mid(before) + (open ? kPartOfCharacter : QString());
}

} // namespace

std::pair<QString, QString> endsOfText(const Model& model, const Prefix& prefix, Token next, qsizetype length) {
    QString pieces;
    for (const Prefix* up = &prefix; up->parent && wholeCharactersOf(pieces).size() <= length; up = up->parent.get())
        pieces.prepend(model.pieceText(up->token));
    return {wholeCharactersOf(pieces), wholeCharactersOf(pieces + model.pieceText(next))};
}

Constraints constraintsFor(const Model& model, const Steering& steering) {
    QStringList bans;
    for (const QString& ban : steering.bans)
        if (!ban.trimmed().isEmpty())
            bans << ban.simplified().normalized(QString::NormalizationForm_C);
    Constraints constraints{.prefix = steering.prefix};
    if (bans.isEmpty() && !steering.noRepeats && !steering.onlyText)
        return constraints;
    constraints.forbids = [&model, bans, noRepeats = steering.noRepeats,
                           onlyText = steering.onlyText](const Prefix& prefix, Token next) {
        if (next == model.endToken() || next == model.unknownTarget())
            return onlyText && (next != model.endToken() || prefix.length == 0);
        return (noRepeats && repeatsRun(prefix, next)) ||
               std::ranges::any_of(bans, [&](const QString& ban) { return completesBan(model, prefix, next, ban); });
    };
    return constraints;
}

Constraints constraintsFor(const Model& model, const Sentence& sentence, const Steering& steering) {
    Constraints constraints = constraintsFor(model, steering);
    constraints.guide = termGuide(model, sentence, steering.terms);
    return constraints;
}

Trace steeredSearch(const Model& model, const Sentence& sentence, const SearchOptions& options,
                    const Steering& steering, const Progress& progress) {
    BeamSearch search(sentence.tree, options, constraintsFor(model, sentence, steering));
    const QString what = QString("Searching with beam %1").arg(options.beam);
    while (advance({&search, 1}))
        progress.report(what, 0, 0);
    return search.trace();
}

std::vector<Token> typedTokens(const Model& model, const QString& text) {
    const SplitText split = model.splitTarget(text.simplified());
    if (const auto piece = std::ranges::find(split.pieces, true, &Piece::unknown); piece != split.pieces.end())
        throw Error(QString("This model cannot write “%1”: its vocabulary lacks it.").arg(piece->span.of(split.text)));
    if (split.pieces.size() >= kMaxOutputTokens)
        throw Error(QString("That text is longer than the limit of %1 tokens.").arg(kMaxOutputTokens));
    return split.tokens();
}

std::vector<Alternative> nextPieces(const Model& model, PrefixTree& tree, std::span<const Token> prefix, int count) {
    std::vector<Alternative> pieces;
    for (const Candidate& next : alternatives(tree, prefix, count + 1))
        if (next.token != model.unknownTarget() && pieces.size() < count)
            pieces.push_back({{next.token},
                              next.token == model.endToken() ? QString() : addedText(model, prefix, {&next.token, 1}),
                              next.logProb});
    return pieces;
}

std::vector<Alternative> nextWords(const Model& model, PrefixTree& tree, std::span<const Token> prefix, int count) {
    // Some first pieces will grow into the same word, so there are more of them than words wanted.
    std::vector<Alternative> words = nextPieces(model, tree, prefix, count + count / 2 + 1);
    std::shared_ptr<Prefix> start = tree.root();
    for (const Token token : prefix)
        start = tree.child(start, token);

    std::vector<std::pair<Alternative*, std::shared_ptr<Prefix>>> growing;
    for (Alternative& word : words)
        if (word.tokens.front() != model.endToken())
            growing.emplace_back(&word, tree.child(start, word.tokens.front()));
    while (!growing.empty()) {
        std::vector<Gap> gaps;
        for (const auto& [word, node] : growing)
            if (node->best.empty())
                gaps.push_back({&tree, node.get(), 1});
        fillGaps(gaps);
        for (auto& [word, node] : growing) {
            const Candidate next = node->best.front();
            std::vector<Token> tokens = word->tokens;
            tokens.push_back(next.token);
            const QString longer = addedText(model, prefix, tokens);
            const bool goesOn = word->text.trimmed().isEmpty() || !longer.startsWith(word->text) ||
                                isInsideWord(longer, word->text.size());
            if (!goesOn || next.token == model.endToken() || word->tokens.size() == kMostPiecesInAWord) {
                node.reset();
                continue;
            }
            word->tokens = std::move(tokens);
            word->text = longer;
            word->logProb += next.logProb;
            node = tree.child(node, next.token);
        }
        std::erase_if(growing, [](const auto& each) { return !each.second; });
    }

    std::ranges::stable_sort(words, std::greater(), &Alternative::logProb);
    std::vector<Alternative> distinct;
    for (Alternative& word : words) {
        const bool blank = word.text.trimmed().isEmpty() && word.tokens.front() != model.endToken();
        if (!blank && distinct.size() < count && std::ranges::count(distinct, word.text, &Alternative::text) == 0)
            distinct.push_back(std::move(word));
    }
    return distinct;
}

} // namespace beamscope
