#pragma once

#include "core/analysis/margin.h"
#include "core/analysis/steering.h"

namespace beamscope {

/// A place where the winner and the user's translation differ.
struct Preference {
    Span winner; ///< in WhyNot::winnerText; either span may be empty
    Span mine;   ///< in WhyNot::mineText
    /// The winner's log P less the user's, from here to the next such place. Together they make the whole difference.
    double logProb = 0;
};

/// Why a search did not choose the user's translation.
struct WhyNot {
    enum class Verdict {
        Wins,         ///< it did
        ScoresLower,  ///< the model, or the coverage term, prefers the winner
        LostInSearch, ///< it would have beaten the winner, had it stayed in the beam
    };
    Verdict verdict = Verdict::Wins;
    QString summary; ///< the answer in plain sentences

    Trace forced; ///< one entry a step, scored as the search would: to draw into its tree
    Hypothesis mine;
    Hypothesis winner;
    QString mineText;
    QString winnerText;
    Margin margin;                       ///< the winner's over mine
    std::vector<Preference> preferences; ///< those most in the winner's favour first

    std::optional<int> rank;   ///< its place in the last beam, from 0, if it is there
    std::optional<int> lostAt; ///< the step, from 0, at which it fell out of the beam
    double lostBy = 0;         ///< how far it was then below the beam's last hypothesis

    /// For LostInSearch: a beam size that was run and chose this translation or a better one, and what it chose.
    /// None if no size tried did.
    std::optional<int> beam;
    QString beamText;
};

/// The largest beam that whyNot() tries, unless the search's own is over half of it.
inline constexpr int kLargestTriedBeam = 256;

/// `trace` is an ended search of the sentence under `steering`. Throws Error for text that the model cannot write, and
/// Cancelled. With a `system`, the summary speaks of that one's translation instead of the user's.
WhyNot whyNot(const Model& model, const Sentence& sentence, const Trace& trace, const QString& translation,
              const Steering& steering = {}, const Progress& progress = {}, const QString& system = {});

/// The ended search that writes exactly these tokens; the last is the end token. Throws Cancelled.
Trace forcedTrace(const Sentence& sentence, const SearchOptions& options, std::vector<Token> tokens,
                  const Progress& progress = {});

} // namespace beamscope
