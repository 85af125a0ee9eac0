#include "core/search/prefix_tree.h"

#include "core/search/scoring.h"

#include <algorithm>

namespace beamscope {
namespace {

std::size_t answerBytes(const Prefix& prefix) {
    if (!prefix.focus)
        return 0;
    return sizeof(Prefix) + sizeof(Focus) + prefix.focus->attention.size() * sizeof(float) +
           prefix.focus->coverage.size() * 2 * sizeof(double) + prefix.best.size() * sizeof(Candidate);
}

} // namespace

double Focus::score(double beta) const {
    return coverageScore(logCoverage, beta, weights ? *weights : std::span<const double>());
}

double Focus::termOf(std::size_t unit, double beta) const {
    return weightOf(unit) * coverageScore({&logCoverage[unit], 1}, beta);
}

std::optional<float> Prefix::logProbOf(Token next) const {
    for (const auto* known : {&best, &asked})
        if (const auto found = std::ranges::find(*known, next, &Candidate::token); found != known->end())
            return found->logProb;
    return std::nullopt;
}

std::vector<Token> Prefix::tokens() const {
    std::vector<Token> result(length);
    for (const Prefix* prefix = this; prefix->parent; prefix = prefix->parent.get())
        result[prefix->length - 1] = prefix->token;
    return result;
}

PrefixTree::PrefixTree(std::shared_ptr<StepModel> model, std::unique_ptr<StepSource> source,
                       std::vector<int> unitOfPiece, std::vector<double> weights)
    : model_(std::move(model)), source_(std::move(source)), unitOfPiece_(std::move(unitOfPiece)),
      weights_(weights.empty() ? nullptr : std::make_shared<const std::vector<double>>(std::move(weights))) {}

std::shared_ptr<Prefix> PrefixTree::child(const std::shared_ptr<Prefix>& parent, Token token) {
    auto& children = parent->children;
    auto link = std::ranges::find_if(children, [token](const auto& entry) { return entry.first == token; });
    if (link == children.end())
        link = children.insert(link, {token, {}});
    auto prefix = link->second.lock();
    if (!prefix) {
        prefix = std::make_shared<Prefix>(Prefix{.parent = parent, .token = token, .length = parent->length + 1});
        link->second = prefix;
        prefixes_.push_back(prefix);
    }
    touch(*prefix);
    return prefix;
}

float* PrefixTree::stateFor(Prefix& prefix) {
    if (!prefix.state) {
        prefix.state = std::make_unique_for_overwrite<float[]>(model_->stateSize());
        stateBytes_ += model_->stateSize() * sizeof(float);
    }
    return prefix.state.get();
}

void PrefixTree::dropState(Prefix& prefix) {
    if (prefix.state)
        stateBytes_ -= model_->stateSize() * sizeof(float);
    prefix.state.reset();
}

std::shared_ptr<const Focus> PrefixTree::focusAfter(const Prefix& prefix, std::vector<float> attention) const {
    auto focus = std::make_shared<Focus>();
    const int units = unitOfPiece_.empty() ? 0 : unitOfPiece_.back() + 1;
    focus->coverage = prefix.parent ? prefix.parent->focus->coverage : std::vector<double>(units);
    for (std::size_t piece = 0; piece < attention.size(); ++piece)
        focus->coverage[unitOfPiece_[piece]] += attention[piece];
    focus->logCoverage.resize(units);
    std::ranges::transform(focus->coverage, focus->logCoverage.begin(), logOfCoverage);
    focus->weights = weights_;
    focus->attention = std::move(attention);
    return focus;
}

void PrefixTree::remember(Prefix& prefix, StepQuery&& answer) {
    ++computed_;
    answerBytes_ -= answerBytes(prefix);
    if (!prefix.focus)
        prefix.focus = focusAfter(prefix, std::move(answer.attention));
    if (answer.wanted > prefix.best.size()) {
        prefix.complete = answer.best.size() < answer.wanted;
        prefix.best = std::move(answer.best);
    }
    prefix.asked.insert(prefix.asked.end(), answer.asked.begin(), answer.asked.end());
    answerBytes_ += answerBytes(prefix);
}

void PrefixTree::rest() {
    if (budget_ > 0)
        return;
    for (const std::shared_ptr<Prefix>& prefix : prefixes_)
        dropState(*prefix);
    if (source_)
        source_->dropState();
}

void PrefixTree::trim() {
    const std::uint64_t now = clock_++;
    if (bytes() <= budget_)
        return;

    // A prefix is as recent as its most recent descendant, which reads its state. So leaves go first.
    std::vector<Prefix*> idle;
    for (auto it = prefixes_.rbegin(); (*it)->parent; ++it) {
        Prefix& prefix = **it;
        prefix.parent->lastUsed = std::max(prefix.parent->lastUsed, prefix.lastUsed);
        if (prefix.lastUsed < now)
            idle.push_back(&prefix);
    }
    std::ranges::stable_sort(idle, {}, &Prefix::lastUsed);

    // Trimming to below the budget leaves room for many steps before the next trim.
    for (Prefix* prefix : idle)
        if (stateBytes_ > budget_ / 2)
            dropState(*prefix);
    std::uint64_t forgetBefore = 0;
    std::size_t kept = answerBytes_;
    for (auto it = idle.begin(); it != idle.end() && kept > budget_ / 4; ++it) {
        kept -= answerBytes(**it);
        forgetBefore = (*it)->lastUsed + 1;
    }
    for (auto it = prefixes_.rbegin(); (*it)->parent; ++it) {
        if ((*it)->lastUsed >= forgetBefore || it->use_count() > 1) // a child or a paused search still holds it
            continue;
        dropState(**it);
        answerBytes_ -= answerBytes(**it);
        it->reset();
    }
    std::erase(prefixes_, nullptr);
}

} // namespace beamscope
