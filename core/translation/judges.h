#pragma once

#include "core/translation/engine.h"

namespace beamscope {

/// What is at hand to check other systems' translations from one language into another.
struct Judges {
    LanguagePair languages;
    std::shared_ptr<const Engine> engine; ///< null if there is none for these languages
    std::shared_ptr<const Reader> reader; ///< null if it is not wanted, cannot be had or does not know them
    QString readerProblem;                ///< why it cannot be had

    /// Takes `offered`, which may be null, if it is for these languages; an empty one is then the model's. Downloads
    /// the second reader if need be. Throws Cancelled.
    static Judges gather(LanguagePair languages, std::shared_ptr<const Engine> offered, const ModelOptions& options,
                         const Progress& progress = {});

    Checker checker() const;
};

/// Whether a model is for these languages by itself. An empty one stands for any.
bool translates(const Engine& engine, const LanguagePair& languages);

/// The best model for a pair that is on the computer, and small enough to read a whole file; or nothing.
QString modelAtHand(const LanguagePair& languages);

} // namespace beamscope
