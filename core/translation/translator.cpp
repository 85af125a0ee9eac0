#include "core/translation/translator.h"

#include "core/translation/loop.h"
#include "core/translation/pivot.h"

namespace beamscope {
namespace {

/// Segments are translated in groups, so that second attempts fill batches too. The first group is small, to show
/// something at once.
constexpr std::size_t kFirstGroup = 64;
constexpr std::size_t kLargestGroup = 256;

} // namespace

Checker Translator::checker() const {
    return {engine.model.get(), nullptr, {model().info().from, model().info().to}, attention};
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
    while (delivered < segments.size()) {
        const std::size_t size = std::clamp<std::size_t>(delivered, kFirstGroup, kLargestGroup);
        const std::span<const Segment> group = segments.subspan(delivered, std::min(size, segments.size() - delivered));
        std::vector<Translation> translations = translateTogether(translator, group, steps);
        if (translator.engine.onward) {
            std::vector<Segment> middle;
            for (std::size_t i = 0; i < group.size(); ++i)
                middle.push_back(onwardSegment(group[i], translations[i]));
            std::ranges::transform(translations, translateTogether(translator.onward(), middle, steps),
                                   translations.begin(), chained);
        }
        for (Translation& translation : translations)
            deliver(delivered++, std::move(translation));
    }
    progress.report("Translating", delivered, delivered);
}

} // namespace beamscope
