#pragma once

#include "core/analysis/evidence.h"
#include "core/text/rewrite.h"
#include "core/translation/translation.h"

namespace beamscope {

/// A passage as the model is to read it, with what is needed to put the rest back.
struct Masked {
    struct Hidden {
        Span span;       ///< in the source
        QString standIn; ///< empty if it was taken out
        int place = 0;   ///< in the model's text
    };

    QString source;
    Masking masking = Masking::StandIns;
    Span core;                  ///< the source without the ornaments and space at its ends
    QString leadIn;             ///< what the model reads before the core; see nextLeadIn()
    QString stop;               ///< and after it, if the source has none
    std::vector<Span> capitals; ///< stretches of the source that the model reads in lower case
    bool wordless = false;      ///< nothing is left to translate
    std::vector<Hidden> hidden; ///< within the core, in order
    Rewrite rewrite;            ///< from the source to the model's text

    const QString& text() const { return rewrite.text(); }
    int standIns() const;
    /// The length of the lead-in's translation at the start of an output.
    int leadInLength(const QString& output) const;
    /// Some of the model's output with the source's own words in it, and without the lead-in.
    QString withoutStandIns(const QString& output) const;
};

/// One sentence has at most this many stand-ins, so that each ends in a single digit.
inline constexpr int kMaxStandIns = 9;

Masked mask(const Model& model, const QString& source, Masking masking, const QString& leadIn = {});

/// The masking that a passage was translated with.
Masked maskOf(const Model& model, const QString& source, const Passage& passage);

/// The lead-in to try after another, or after none; empty when there are no more. Some sentences make a model recite
/// its training data instead of translating: t5-small answers "My room was cold." with praise of a hotel. The same
/// sentence behind a dash or a label looks like another kind of text, and is translated.
QString nextLeadIn(const Model& model, const QString& previous);

/// Where a stand-in is in the model's output, unless it is missing or there twice.
std::optional<Span> findStandIn(const QString& output, const QString& standIn);

struct ModelReview : Aligned {
    Review review;
};
std::vector<ModelReview> modelReviews(const Model& model, std::span<const Translated> translations, ReviewDepth depth,
                                      const Progress& progress);

/// Where a passage stands in its segment.
struct PassagePlace {
    bool first = true;
    bool last = true;
};

/// The passage that results from a reviewed translation of `masked.text()`. All that was hidden is in its text.
Translation unmask(const Model& model, const Masked& masked, const ModelReview& review, PassagePlace place);

} // namespace beamscope
