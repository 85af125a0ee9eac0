#include "core/terms/tokens.h"

#include "core/text/language.h"

namespace beamscope {

std::vector<Span> findTokens(const QString& text) {
    std::vector<Span> tokens;
    for (int i = 0; i < text.size(); ++i) {
        if (i > 0 && ((text[i].isLowSurrogate() && text[i - 1].isHighSurrogate()) ||
                      (isWordPart(text[i]) && isWordPart(text[i - 1]))))
            tokens.back().end = i + 1;
        else if (!text[i].isSpace())
            tokens.push_back({i, i + 1});
    }
    return tokens;
}

} // namespace beamscope
