#pragma once

#include "core/model/config.h"
#include "core/text/rewrite.h"

#include <QRegularExpression>

namespace beamscope {

/// What a tokenizer.json does to a text before it merges pairs: its normaliser and its pre-tokeniser.
class Pretokenizer {
public:
    /// Where a text stands among a prompt's control pieces. Some tokenizers put a space before it.
    enum class Place { First, AfterControl, Within };

    /// Throws Error for a step that is not supported.
    explicit Pretokenizer(const Config& file);

    /// Whether pieces are made of bytes, and not of characters.
    bool byteLevel() const { return byteLevel_; }
    Rewrite normalised(const QString& text, Place place) const;
    /// The stretches of a normalised text, across which no pair is merged.
    std::vector<Span> wordsOf(const QString& text) const;

private:
    struct Cut {
        enum class Kind { Apart, WithPrevious, WithNext, Only };
        QRegularExpression pattern;
        Kind kind = Kind::Apart; ///< what becomes of a match
    };

    void readNormaliser(const QJsonValue& step, const Config& file);
    void readCut(const QJsonValue& step, const Config& file);
    void addCut(const QString& pattern, Cut::Kind kind, const Config& file);

    std::vector<Cut> cuts_;
    bool byteLevel_ = false;
    bool composes_ = false;
    bool marksSpaces_ = false;
    bool spaceFirst_ = false;
    bool spaceAfterControl_ = false;
    bool spaceBeforeSpace_ = false;
};

} // namespace beamscope
