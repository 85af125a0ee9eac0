#include "core/translation/translator.h"

#include "core/terms/glossary.h"
#include "core/terms/memory.h"
#include "core/translation/loop.h"
#include "core/translation/pivot.h"

namespace beamscope {
namespace {

/// Segments are translated in groups, so that second attempts fill batches too. The first group is small, to show
/// something at once.
constexpr std::size_t kFirstGroup = 64;
constexpr std::size_t kLargestGroup = 256;
constexpr std::size_t kSlowGroup = 24;

std::vector<Translation> translateGroup(const Translator& translator, std::span<const Segment> group,
                                        const Progress& progress) {
    std::vector<Translation> all(group.size());
    std::vector<Segment> fresh;
    for (std::size_t i = 0; i < group.size(); ++i) {
        const Engine& engine = translator.engine;
        if (const auto known = translator.memory ? translator.memory->exact(engine.from(), engine.to(), group[i].source)
                                                 : std::nullopt)
            all[i] = {.review = {group[i].source, *known}, .remembered = true};
        else
            fresh.push_back(translator.glossary ? translator.glossary->withKeptTerms(group[i]) : group[i]);
    }
    std::vector<Translation> made = translateTogether(translator, fresh, progress);
    if (translator.engine.onward) {
        std::ranges::transform(fresh, made, fresh.begin(), onwardSegment);
        std::ranges::transform(made, translateTogether(translator.onward(), fresh, progress), made.begin(), chained);
    }
    for (auto next = made.begin(); Translation & translation : all)
        if (!translation.remembered)
            translation = std::move(*next++);
    return all;
}

} // namespace

Checker Translator::checker() const {
    Checker checker = engine.checker();
    checker.attention = attention;
    checker.glossary = engine.onward ? nullptr : glossary.get();
    return checker;
}

Translator Translator::onward() const {
    const Engine& next = *engine.onward;
    return {next, next.settings.attention, next.settings.defaults(), batch, detailed, without};
}

void translateSegments(const Translator& translator, std::span<const Segment> segments,
                       const std::function<void(int, Translation)>& deliver, const Progress& progress) {
    int delivered = 0;
    const Progress steps{
        [&](const QString&, qint64, qint64) { progress.report("Translating", delivered, std::ssize(segments)); },
        progress.stop};
    Translator next = translator;
    while (delivered < segments.size()) {
        const std::size_t size = next.contextSize() > 0 ? 1
                                 : next.model().info().slow
                                     ? kSlowGroup
                                     : std::clamp<std::size_t>(delivered, kFirstGroup, kLargestGroup);
        const std::span<const Segment> group = segments.subspan(delivered, std::min(size, segments.size() - delivered));
        for (Translation& translation : translateGroup(next, group, steps)) {
            next.context.add(translation.source(), translation.text(), next.contextSize());
            deliver(delivered++, std::move(translation));
        }
    }
    progress.report("Translating", delivered, delivered);
}

} // namespace beamscope
