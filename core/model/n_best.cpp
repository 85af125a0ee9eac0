#include "core/model/n_best.h"

#include "core/model/inspection.h"

#include <QHash>

#include <algorithm>
#include <numeric>

namespace beamscope {
namespace {

constexpr Token kImportedEnd = 0;

/// One entry for each token, scored as a search would have scored it.
std::vector<Entry> entriesOf(const NBest::Item& item, const std::vector<Token>& tokens, int sources,
                             const SearchOptions& options) {
    std::vector<int> units(sources);
    std::iota(units.begin(), units.end(), 0);
    PrefixTree tree(nullptr, nullptr, units);
    std::shared_ptr<Prefix> prefix = tree.root();
    std::vector<Entry> entries;
    double logProb = 0;
    for (int step = 0; step < tokens.size(); ++step) {
        tree.remember(*prefix,
                      {.attention = item.attention.empty() ? std::vector<float>(sources) : item.attention[step]});
        logProb += item.logProbs.empty() ? 0 : item.logProbs[step];
        entries.push_back(entryAfter(*prefix, tokens[step], tokens[step] == kImportedEnd,
                                     step + 1 == tokens.size() ? item.logProb : logProb, options));
        prefix = tree.child(prefix, tokens[step]);
    }
    return entries;
}

Trace traceOf(const std::vector<std::vector<Entry>>& hypotheses, const std::vector<int>& order,
              const SearchOptions& options) {
    Trace trace{.options = options, .done = true};
    std::size_t steps = 0;
    for (const std::vector<Entry>& entries : hypotheses)
        steps = std::max(steps, entries.size());
    for (std::size_t index = 0; index < steps; ++index) {
        auto step = std::make_shared<Step>();
        for (const int hypothesis : order) {
            const std::vector<Entry>& entries = hypotheses[hypothesis];
            step->beam.push_back(entries[std::min(index, entries.size() - 1)]);
            step->beam.back().parent = index == 0 ? -1 : static_cast<int>(step->beam.size()) - 1;
        }
        trace.steps.push_back(std::move(step));
    }
    return trace;
}

} // namespace

bool NBest::aligned() const {
    return std::ranges::none_of(items, [](const Item& item) { return item.attention.empty(); });
}

qint64 NBest::weights() const {
    qint64 tokens = 0;
    for (const Item& item : items)
        tokens += item.length();
    return tokens * source.size();
}

SplitText splitOfTokens(const QStringList& tokens) {
    std::vector<Token> ids(tokens.size());
    std::iota(ids.begin(), ids.end(), kImportedEnd + 1);
    Inspection spelling{.endToken = kImportedEnd};
    for (const Token id : ids)
        spelling.pieces[id] = tokens[id - ids.front()];
    return spelling.join(ids);
}

Inspection rerank(std::shared_ptr<const NBest> list, SearchOptions options) {
    options.beam = static_cast<int>(list->items.size());
    options.maxLength = 0;
    Inspection inspection{.source = splitOfTokens(list->source), .endToken = kImportedEnd, .model = list->system};
    inspection.pieces[kImportedEnd] = QString();
    QHash<QString, Token> ids;
    std::vector<std::vector<Entry>> hypotheses;
    for (const NBest::Item& item : list->items) {
        std::vector<Token> tokens;
        for (const QString& text : item.tokens) {
            tokens.push_back(ids.value(text, static_cast<Token>(ids.size()) + 1));
            ids.insert(text, tokens.back());
            inspection.pieces[tokens.back()] = text;
        }
        if (item.finished)
            tokens.push_back(kImportedEnd);
        hypotheses.push_back(entriesOf(item, tokens, static_cast<int>(list->source.size()), options));
    }
    // Views take every step's beam to be best first, so all steps get the order of the last.
    std::vector<int> given(hypotheses.size());
    std::iota(given.begin(), given.end(), 0);
    const Trace unranked = traceOf(hypotheses, given, options);
    inspection.trace = traceOf(hypotheses, unranked.ranking(unranked.lastStep()), options);
    inspection.imported = std::move(list);
    return inspection;
}

} // namespace beamscope
