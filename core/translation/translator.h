#pragma once

#include "core/text/segment.h"
#include "core/translation/engine.h"
#include "core/translation/translation.h"

namespace beamscope {

/// A model and how to search with it.
struct Translator {
    Engine engine;
    AttentionChoice attention;
    SearchOptions options;
    int batch = 0;         ///< as for decodeBatched()
    bool detailed = false; ///< keep each last beam, and review thoroughly; the text is the same either way
};

/// Translates segments so that nothing is lost. Each is handed over as it is ready, roughly in order. Throws Cancelled.
void translateSegments(const Translator& translator, std::span<const Segment> segments,
                       const std::function<void(int index, Translation translation)>& deliver,
                       const Progress& progress = {});

} // namespace beamscope
