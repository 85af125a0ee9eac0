#pragma once

#include "core/search/guide.h"
#include "core/search/trace.h"

#include <functional>

namespace beamscope {

struct Constraints {
    /// Every hypothesis begins with these tokens. With the end token last, the search scores one given translation.
    std::vector<Token> prefix;
    /// Whether `next` may not follow a prefix. It must leave some token open.
    std::function<bool(const Prefix& prefix, Token next)> forbids;
    /// Terms to use; may be null.
    std::shared_ptr<const Guide> guide;
};

/// Something that a search needs to know and its tree does not hold yet.
struct Gap {
    PrefixTree* tree = nullptr;
    Prefix* prefix = nullptr;
    int wanted = 0;         ///< this many of the likeliest next tokens
    Token asked = kNoToken; ///< and the log probability of this one
};

/// Beam search as a walk over a prefix tree. It never calls the model: see decoding.h for the loop that does.
/// To cancel a search, stop stepping it.
class BeamSearch {
public:
    /// Throws std::invalid_argument if a setting is out of range.
    BeamSearch(std::shared_ptr<PrefixTree> tree, const SearchOptions& options, Constraints constraints = {});

    /// Takes one step and returns true, or adds to `gaps` what it lacks and changes nothing.
    bool tryStep(std::vector<Gap>& gaps);

    bool done() const { return trace_.done; }
    const Trace& trace() const { return trace_; }
    PrefixTree& tree() const { return *tree_; }
    /// The most prefixes that one of its steps continues; 0 when it is done.
    int width() const;
    /// How many prefixes this search has continued, whether remembered or computed.
    std::size_t visited() const { return visited_; }

private:
    /// The best continuation of one hypothesis that has not been taken yet, or a finished hypothesis as it is.
    struct Offer {
        int slot;
        int rank; ///< among the prefix's next tokens
        Token token;
        double logProb;
        double score;
        Measures measures;
        GuideState state; ///< after the token
        bool guided = false;
    };

    bool forced() const { return trace_.steps.size() < constraints_.prefix.size(); }
    bool findUnknown(std::vector<Gap>& gaps);
    void findUnknownAhead(std::vector<Gap>& gaps);
    Offer opening(int slot) const;
    bool nextOffer(Offer& offer, std::vector<Gap>& gaps) const;
    void extend(Offer& offer, const Candidate& next) const;
    /// Of all hypotheses, or of those with one degree of progress.
    std::vector<Offer> bestOffers(std::vector<Gap>& gaps, std::optional<int> progress = {}) const;
    bool isBetter(const Offer& a, const Offer& b) const;
    void sortOffers(std::vector<Offer>& offers) const;
    Entry entryFor(const Offer& offer) const;
    int candidatesFor(int slot) const;
    /// Given tokens, likeliest first; none until the tree knows them all.
    std::vector<Candidate> rankedAmong(Prefix& prefix, std::span<const Token> tokens, std::vector<Gap>& gaps) const;

    // In guided_search.cpp.
    std::vector<Offer> guidedOffers(std::vector<Gap>& gaps, std::vector<Offer>& losers) const;
    std::vector<Offer> offersByProgress(std::vector<Gap>& gaps) const;
    void addBeginnings(int slot, const GuideState& state, std::vector<Offer>& offers, std::vector<Gap>& gaps) const;
    void dropEndsWithoutTerms(std::vector<Offer>& offers, std::vector<Offer>& losers) const;

    std::shared_ptr<PrefixTree> tree_;
    Constraints constraints_;
    Trace trace_;
    int maxLength_;
    std::shared_ptr<const Step> current_;
    std::vector<std::shared_ptr<Prefix>> prefixes_; ///< [beam]; for a finished one, the prefix before its end token
    std::vector<GuideState> states_{GuideState()};  ///< [beam]
    std::shared_ptr<Prefix> lastForced_;            ///< the prefix before the last forced token, while that is ahead
    std::size_t visited_ = 0;
};

} // namespace beamscope
