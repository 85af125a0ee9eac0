#pragma once

#include "core/model/model.h"

namespace beamscope {

/// A sentence pair with the word links that the model itself vouches for. They owe nothing to attention, and so can
/// judge it.
struct Probe {
    struct Link {
        int source;
        int target;
    };
    SplitText source;
    SplitText target; ///< with the end token
    std::vector<Link> links;
};

/// Fills in the links: a target word is linked to a source word if taking that word out, and no other, makes it much
/// less likely. Throws Cancelled.
void findLinks(const Model& model, std::span<Probe> probes, const Progress& progress = {});

/// For each choice, the chance that a source word whose translation was deleted has less coverage than another linked
/// word: the area under the ROC curve. Throws Cancelled.
std::vector<double> deletionScores(const Model& model, std::span<const Probe> probes,
                                   std::span<const AttentionChoice> choices, const Progress& progress = {});

} // namespace beamscope
