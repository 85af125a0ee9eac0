#pragma once

#include "core/analysis/checks.h"
#include "core/text/segment.h"
#include "core/translation/engine.h"
#include "core/translation/translation.h"

namespace beamscope {

class Glossary;
class Memory;

/// A model and how to search with it.
struct Translator {
    Engine engine;
    AttentionChoice attention;
    SearchOptions options;
    int batch = 0;         ///< as for decodeBatched()
    bool detailed = false; ///< keep each last beam; the text is the same either way
    QStringList without;   ///< rules and strategies to leave out, by name, to measure what they are worth
    std::shared_ptr<const Glossary> glossary; ///< either may be null
    std::shared_ptr<const Memory> memory;
    Context context; ///< what comes before the first segment

    const Model& model() const { return *engine.model; }
    const Quirks& quirks() const { return engine.settings.quirks; }
    bool uses(const char* rule) const { return !without.contains(QLatin1String(rule)); }
    /// How many sentences before each the model reads. With any, segments are translated one by one.
    int contextSize() const { return engine.onward ? 0 : model().info().prompt.value_or(Prompt()).context; }
    /// Of this leg.
    Checker checker() const;
    /// The second leg of an engine that goes through English, with that model's own settings.
    Translator onward() const;
};

/// Translates segments so that nothing is lost, and hands them over in order. Throws Cancelled.
void translateSegments(const Translator& translator, std::span<const Segment> segments,
                       const std::function<void(int index, Translation translation)>& deliver,
                       const Progress& progress = {});

} // namespace beamscope
