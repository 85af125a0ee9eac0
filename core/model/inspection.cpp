#include "core/model/inspection.h"

#include <algorithm>

namespace beamscope {

Inspection Inspection::of(const Model& model, const Sentence& sentence, Trace trace) {
    Inspection inspection{sentence.source, sentence.attention, std::move(trace), model.endToken()};
    for (const auto& step : inspection.trace.steps)
        for (const auto* entries : {&step->beam, &step->losers})
            for (const Entry& entry : *entries)
                if (const auto [place, added] = inspection.pieces.try_emplace(entry.token); added)
                    place->second = model.pieceText(entry.token);
    return inspection;
}

bool Inspection::hasTokenScores() const {
    return !imported || std::ranges::none_of(imported->items, [](const auto& item) { return item.logProbs.empty(); });
}

QString Inspection::piece(Token token) const {
    const auto found = pieces.find(token);
    return found == pieces.end() ? QString() : found->second;
}

SplitText Inspection::join(std::span<const Token> tokens) const {
    std::vector<Piece> places;
    QString joined = joinPieces(tokens, std::bind_front(&Inspection::piece, this), endToken, &places);
    SplitText split = SplitText::from(std::move(joined), std::move(places));
    if (std::ranges::none_of(split.pieces, &Piece::unknown))
        return split;

    // Unknown tokens are all alike, so they are joined again by their positions.
    QStringList texts;
    std::vector<Token> positions;
    auto lacking = source.pieces.begin();
    for (const Piece& each : split.pieces) {
        positions.push_back(static_cast<Token>(texts.size()));
        texts << (each.unknown && spell ? spell(split, positions.back()) : piece(each.id));
        if (each.unknown && texts.back().isEmpty()) {
            lacking = std::find_if(lacking, source.pieces.end(), std::mem_fn(&Piece::unknown));
            texts.back() = lacking == source.pieces.end() ? "�" : lacking++->span.of(source.text);
        }
    }
    std::vector<Piece> spelled;
    joined = joinPieces(
        positions, [&texts](Token position) { return texts[position]; }, kNoToken, &spelled);
    for (std::size_t i = 0; i < spelled.size(); ++i)
        split.pieces[i].span = spelled[i].span;
    return SplitText::from(std::move(joined), std::move(split.pieces));
}

QString Inspection::text(std::span<const Token> tokens) const {
    return join(tokens).text;
}

Entry entryAfter(const Prefix& prefix, Token token, bool finished, double logProb, const SearchOptions& options) {
    const Measures measures{logProb, lengthNorm(prefix.length + 1, options), prefix.focus->score(options.beta),
                            coveragePenalty(prefix.focus->logCoverage)};
    return {.token = token,
            .length = prefix.length + 1,
            .finished = finished,
            .measures = measures,
            .score = scoreOf(measures, options.scoring.step, options).total(),
            .focus = prefix.focus};
}

} // namespace beamscope
