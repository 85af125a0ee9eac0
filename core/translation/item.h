#pragma once

#include "core/text/segment.h"
#include "core/translation/edit.h"
#include "core/translation/translation.h"

#include <QMap>

namespace beamscope {

using SharedTranslation = std::shared_ptr<const Translation>;

/// No translation has this many times the characters of its source, not even from Chinese.
inline constexpr int kLongestGrowth = 8;

enum class SegmentState { Machine, Edited, Confirmed };

/// A segment in one target language.
struct Version {
    Work work;
    SharedTranslation machine; ///< null while there is none
    bool stale = true;         ///< `machine` is missing, or is of earlier words or settings
    SharedTranslation review;  ///< the words and findings of `work.text`; null until that has been checked
};

/// A segment of a document, with its translations.
struct Item {
    quint64 id = 0; ///< stays with the segment while the text in and around it changes
    Segment segment;
    Version version;               ///< in the language on show
    QMap<QString, Version> others; ///< in the other target languages
    Span target;                   ///< of text(), in the document's target

    SegmentState state() const {
        if (!version.work.text)
            return SegmentState::Machine;
        return version.work.text->confirmed ? SegmentState::Confirmed : SegmentState::Edited;
    }
    /// It waits for a machine translation.
    bool pending() const { return !version.work.text && version.stale; }
    /// A person's words in it or before it were written for another source.
    bool outOfDate() const {
        const Work& work = version.work;
        return (work.text && work.text->source != segment.source) || (work.gap && work.gap->source != segment.gap);
    }
    /// Without any translation, it is the source.
    QString text() const {
        if (version.work.text)
            return version.work.text->text;
        return version.machine ? version.machine->text() : segment.source;
    }
    /// The words and findings of text(), or null while they are not known.
    const Translation* translation() const {
        if (version.work.text)
            return version.review.get();
        return version.stale ? nullptr : version.machine.get();
    }
    /// A model can check and continue text(). It cannot if pages were pasted into it.
    bool fitsModel() const { return text().size() <= kLongestGrowth * std::max<qsizetype>(segment.source.size(), 50); }
    /// The edit that text() is, or would be if a person took it over.
    Edit edit() const { return version.work.text.value_or(Edit{text(), segment.source}); }
    /// A person has written for it, in any language.
    bool hasWork() const {
        return version.work.hasWords() ||
               std::ranges::any_of(others, [](const Version& other) { return other.work.hasWords(); });
    }
};

} // namespace beamscope
