#pragma once

#include "core/formats/format.h"

#include <functional>

namespace beamscope::test {

/// Puts a mark on each "e" and "o" outside the codes, so that all of a file's prose is written anew.
inline QString pseudoTranslation(const Segment& segment) {
    QString text = QString(segment.source).replace('e', u'ė').replace('o', u'ǫ');
    for (const InlineCode& code : segment.codes)
        text.replace(code.span.start, code.span.length(), code.span.of(segment.source));
    return text;
}

inline QString withoutPseudoMarks(QString text) {
    return text.replace(u'ė', 'e').replace(u'ǫ', 'o');
}

inline QByteArray translatedWith(const SourceFile& file, const std::function<QString(const Segment&)>& translate) {
    const std::vector<Segment> segments = readProse(file).layout.segments;
    QStringList translations;
    for (const Segment& segment : segments)
        translations << translate(segment);
    return writeTranslation(file, segments, translations);
}

} // namespace beamscope::test
