#pragma once

#include "core/evaluation/metrics.h"

namespace beamscope {

/// Which lines of a file take part: the first, then every `every`th, at most `limit` of them (0 is no limit).
struct Sampling {
    int every = 1;
    int limit = 0;
};

/// Sources with their reference translations.
struct Corpus {
    struct Line {
        int number = 0; ///< in the files, from 1
        QString source;
        QString reference;
    };

    QString sourcePath; ///< empty when given translations are scored without their source
    QString referencePath;
    int linesInFile = 0;
    BleuTokenizer tokenizer = BleuTokenizer::Standard;
    std::vector<Line> lines;

    /// Takes the `zh` tokenizer for Chinese references. Throws Error for files of unequal length or without text.
    static Corpus read(const QString& sourcePath, const QString& referencePath, Sampling sampling = {});
    /// The same lines of a file that runs parallel to the references. Throws Error if its length differs.
    QStringList readParallel(const QString& path) const;
};

} // namespace beamscope
