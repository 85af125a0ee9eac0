#include "core/translation/text_translation.h"

#include "core/text/language.h"

#include <QHash>

#include <map>

namespace beamscope {

void translateLayout(const Translator& translator, const Layout& layout,
                     const std::function<void(int, const Translation&)>& deliver, const Progress& progress) {
    std::vector<Segment> sources;
    std::vector<int> sourceOf;    // [segments]
    std::vector<int> lastSegment; // [sources]: a translation is forgotten after its last use
    QHash<QString, int> places;
    for (const Segment& segment : layout.segments) {
        const int place = places.value(segment.source, static_cast<int>(sources.size()));
        if (place == sources.size()) {
            if (translator.contextSize() == 0) // or the same words may be translated otherwise the next time
                places[segment.source] = place;
            sources.push_back(segment);
            lastSegment.push_back(0);
        }
        lastSegment[place] = static_cast<int>(sourceOf.size());
        sourceOf.push_back(place);
    }

    std::map<int, Translation> ready;
    int next = 0;
    const auto receive = [&](int place, Translation translation) {
        ready[place] = std::move(translation);
        for (; next < sourceOf.size() && ready.contains(sourceOf[next]); ++next) {
            deliver(next, ready[sourceOf[next]]);
            if (lastSegment[sourceOf[next]] == next)
                ready.erase(sourceOf[next]);
        }
    };
    translateSegments(translator, sources, receive, progress);
}

void translateText(const Translator& translator, const Layout& layout,
                   const std::function<void(int, const Translation&, const QString&)>& deliver,
                   const Progress& progress) {
    LayoutWriter writer;
    const bool spaces = writesSpaces(translator.engine.to());
    const auto write = [&](int index, const Translation& translation) {
        const Segment& segment = layout.segments[index];
        const QString gap = gapBefore(segment, index > 0 ? &segment - 1 : nullptr, spaces);
        deliver(index, translation, writer.add(gap, translation.text(), segment.wrap));
    };
    translateLayout(translator, layout, write, progress);
}

QString translateText(const Translator& translator, const QString& text, LineBreaks breaks, const Progress& progress) {
    const Layout layout = findLayout(text, {translator.engine.from(), breaks});
    QString result;
    translateText(
        translator, layout, [&result](int, const Translation&, const QString& written) { result += written; },
        progress);
    return result + layout.tail;
}

} // namespace beamscope
