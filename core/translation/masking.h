#pragma once

#include "core/text/rewrite.h"
#include "core/translation/translator.h"

namespace beamscope {

/// A stretch of a segment, and how to search for its translation.
struct Task {
    Segment segment; ///< just that stretch
    Request request;
    bool first = true; ///< whether it begins and ends its sentence
    bool last = true;
    QString typed; ///< a person's beginning of the translation, whose tokens are in the request's prefix
};

/// A task's source as the model is to read it, with what is needed to put the rest back.
struct Masked {
    /// A stretch of the source that the model does not read as it is.
    struct Hidden {
        Span span;
        InlineCode::Kind kind = InlineCode::Kind::Placeholder;
        QString text;    ///< what the translation gets for it
        QString standIn; ///< what the model reads and must copy; empty if it was taken out
    };

    Rewrite visible;            ///< from the segment to `source`, in which all spans here count
    QString source;             ///< without invisible characters
    QString prose;              ///< the same with plain spaces, and with spaces for its codes
    Span core;                  ///< without the space at its ends, nor the comma at which it was cut from a sentence
    std::vector<Span> capitals; ///< stretches that the model reads in lower case
    std::vector<Hidden> hidden; ///< in order
    bool wordless = false;      ///< nothing is left that the model can read
    Rewrite rewrite;            ///< from `source` to the model's text

    const QString& text() const { return rewrite.text(); }
};

Masked mask(const Translator& translator, const Task& task);

/// The places of a stand-in in the model's output.
std::vector<Span> findStandIn(const QString& output, const QString& standIn);

} // namespace beamscope
