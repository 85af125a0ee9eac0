#pragma once

#include "core/search/step_model.h"

#include <memory>
#include <optional>

namespace beamscope {

/// Where the model looked after one prefix, and the coverage that results. All its continuations share this.
struct Focus {
    std::vector<float> attention;    ///< [source pieces]
    std::vector<double> coverage;    ///< [units]: attention summed over this prefix and all shorter ones
    std::vector<double> logCoverage; ///< [units]
    /// [units]: how much each counts in the coverage score, 0 to 1; null if all count fully.
    std::shared_ptr<const std::vector<double>> weights;

    double weightOf(std::size_t unit) const { return weights ? (*weights)[unit] : 1; }
    /// The coverage score, and one unit's term of it.
    double score(double beta) const;
    double termOf(std::size_t unit, double beta) const;
};

/// A target prefix and what the model said after it. None of this depends on the search's settings.
struct Prefix {
    std::shared_ptr<Prefix> parent;
    Token token = kNoToken;
    int length = 0;

    std::shared_ptr<const Focus> focus; ///< null until the model has been asked
    std::vector<Candidate> best;        ///< the likeliest next tokens, best first
    bool complete = false;              ///< `best` holds every token that can follow
    std::vector<Candidate> asked;       ///< further next tokens that were asked for by name

    std::unique_ptr<float[]> state; ///< this position's slice of decoder state; null when evicted
    std::vector<std::pair<Token, std::weak_ptr<Prefix>>> children;
    std::uint64_t lastUsed = 0;

    std::optional<float> logProbOf(Token next) const;
    std::vector<Token> tokens() const;
};

/// One sentence's memory of the prefixes that searches have visited. Not thread-safe.
class PrefixTree {
public:
    static constexpr std::size_t kDefaultBudget = std::size_t{256} << 20U;

    /// `unitOfPiece` gives each source piece the unit, itself or its word, in which its coverage is counted.
    /// `weights` has one for each unit, or none.
    PrefixTree(std::shared_ptr<StepModel> model, std::unique_ptr<StepSource> source, std::vector<int> unitOfPiece,
               std::vector<double> weights = {});

    StepModel& model() const { return *model_; }
    StepSource* source() const { return source_.get(); }
    int sourceLength() const { return static_cast<int>(unitOfPiece_.size()); }
    const std::shared_ptr<Prefix>& root() const { return root_; }

    /// The prefix one token longer, remembered or new.
    std::shared_ptr<Prefix> child(const std::shared_ptr<Prefix>& parent, Token token);
    /// Marks a prefix as in use: it and its ancestors survive the next trim().
    void touch(Prefix& prefix) const { prefix.lastUsed = clock_; }

    /// Gives the prefix room for the decoder state that the model is about to write.
    float* stateFor(Prefix& prefix);
    void dropState(Prefix& prefix);
    /// Keeps the model's answer.
    void remember(Prefix& prefix, StepQuery&& answer);

    /// Bytes to keep beyond what running searches need. 0 suits a tree that is searched once.
    void setBudget(std::size_t bytes) { budget_ = bytes; }
    /// If over budget, drops the least recently used: states first, then whole prefixes. Both are recomputed on
    /// demand, so no result changes.
    void trim();
    /// Drops all states, the source's too, if the budget is 0. For when no search is running.
    void rest();
    std::size_t bytes() const { return stateBytes_ + answerBytes_; }
    /// How many times the model has been asked about a prefix of this tree.
    std::size_t computed() const { return computed_; }

private:
    std::shared_ptr<const Focus> focusAfter(const Prefix& prefix, std::vector<float> attention) const;

    std::shared_ptr<StepModel> model_;
    std::unique_ptr<StepSource> source_;
    std::vector<int> unitOfPiece_;
    std::shared_ptr<const std::vector<double>> weights_;
    std::shared_ptr<Prefix> root_ = std::make_shared<Prefix>();
    std::vector<std::shared_ptr<Prefix>> prefixes_{root_}; ///< parents before their children
    std::size_t budget_ = kDefaultBudget;
    std::size_t stateBytes_ = 0;
    std::size_t answerBytes_ = 0;
    std::size_t computed_ = 0;
    std::uint64_t clock_ = 1;
};

} // namespace beamscope
