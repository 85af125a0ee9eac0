#pragma once

#include "core/text/quantities/lexicon.h"

namespace beamscope::quantities {

struct Match {
    const Term* term = nullptr;
    int start = 0;
    int end = 0;

    explicit operator bool() const { return term != nullptr; }
    const Term* operator->() const { return term; }
};

/// A text with the lexicon of its language. No question to it reads more than a few words.
class Scanner {
public:
    Scanner(const QString& text, const QString& language)
        : lexicon(Lexicon::of(language)), original(text), text_(folded(text)) {}

    /// The folded character, or NUL outside the text.
    QChar at(int position) const { return position >= 0 && position < size() ? text_[position] : QChar(); }
    int size() const { return static_cast<int>(text_.size()); }
    bool isDigit(int position) const { return at(position) >= '0' && at(position) <= '9'; }
    /// Whether a word runs on through this character. In scripts without spaces, none does.
    bool isWordLetter(int position) const;
    bool isBoundary(int position) const { return !isWordLetter(position - 1) || !isWordLetter(position); }
    int endOfWord(int position) const;
    int afterSpaces(int position) const;
    /// After spaces, or a hyphen as in "300-foot".
    int afterGap(int position) const;
    /// The word or sign that ends just before `position`, but for spaces.
    Span wordBefore(int position) const;

    /// The longest term with one of these roles that starts here, and ends where a word does.
    Match word(int position, std::initializer_list<Role> roles) const { return longest(position, roles, true); }
    /// Likewise, but it may end within a word, as the parts of "vierhundertzwölf" do.
    Match part(int position, std::initializer_list<Role> roles) const { return longest(position, roles, false); }
    /// The word that follows `position`.
    Match next(int position, std::initializer_list<Role> roles) const { return word(afterSpaces(position), roles); }
    bool startsTerm(int position) const;

    const Lexicon& lexicon;
    const QString& original;

private:
    Match longest(int position, std::initializer_list<Role> roles, bool wholeWord) const;

    QString text_;
};

} // namespace beamscope::quantities
