#include "core/search/beam_search.h"

#include <algorithm>
#include <queue>

namespace beamscope {
namespace {

constexpr int kLosers = 3;
constexpr int kLeastCandidates = 16;

} // namespace

BeamSearch::BeamSearch(std::shared_ptr<PrefixTree> tree, const SearchOptions& options, Constraints constraints)
    : tree_(std::move(tree)), constraints_(std::move(constraints)), trace_{.options = options},
      maxLength_(options.maxLength > 0 ? options.maxLength : 3 * tree_->sourceLength() + 10),
      current_(std::make_shared<Step>(Step{.beam = {Entry{}}})), prefixes_{tree_->root()} {
    options.validate();
    maxLength_ = std::max(maxLength_, static_cast<int>(constraints_.prefix.size()));
}

int BeamSearch::width() const {
    if (done())
        return 0;
    if (!constraints_.prefix.empty() && constraints_.prefix.back() == tree_->model().endToken())
        return 1;
    return std::max<int>(1, trace_.options.beam - std::ranges::count(current_->beam, true, &Entry::finished));
}

bool BeamSearch::tryStep(std::vector<Gap>& gaps) {
    if (findUnknown(gaps))
        return false;
    const std::size_t knownGaps = gaps.size();
    std::vector<Offer> losers;
    const std::vector<Offer> offers = constraints_.guide ? guidedOffers(gaps, losers) : bestOffers(gaps);
    if (gaps.size() > knownGaps)
        return false;

    auto step = std::make_shared<Step>();
    std::vector<std::shared_ptr<Prefix>> prefixes;
    states_.clear();
    for (const Offer& offer : offers) {
        if (step->beam.size() == trace_.options.beam) {
            step->losers.push_back(entryFor(offer));
            continue;
        }
        const Entry& entry = step->beam.emplace_back(entryFor(offer));
        prefixes.push_back(entry.finished ? prefixes_[offer.slot] : tree_->child(prefixes_[offer.slot], offer.token));
        states_.push_back(offer.state);
    }
    for (const Offer& loser : std::span(losers).first(std::min<std::size_t>(kLosers, losers.size())))
        step->losers.push_back(entryFor(loser));
    visited_ += std::ranges::count(current_->beam, false, &Entry::finished);
    prefixes_ = std::move(prefixes);
    current_ = step;
    trace_.steps.push_back(step);
    trace_.done = trace_.steps.size() >= maxLength_ || std::ranges::all_of(step->beam, &Entry::finished);
    if (trace_.done)
        prefixes_.clear();
    if (trace_.done || !forced())
        lastForced_.reset();
    return true;
}

/// All continuations of a prefix share its coverage and length, so log P alone orders them. The new beam is therefore
/// a merge of sorted lists, one for each hypothesis, and most next tokens are never scored.
std::vector<BeamSearch::Offer> BeamSearch::bestOffers(std::vector<Gap>& gaps, std::optional<int> progress) const {
    const auto worse = [this](const Offer& a, const Offer& b) { return isBetter(b, a); };
    std::priority_queue<Offer, std::vector<Offer>, decltype(worse)> queue(worse);
    for (int slot = 0; slot < prefixes_.size(); ++slot)
        if (!progress || states_[slot].progress() == progress)
            if (Offer offer = opening(slot); current_->beam[slot].finished || nextOffer(offer, gaps))
                queue.push(offer);

    std::vector<Offer> best;
    while (!queue.empty() && best.size() < trace_.options.beam + kLosers) {
        Offer offer = best.emplace_back(queue.top());
        queue.pop();
        if (!current_->beam[offer.slot].finished && nextOffer(offer, gaps))
            queue.push(offer);
    }
    return best;
}

bool BeamSearch::isBetter(const Offer& a, const Offer& b) const {
    return ranksBefore(a, b, [this](const Offer& offer) {
        std::vector<Token> tokens = prefixes_[offer.slot]->tokens();
        tokens.push_back(offer.token);
        return tokens;
    });
}

void BeamSearch::sortOffers(std::vector<Offer>& offers) const {
    std::ranges::sort(offers, [this](const Offer& a, const Offer& b) { return isBetter(a, b); });
}

/// Weak hypotheses seldom place many children, so they start with few candidates; nextOffer() asks for more.
int BeamSearch::candidatesFor(int slot) const {
    const int most = trace_.options.beam + kLosers;
    return std::max(kLeastCandidates, std::min(most, 8 * most / (slot + 1)));
}

std::vector<Candidate> BeamSearch::rankedAmong(Prefix& prefix, std::span<const Token> tokens,
                                               std::vector<Gap>& gaps) const {
    std::vector<Candidate> ranked;
    for (const Token token : tokens) {
        if (const std::optional<float> logProb = prefix.logProbOf(token))
            ranked.push_back({token, *logProb});
        else
            gaps.push_back({tree_.get(), &prefix, prefix.focus ? 1 : kLeastCandidates, token});
    }
    std::ranges::stable_sort(ranked, std::greater(), &Candidate::logProb);
    return ranked.size() == tokens.size() ? ranked : std::vector<Candidate>();
}

/// Asks about all the forced tokens at once.
void BeamSearch::findUnknownAhead(std::vector<Gap>& gaps) {
    const std::vector<Token>& tokens = constraints_.prefix;
    if (lastForced_) {
        tree_->touch(*lastForced_);
        return;
    }
    std::shared_ptr<Prefix> prefix = tree_->root();
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (i > 0)
            prefix = tree_->child(prefix, tokens[i - 1]);
        if (!prefix->logProbOf(tokens[i]))
            gaps.push_back({tree_.get(), prefix.get(), 1, tokens[i]});
    }
    lastForced_ = std::move(prefix);
}

bool BeamSearch::findUnknown(std::vector<Gap>& gaps) {
    const std::size_t before = gaps.size();
    if (forced())
        findUnknownAhead(gaps);
    for (int slot = 0; slot < prefixes_.size(); ++slot) {
        if (current_->beam[slot].finished)
            continue;
        Prefix& prefix = *prefixes_[slot];
        tree_->touch(prefix);
        const Token asked = forced() ? constraints_.prefix[trace_.steps.size()] : kNoToken;
        if (forced() ? !prefix.logProbOf(asked) : !prefix.focus)
            gaps.push_back({tree_.get(), &prefix, forced() ? 1 : candidatesFor(slot), asked});
        rankedAmong(prefix, states_[slot].owed, gaps);
    }
    return gaps.size() > before;
}

BeamSearch::Offer BeamSearch::opening(int slot) const {
    const Entry& entry = current_->beam[slot];
    if (entry.finished)
        return {slot, 0, entry.token, entry.measures.logProb, entry.score, entry.measures};
    const Focus& focus = *prefixes_[slot]->focus;
    return {.slot = slot,
            .rank = -1,
            .measures = {.lengthNorm = lengthNorm(entry.length + 1, trace_.options),
                         .coverageScore = focus.score(trace_.options.beta),
                         .coveragePenalty = coveragePenalty(focus.logCoverage)}};
}

bool BeamSearch::nextOffer(Offer& offer, std::vector<Gap>& gaps) const {
    Prefix& prefix = *prefixes_[offer.slot];
    Candidate next;
    if (forced()) {
        if (++offer.rank > 0)
            return false;
        next.token = constraints_.prefix[trace_.steps.size()];
        next.logProb = *prefix.logProbOf(next.token);
    } else if (const std::vector<Token>& owed = states_[offer.slot].owed; !owed.empty()) {
        if (++offer.rank == owed.size())
            return false;
        next = rankedAmong(prefix, owed, gaps)[offer.rank];
    } else {
        do {
            if (++offer.rank == prefix.best.size()) {
                const int wanted = std::max({kLeastCandidates, trace_.options.beam + kLosers + 1, 2 * offer.rank});
                if (!prefix.complete)
                    gaps.push_back({tree_.get(), &prefix, wanted});
                return false;
            }
            next = prefix.best[offer.rank];
        } while (constraints_.forbids && constraints_.forbids(prefix, next.token));
    }
    extend(offer, next);
    return true;
}

void BeamSearch::extend(Offer& offer, const Candidate& next) const {
    offer.token = next.token;
    offer.logProb = offer.measures.logProb = current_->beam[offer.slot].measures.logProb + next.logProb;
    offer.score = scoreOf(offer.measures, trace_.options.scoring.step, trace_.options).total();
}

Entry BeamSearch::entryFor(const Offer& offer) const {
    const Entry& from = current_->beam[offer.slot];
    return {.parent = trace_.steps.empty() ? -1 : offer.slot,
            .token = offer.token,
            .length = from.finished ? from.length : from.length + 1,
            .finished = offer.token == tree_->model().endToken(),
            .measures = offer.measures,
            .score = offer.score,
            .focus = prefixes_[offer.slot]->focus,
            .guided = offer.guided};
}

} // namespace beamscope
