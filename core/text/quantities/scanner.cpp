#include "core/text/quantities/scanner.h"

#include "core/text/language.h"

#include <algorithm>

namespace beamscope::quantities {
namespace {

constexpr int kLongestWord = 40;
constexpr int kWidestGap = 3;

bool fitsCapitals(const Term& term, QStringView written) {
    written = written.left(term.capitals.size());
    return written.isEmpty() || written == term.capitals || !written.front().isLetter() ||
           (written.size() > 2 && !term.unit.any() && written == term.capitals.toUpper()) ||
           (written.size() > 1 && term.unit.any() && term.capitals.isLower());
}

} // namespace

bool Scanner::isWordLetter(int position) const {
    const QChar letter = at(position);
    if (letter.unicode() < 0x80)
        return letter >= 'a' && letter <= 'z';
    // Korean has spaces, but writes its particles on to the word.
    return (letter.isLetter() || letter.isMark() || letter == QChar::SoftHyphen) && !isUnspaced(letter) &&
           letter.script() != QChar::Script_Hangul;
}

int Scanner::endOfWord(int position) const {
    while (isWordLetter(position))
        ++position;
    return position;
}

int Scanner::afterSpaces(int position) const {
    for (int i = 0; i < kWidestGap && at(position) == ' '; ++i)
        ++position;
    return position;
}

int Scanner::afterGap(int position) const {
    return at(position) == '-' || at(position) == QChar::SoftHyphen ? position + 1 : afterSpaces(position);
}

Span Scanner::wordBefore(int position) const {
    int end = position;
    while (position - end < kWidestGap && at(end - 1) == ' ')
        --end;
    int start = std::max(0, end - 1);
    while (end - start < kLongestWord && isWordLetter(start - 1) && (isWordLetter(start) || at(start) == '.'))
        --start;
    return {start, end};
}

bool Scanner::startsTerm(int position) const {
    bool found = false;
    lexicon.termsAt(text_, position, [&found](const Term&, int) { found = true; });
    return found;
}

Match Scanner::longest(int position, std::initializer_list<Role> roles, bool wholeWord) const {
    Match best{.start = position, .end = position};
    lexicon.termsAt(text_, position, [&](const Term& term, int end) {
        if (std::ranges::find(roles, term.role) == roles.end() ||
            !fitsCapitals(term, QStringView(original).sliced(position, end - position)))
            return;
        if (term.stem) {
            const auto ending = std::ranges::find_if(lexicon.endings, [&](const QString& letters) {
                return QStringView(text_).sliced(end).startsWith(letters) && isBoundary(end + letters.size());
            });
            if (ending == lexicon.endings.end())
                return;
            end += ending->size();
        }
        const bool better = end > best.end || (best && end == best.end && best->stem && !term.stem);
        if (better && (isBoundary(end) || !(wholeWord || term.brief)))
            best = {&term, position, end};
    });
    return best;
}

} // namespace beamscope::quantities
