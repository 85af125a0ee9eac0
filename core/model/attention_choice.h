#pragma once

#include <QString>

#include <optional>
#include <vector>

namespace beamscope {

/// Which of a model's attention counts as coverage, and how. With every flag off it is the paper's formula: the mean
/// of the heads, per piece, renormalised over the user's text.
struct AttentionChoice {
    struct Head {
        int layer = 0;
        int head = 0; ///< kAllHeads for the mean of the layer
        double weight = 1;
        bool operator==(const Head&) const = default;
    };
    static constexpr int kAllHeads = -1;

    std::vector<Head> heads{{0, kAllHeads}};
    bool later = false; ///< read one step later, when the target token is the input: a row belongs to the token before
    bool valueNorm = false; ///< weigh each source position by the length of its value vector
    bool leaveEnd = false;  ///< leave out the weight on the prompt and the end token, so a row sums to less than 1
    bool byWord = false;    ///< count coverage per source word instead of per piece
    bool noCopy = false;    ///< give little credit to tokens that only copy the source; see CopyWatch
    /// A word counts not at all in the coverage score up to the first of these rarities, and fully from the second on.
    /// With none, every word counts fully. See Model::rarityOf().
    std::optional<std::pair<double, double>> weigh;

    double weightFor(double rarity) const;
    /// Reads `LAYER[:HEAD,...]`. More layers follow after `+`, a head's weight after `*`, and the flags after `/`:
    /// `1:7*2,5+0:1/later,norm,raw,words,nocopy,weigh=3-10`. Throws UsageError.
    static AttentionChoice parse(const QString& text);
    QString toString() const;
    /// Throws UsageError if the model has no such layer or head.
    void validate(int layers, int headsPerLayer) const;
    /// The same choice with each whole layer replaced by its heads.
    AttentionChoice spelledOut(int headsPerLayer) const;
    bool operator==(const AttentionChoice&) const = default;
};

} // namespace beamscope
