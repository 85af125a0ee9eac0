#pragma once

#include "core/training/training.h"

#include <algorithm>
#include <random>

namespace beamscope::test {

/// Sentences of the task that the tiny models have learnt: a few different words, each with one translation.
inline ParallelText wordForWord(int count, unsigned seed) {
    const QStringList english = QString("cat dog house garden sees finds small green bird old water bread").split(' ');
    const QStringList german =
        QString("Katze Hund Haus Garten sieht findet klein grün Vogel alt Wasser Brot").split(' ');
    std::mt19937 random(seed);
    ParallelText text;
    while (text.source.size() < count) {
        QStringList source = english;
        std::shuffle(source.begin(), source.end(), random);
        source.resize(3 + static_cast<int>(random() % 3));
        QStringList target;
        for (const QString& word : source)
            target << german[english.indexOf(word)];
        text.source << source.join(' ') + '.';
        text.target << target.join(' ') + '.';
    }
    return text;
}

} // namespace beamscope::test
