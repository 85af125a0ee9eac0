#include "core/translation/spelling.h"

#include "core/text/rewrite.h"

#include <QRegularExpression>

#include <algorithm>

namespace beamscope {

QString spellUnknown(const QString& language, const SplitText& target, int piece) {
    struct Rule {
        QString language;
        QRegularExpression pattern; ///< with _ for the unknown token
        QString letter;
    };
    const auto rule = [](const char* language, const char* pattern, const char* letter) {
        return Rule{language, QRegularExpression(QString::fromUtf8(pattern)), QString::fromUtf8(letter)};
    };
    static const std::vector<Rule> rules{
        rule("de", R"((?<!\p{L})_(ff|st(er|lich)|ko|ku|l(?!te)|rt|de|fen|PNV))", "Ö"),
        rule("de", R"((?<!\p{L})_(nder|r[zgam]|gy|hn|u[ßs]|thi|pfel|mter|ngst|lte|qu|sthe|ste|ther))", "Ä"),
        rule("fr", R"((?<!\p{L})_ )", "À"),
        rule("fr", R"((?<!\p{L})_t(re|es))", "Ê"),
        rule("fr", R"((?<!\p{L})_le)", "Î"),
        rule("fr", R"((Isra|No)_l)", "ë"),
        rule("fr", R"(\p{L}[ao]_\p{Ll})", "ï"),
        rule("ro", R"((?<!\p{L})_[nm])", "Î"),
    };
    const int at = target.pieces[piece].span.start;
    const int from = std::max(0, at - 4);
    const QString context = target.text.mid(from, at - from) + '_' + target.text.mid(at, 6);
    for (const Rule& candidate : rules)
        if (candidate.language == language && context.contains(candidate.pattern))
            return candidate.letter;
    return {};
}

void spellUnknowns(const Model& model, ModelReview& review) {
    std::vector<Replacement> letters;
    for (int i = 0; i < review.target.pieces.size(); ++i)
        if (const Piece& piece = review.target.pieces[i]; piece.id == model.unknownTarget())
            letters.push_back({{piece.span.start, piece.span.start}, spellUnknown(model.info().to, review.target, i)});
    if (letters.empty())
        return;
    const Rewrite spelled(review.target.text, letters);
    const auto move = [&](Span& span) {
        const auto first = std::ranges::find(letters, span.start, [](const Replacement& r) { return r.span.start; });
        const bool extends = first != letters.end() && span.length() > 0;
        span = spelled.forward(span);
        span.start -= extends ? static_cast<int>(first->text.size()) : 0;
    };
    for (Piece& piece : review.target.pieces)
        piece.span = spelled.forward(piece.span);
    for (Word& word : review.target.words)
        move(word.span);
    for (Finding& finding : review.review.findings)
        if (!finding.inSource)
            move(finding.span);
    review.target.text = spelled.text();
}

} // namespace beamscope
