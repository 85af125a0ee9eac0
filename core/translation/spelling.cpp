#include "core/translation/spelling.h"

namespace beamscope {

QString spellUnknown(const Engine& engine, const SplitText& output, int piece) {
    const int at = output.pieces[piece].span.start;
    const QString around = Span{std::max(0, at - 4), at}.of(output.text) + '_' + output.text.mid(at, 6);
    for (const Quirks::Letter& rule : engine.settings.quirks.unknownLetters.value(engine.model->info().to))
        if (around.contains(rule.place))
            return rule.letter;
    return {};
}

} // namespace beamscope
