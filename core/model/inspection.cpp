#include "core/model/inspection.h"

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

QString Inspection::piece(Token token) const {
    const auto found = pieces.find(token);
    return found == pieces.end() ? QString() : found->second;
}

SplitText Inspection::join(std::span<const Token> tokens) const {
    std::vector<Piece> places;
    QString joined = joinPieces(tokens, std::bind_front(&Inspection::piece, this), endToken, &places);
    return SplitText::from(std::move(joined), std::move(places));
}

QString Inspection::text(std::span<const Token> tokens) const {
    return join(tokens).text;
}

} // namespace beamscope
