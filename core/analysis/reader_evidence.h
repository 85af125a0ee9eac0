#pragma once

#include "core/analysis/risk_model.h"
#include "core/model/reader/reading.h"

namespace beamscope {

/// One side of a pair, as the second reader read it.
struct ReadText {
    const QString& text;
    const QString& language;
    std::vector<Span> words;
    const Reading& reading;
    const Vectors& toneAxes;
};

/// What the second reader says of a source and a translation.
struct ReaderEvidence {
    std::vector<Features> sourceWords; ///< how each word stands to the other side
    std::vector<Features> targetWords;
    Alignment links;                  ///< [source words][target words]
    double similarity = 0;            ///< of the two meanings
    Features whole;                   ///< how the two texts stand to each other
    std::vector<double> meaningRisks; ///< [target words], once the evidence is weighed
};

ReaderEvidence compareReadings(const ReadText& source, const ReadText& target);

} // namespace beamscope
