#pragma once

#include "tests/support/pseudo_translation.h"

#include <QMap>

namespace beamscope::test {

using Phrasebook = QMap<QString, QString>;

/// A file translated by a list that must hold each of its segments, and nothing else. If not, the result says so.
inline QByteArray translatedBy(const SourceFile& file, const Phrasebook& phrases) {
    QStringList met;
    const QByteArray written = translatedWith(file, [&](const Segment& segment) {
        met << segment.source;
        return phrases.value(segment.source);
    });
    met.sort();
    met.removeDuplicates();
    return met == phrases.keys() ? written : "The segments are: " + met.join(" ¦ ").toUtf8();
}

inline QString translated(const QString& name, const QString& text, const Phrasebook& phrases,
                          const QString& to = "de") {
    return QString::fromUtf8(translatedBy({name, text.toUtf8(), {.from = "en", .to = to}}, phrases));
}

inline QStringList sourcesOf(const SourceFile& file) {
    QStringList sources;
    for (const Segment& segment : readProse(file).layout.segments)
        sources << segment.source;
    return sources;
}

/// The message with which a file is refused.
inline QString refusalOf(const SourceFile& file) {
    try {
        readProse(file);
    } catch (const std::exception& error) {
        return error.what();
    }
    return {};
}

} // namespace beamscope::test
