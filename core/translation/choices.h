#pragma once

#include "core/translation/generation.h"

namespace beamscope {

/// Another word for one of a translation, and the sentence that follows from it.
struct Choice {
    QString word;
    double probability = 0;  ///< of the word, after those before it
    Translation translation; ///< its text before the word is the old one's
};

/// Continues whatever a person has written of a segment's translation. It keeps its prefix tree from call to call, and
/// runs the model in each, the constructor excepted. All calls throw Cancelled.
class Completer {
public:
    Completer(Translator translator, Segment segment);

    /// The rest of the sentence after `typed`, which may end within a word. Empty if the model has nothing to add.
    QString complete(const QString& typed, const Progress& progress = {});
    /// Up to `count` words that could follow `typed` instead of `present`, likeliest first. Each has been searched to
    /// the end of the sentence, and loses no code or quantity.
    std::vector<Choice> choices(const QString& typed, const QString& present, int count, const Progress& progress = {});

private:
    /// A passage of the segment: just one, unless it is too long for one search.
    struct Part {
        Attempt attempt;
        Translation machine; ///< only if there are several
    };

    void prepare(const Progress& progress);
    /// The attempt for the part in which `typed` ends. `before` gets the translation of the parts before it.
    Attempt attemptAfter(const QString& typed, Translation& before, Translation& after, const Progress& progress);
    std::vector<Translation> continued(const Attempt& attempt, const std::vector<std::vector<Token>>& prefixes,
                                       int beam, const Progress& progress) const;

    Translator translator_; ///< the last leg, once prepared
    Segment segment_;
    std::optional<Translation> firstLeg_;
    std::vector<Part> parts_;
};

/// The choices for the word at a position of a segment's translation, whoever wrote that.
std::vector<Choice> findChoices(const Translator& translator, const Segment& segment, const QString& text, int position,
                                int count, const Progress& progress = {});

/// A person's text as a translation, with its words linked and checked. Throws Cancelled.
Translation reviewTyped(const Translator& translator, const Segment& segment, const QString& text,
                        const Progress& progress = {});

} // namespace beamscope
