#include "core/evaluation/experiment.h"

#include "core/evaluation/run_spec.h"
#include "core/text/words.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace beamscope {

void Run::addUp() {
    total = {};
    cut = overBudget = omissions = 0;
    for (const auto& output : outputs) {
        total += output->counts;
        cut += output->cut ? 1 : 0;
        overBudget += output->budget > 0 ? 1 : 0;
        omissions = omissions < 0 || output->omissions < 0 ? -1 : omissions + output->omissions;
    }
}

int Experiment::find(const SearchOptions& options) const {
    const QString spec = specOf(options);
    const auto found =
        std::ranges::find_if(runs, [&spec](const Run& run) { return run.options && specOf(*run.options) == spec; });
    return found == runs.end() ? -1 : static_cast<int>(found - runs.begin());
}

void Experiment::addLine(std::size_t line, std::span<const Decoded* const> decoded) {
    const Reference reference(corpus.lines[line].reference, corpus.tokenizer);
    QHash<QString, std::shared_ptr<const Output>> scored;
    for (std::size_t run = 0; run < runs.size(); ++run) {
        const Decoded& result = *decoded[run];
        std::shared_ptr<const Output>& known = scored[result.text];
        if (!known || static_cast<const Decoded&>(*known) != result)
            known = std::make_shared<Output>(Output{result, known ? known->counts : reference.score(result.text)});
        runs[run].outputs.resize(corpus.lines.size());
        runs[run].outputs[line] = known;
    }
}

std::vector<Change> changesBetween(const Run& run, const Run& baseline) {
    std::vector<Change> changes;
    for (int line = 0; line < run.outputs.size(); ++line) {
        const Output& now = *run.outputs[line];
        const Output& before = *baseline.outputs[line];
        if (now.text != before.text)
            changes.push_back({line, now.counts.chrf() - before.counts.chrf(),
                               now.counts.words[0].output - before.counts.words[0].output});
    }
    std::ranges::stable_sort(changes, std::greater(), [](const Change& change) { return std::abs(change.chrf); });
    return changes;
}

MetricCounts LengthGroup::totalOf(const Run& run) const {
    MetricCounts total;
    for (const int line : lines)
        total += run.outputs[line]->counts;
    return total;
}

std::vector<LengthGroup> lengthGroups(const Corpus& corpus) {
    std::map<int, std::vector<int>> byLength;
    for (int line = 0; line < corpus.lines.size(); ++line) {
        const QString& text = corpus.sourcePath.isEmpty() ? corpus.lines[line].reference : corpus.lines[line].source;
        const auto isWord = [&text](Span span) { return hasLetterOrDigit(span.of(text)); };
        byLength[static_cast<int>(std::ranges::count_if(findWords(text), isWord))].push_back(line);
    }

    // BLEU on a handful of sentences is noise, so a small corpus gets fewer groups.
    const std::size_t count = std::clamp<std::size_t>(corpus.lines.size() / 15, 2, 6);
    std::vector<LengthGroup> groups;
    std::size_t placed = 0;
    for (const auto& [length, lines] : byLength) {
        if (groups.empty() || (placed + lines.size() / 2) * count >= groups.size() * corpus.lines.size())
            groups.push_back({.shortest = length});
        LengthGroup& group = groups.back();
        group.longest = length;
        group.lines.insert(group.lines.end(), lines.begin(), lines.end());
        group.meanLength += (length - group.meanLength) * lines.size() / group.lines.size();
        placed += lines.size();
    }
    return groups;
}

} // namespace beamscope
