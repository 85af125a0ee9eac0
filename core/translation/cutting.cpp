#include "core/translation/cutting.h"

#include "core/text/inline_codes.h"
#include "core/text/phrases.h"

#include <algorithm>

namespace beamscope {

QString solidSource(const Task& task) {
    return blanked(task.segment.source, task.segment.codes, '0');
}

std::vector<Task> cut(const Task& task, const std::vector<Span>& parts) {
    const Request request{task.request.options, task.request.steering,
                          task.request.masking == Masking::None ? Masking::None : Masking::StandIns};
    std::vector<Task> tasks;
    for (int start = 0; const Span part : parts) {
        const auto straddles = [&](const InlineCode& code) { return code.span.overlaps({part.end, part.end}); };
        if (std::ranges::any_of(task.segment.codes, straddles))
            continue;
        const Span span{std::exchange(start, part.end), part.end};
        const Segment segment{span, span.of(task.segment.source), codesWithin(task.segment.codes, span)};
        tasks.push_back({segment, request, task.first && tasks.empty(), task.last && part == parts.back()});
    }
    return tasks;
}

std::vector<Task> reliableParts(const Translator& translator, const Task& task) {
    const QString solid = solidSource(task);
    const std::vector<Span> clauses = findClauses(solid);
    const QString prose = blanked(task.segment.source, task.segment.codes);
    const int pieces =
        static_cast<int>(translator.model().splitSource(prose).pieces.size() + 2 * task.segment.codes.size());
    // Without punctuation to guide it, a model loses its place sooner.
    const int reliable = translator.quirks().reliableLength * (clauses.size() > 1 ? 10 : 7) / 10;
    std::vector<Span> parts;
    const auto isOrder = [&](const QString& order) {
        return solid.startsWith(order) && clauses.front().of(solid).contains(':');
    };
    if (clauses.size() > 1 && std::ranges::any_of(translator.quirks().orders, isOrder)) {
        parts = {clauses.front(), {clauses.front().end, clauses.back().end}};
    } else if (translator.quirks().clauseByClause && clauses.size() > (pieces > reliable ? 1 : 2)) {
        parts = clauses;
    } else if (pieces > reliable) {
        // Long unbroken text is the likeliest to lose a phrase, so it is cut well below the limit.
        const int wanted = pieces > 4 * reliable ? reliable / 3 : reliable * 2 / 3;
        parts =
            splitAtPhraseEnds(solid, static_cast<int>(solid.size() * wanted / pieces), translator.model().info().from);
    }
    const std::vector<Task> cuts = cut(task, parts);
    if (cuts.size() < 2)
        return {task};
    std::vector<Task> tasks;
    for (const Task& part : cuts)
        std::ranges::move(reliableParts(translator, part), std::back_inserter(tasks));
    return tasks;
}

} // namespace beamscope
