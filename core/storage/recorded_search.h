#pragma once

#include "core/model/model.h"
#include "core/search/trace.h"

#include <QJsonObject>

#include <map>

namespace beamscope {

/// A search with all the text that is needed to draw it, so that it replays without the model.
struct RecordedSearch {
    SplitText source;
    AttentionChoice attention;
    Trace trace;
    std::map<Token, QString> pieces; ///< Model::pieceText() of every token in the trace; the end token's is empty

    /// Calls only the model's text functions, so any thread may do it.
    static RecordedSearch of(const Model& model, SplitText source, AttentionChoice attention, Trace trace);

    /// As Model::join(), for tokens of the trace.
    SplitText join(std::span<const Token> tokens) const;
};

QJsonObject toJson(const RecordedSearch& search);

/// Checks every index, size and number, so that no view can be led astray. Throws Error, naming what is wrong.
RecordedSearch recordedSearchFromJson(const QJsonObject& object);

} // namespace beamscope
