#include "tests/support/scripted_model.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace beamscope::test {
namespace {

class ScriptedModel : public StepModel {
public:
    explicit ScriptedModel(std::function<Script(const std::vector<Token>&)> script) : script_(std::move(script)) {}

    Token endToken() const override { return kScriptedEnd; }
    std::size_t stateSize() const override { return 256; }

    void step(std::span<StepQuery> queries) override {
        for (StepQuery& query : queries) {
            if (!query.stateKnown)
                *query.states.back() = static_cast<float>(query.last());
            std::vector<Token> prefix;
            for (std::size_t i = 1; i < query.states.size(); ++i)
                prefix.push_back(static_cast<Token>(*query.states[i]));
            Script script = script_(prefix);
            std::ranges::sort(script.next, {}, [](Candidate c) { return std::pair(-c.logProb, c.token); });
            for (Candidate& asked : query.asked) {
                const auto found = std::ranges::find(script.next, asked.token, &Candidate::token);
                asked.logProb = found == script.next.end() ? -100 : found->logProb;
            }
            script.next.resize(std::min<std::size_t>(script.next.size(), query.wanted));
            query.best = std::move(script.next);
            query.attention = std::move(script.attention);
        }
    }

private:
    std::function<Script(const std::vector<Token>&)> script_;
};

std::vector<float> randomShares(std::mt19937& random, int count, float spread) {
    std::normal_distribution<float> normal(0, spread);
    std::vector<float> shares(count);
    std::ranges::generate(shares, [&] { return std::exp(normal(random)); });
    const float sum = std::accumulate(shares.begin(), shares.end(), 0.0F);
    for (float& share : shares)
        share /= sum;
    return shares;
}

} // namespace

std::shared_ptr<PrefixTree> scriptedTree(int sourceLength, std::function<Script(const std::vector<Token>&)> script) {
    std::vector<int> units(sourceLength);
    std::iota(units.begin(), units.end(), 0);
    return std::make_shared<PrefixTree>(std::make_shared<ScriptedModel>(std::move(script)), nullptr, units);
}

std::shared_ptr<PrefixTree> randomTree(unsigned seed, int sourceLength, int vocabulary) {
    return scriptedTree(sourceLength, [=](const std::vector<Token>& prefix) {
        std::mt19937 random(std::accumulate(prefix.begin(), prefix.end(), seed,
                                            [](unsigned hash, Token token) { return hash * 1000003U + token + 1; }));
        Script script{.attention = randomShares(random, sourceLength, 2)};
        const std::vector<float> shares = randomShares(random, vocabulary - 1, 2);
        const float ending = std::min(0.9F, 0.01F + 0.02F * static_cast<float>(prefix.size() * prefix.size()));
        script.next.push_back({kScriptedEnd, std::log(ending)});
        for (Token token = 1; token < vocabulary; ++token)
            script.next.push_back({token, std::log((1 - ending) * shares[token - 1])});
        return script;
    });
}

} // namespace beamscope::test
