// The step of a BeamSearch that has a Guide.

#include "core/search/beam_search.h"

#include <algorithm>
#include <set>

namespace beamscope {
namespace {

/// Of the ways to begin a term, the model's likeliest.
constexpr int kMostBeginnings = 2;

} // namespace

/// A hypothesis pays for a term when it writes it, and would lose to those that put the term off or leave it out. So
/// each degree of progress has a share of the beam, as in Post and Vilar's dynamic beam allocation.
std::vector<BeamSearch::Offer> BeamSearch::offersByProgress(std::vector<Gap>& gaps) const {
    std::set<int, std::greater<>> degrees;
    for (const GuideState& state : states_)
        degrees.insert(state.progress());
    const std::size_t beam = trace_.options.beam;
    const std::size_t share = std::max<std::size_t>(1, beam / degrees.size());
    std::vector<Offer> offers;
    std::vector<Offer> rest;
    for (const int degree : degrees) {
        std::size_t taken = 0;
        for (const Offer& offer : bestOffers(gaps, degree))
            (taken++ < share && offers.size() < beam && degree > *degrees.rbegin() ? offers : rest).push_back(offer);
    }
    sortOffers(rest);
    offers.insert(offers.end(), rest.begin(), rest.end());
    return offers;
}

std::vector<BeamSearch::Offer> BeamSearch::guidedOffers(std::vector<Gap>& gaps, std::vector<Offer>& losers) const {
    const Guide& guide = *constraints_.guide;
    std::vector<Offer> offers = offersByProgress(gaps);
    const std::size_t beam = std::min<std::size_t>(trace_.options.beam, offers.size());
    std::vector<Offer> kept;
    std::vector<Offer> terms;
    for (Offer offer : std::span(offers).first(beam)) {
        const GuideState& state = states_[offer.slot];
        std::span<const float> attention;
        if (!forced() && offer.token != tree_->model().endToken() && guide.needsAttention(state)) {
            // The next step would ask the model about this child anyway.
            Prefix& reader =
                guide.readsLater() ? *tree_->child(prefixes_[offer.slot], offer.token) : *prefixes_[offer.slot];
            tree_->touch(reader);
            if (!reader.focus) {
                gaps.push_back({tree_.get(), &reader, candidatesFor(static_cast<int>(kept.size()))});
                kept.push_back(offer);
                continue;
            }
            attention = reader.focus->attention;
        }
        const Guide::Ruling ruling = current_->beam[offer.slot].finished
                                         ? Guide::Ruling{state}
                                         : guide.rule(*prefixes_[offer.slot], state, offer.token, attention);
        offer.state = ruling.after.value_or(state);
        offer.guided = !state.owed.empty() && offer.token != prefixes_[offer.slot]->best.front().token;
        (ruling.after ? kept : losers).push_back(offer);
        if (ruling.instead && std::ranges::count(terms, offer.slot, &Offer::slot) == 0)
            addBeginnings(offer.slot, *ruling.instead, terms, gaps);
    }

    std::erase_if(terms, [&kept](const Offer& term) {
        return std::ranges::any_of(
            kept, [&](const Offer& offer) { return offer.slot == term.slot && offer.token == term.token; });
    });
    kept.insert(kept.end(), terms.begin(), terms.end());
    sortOffers(kept);
    // If terms have overfilled the beam, the worst of those with least progress make room.
    while (kept.size() > trace_.options.beam) {
        const auto worst = std::min_element(kept.rbegin(), kept.rend(), [](const Offer& a, const Offer& b) {
            return a.state.progress() < b.state.progress();
        });
        losers.push_back(*worst);
        kept.erase(std::next(worst).base());
    }
    dropEndsWithoutTerms(kept, losers);
    losers.insert(losers.end(), offers.begin() + static_cast<std::ptrdiff_t>(beam), offers.end());
    sortOffers(losers);
    return kept;
}

void BeamSearch::addBeginnings(int slot, const GuideState& state, std::vector<Offer>& offers,
                               std::vector<Gap>& gaps) const {
    const std::vector<Candidate> beginnings = rankedAmong(*prefixes_[slot], state.owed, gaps);
    for (const Candidate& next :
         std::span(beginnings).first(std::min<std::size_t>(kMostBeginnings, beginnings.size()))) {
        Offer& offer = offers.emplace_back(opening(slot));
        extend(offer, next);
        offer.state = *constraints_.guide->rule(*prefixes_[slot], state, next.token, {}).after;
        offer.guided = true;
    }
}

/// Only the finished hypotheses with most terms stay, so that the final ranking needs nothing but scores.
void BeamSearch::dropEndsWithoutTerms(std::vector<Offer>& offers, std::vector<Offer>& losers) const {
    const Token end = tree_->model().endToken();
    int most = 0;
    for (const Offer& offer : offers)
        most = std::max(most, offer.token == end ? offer.state.progress() : 0);
    const auto lacks = [&](const Offer& offer) { return offer.token == end && offer.state.progress() < most; };
    std::ranges::copy_if(offers, std::back_inserter(losers), lacks);
    std::erase_if(offers, lacks);
}

} // namespace beamscope
