#include "core/search/decoding.h"

#include <algorithm>
#include <unordered_map>

namespace beamscope {
namespace {

/// A prefix that the model must see, with all that any search wants to know of it.
struct Question {
    PrefixTree* tree;
    Prefix* prefix;
    StepQuery query;
};

/// One question for each prefix with a gap, and for each of its ancestors whose state is missing. Parents come first.
std::vector<Question> questionsFor(const std::vector<Gap>& gaps) {
    std::vector<Question> questions;
    std::unordered_map<const Prefix*, std::size_t> known;
    const auto queryFor = [&](PrefixTree* tree, Prefix* prefix) -> StepQuery& {
        const auto [place, added] = known.try_emplace(prefix, questions.size());
        if (added)
            questions.push_back({tree, prefix, {.source = tree->source(), .prefix = prefix->tokens()}});
        return questions[place->second].query;
    };
    for (const Gap& gap : gaps) {
        StepQuery& query = queryFor(gap.tree, gap.prefix);
        query.wanted = std::max(query.wanted, gap.wanted);
        if (gap.asked != kNoToken && std::ranges::count(query.asked, gap.asked, &Candidate::token) == 0)
            query.asked.push_back({gap.asked});
        // States are evicted from the leaves up, so above the first one that is there, all are.
        for (Prefix* up = gap.prefix->parent.get(); up != nullptr && !up->state && !known.contains(up);
             up = up->parent.get())
            queryFor(gap.tree, up);
    }
    std::ranges::stable_sort(questions, {}, [](const Question& question) { return question.prefix->length; });
    return questions;
}

void ask(StepModel& model, std::span<Question> questions) {
    std::vector<StepQuery> queries;
    for (Question& question : questions)
        question.query.chained = question.prefix->parent && !question.prefix->parent->state;
    try {
        for (Question& question : questions) {
            StepQuery& query = queries.emplace_back(std::move(question.query));
            query.stateKnown = question.prefix->state != nullptr;
            query.states.resize(question.prefix->length + 1);
            for (Prefix* prefix = question.prefix; prefix != nullptr; prefix = prefix->parent.get())
                query.states[prefix->length] = question.tree->stateFor(*prefix);
        }
        model.step(queries);
    } catch (...) {
        // A state that is there counts as known, and these may never have been written.
        for (std::size_t i = 0; i < queries.size(); ++i)
            if (!queries[i].stateKnown)
                questions[i].tree->dropState(*questions[i].prefix);
        throw;
    }
    for (std::size_t i = 0; i < queries.size(); ++i)
        questions[i].tree->remember(*questions[i].prefix, std::move(queries[i]));
}

} // namespace

void fillGaps(const std::vector<Gap>& gaps) {
    std::vector<Question> questions = questionsFor(gaps);
    for (std::span<Question> open = questions; !open.empty();) {
        StepModel& model = open.front().tree->model();
        const auto later = std::stable_partition(open.begin(), open.end(), [&model](const Question& question) {
            const auto& parent = question.prefix->parent;
            return &question.tree->model() == &model && (model.takesChains() || !parent || parent->state);
        });
        const std::size_t ready = later - open.begin();
        ask(model, open.first(ready));
        open = open.subspan(ready);
    }
}

bool advance(std::span<BeamSearch* const> searches) {
    std::vector<BeamSearch*> waiting(searches.begin(), searches.end());
    std::erase_if(waiting, [](const BeamSearch* search) { return search->done(); });
    std::vector<PrefixTree*> trees;
    for (const BeamSearch* search : waiting)
        if (std::ranges::count(trees, &search->tree()) == 0)
            trees.push_back(&search->tree());

    while (!waiting.empty()) {
        std::vector<Gap> gaps;
        std::erase_if(waiting, [&gaps](BeamSearch* search) { return search->tryStep(gaps); });
        fillGaps(gaps);
    }
    std::ranges::for_each(trees, &PrefixTree::trim);
    return !std::ranges::all_of(searches, &BeamSearch::done);
}

bool advance(std::span<BeamSearch> searches) {
    std::vector<BeamSearch*> pointers;
    pointers.reserve(searches.size());
    for (BeamSearch& search : searches)
        pointers.push_back(&search);
    return advance(pointers);
}

bool runToEnd(std::span<BeamSearch> searches, const std::stop_token& stop) {
    while (!stop.stop_requested())
        if (!advance(searches))
            return true;
    return false;
}

Trace search(std::shared_ptr<PrefixTree> tree, const SearchOptions& options, Constraints constraints,
             const std::stop_token& stop) {
    BeamSearch beamSearch(std::move(tree), options, std::move(constraints));
    runToEnd({&beamSearch, 1}, stop);
    return beamSearch.trace();
}

std::vector<Candidate> alternatives(PrefixTree& tree, std::span<const Token> prefix, int count) {
    std::shared_ptr<Prefix> node = tree.root();
    for (const Token token : prefix)
        node = tree.child(node, token);
    if (node->best.size() < count && !node->complete)
        fillGaps({{&tree, node.get(), count}});
    return {node->best.begin(), node->best.begin() + std::min<std::ptrdiff_t>(count, std::ssize(node->best))};
}

} // namespace beamscope
