#include "core/translation/examination.h"

#include "core/analysis/calibration.h"
#include "core/model/reader/reader.h"
#include "core/search/decoding.h"
#include "core/text/language_detection.h"
#include "core/translation/engine.h"

namespace beamscope {
namespace {

constexpr int kExaminedSentences = 8;
/// Unrelated sentences stay under 0.4, and good translations are mostly over 0.7.
constexpr double kSoundSimilarity = 0.5;

} // namespace

std::optional<Examination> examine(const Engine& leg, const Progress& progress) {
    if (!leg.checker().reads())
        return std::nullopt;
    const Model& model = *leg.model;
    const QStringList sources = sampleSentences(model).mid(0, kExaminedSentences);
    if (otherLanguage(sources.join(' '), model.info().from))
        return std::nullopt; // there are no sentences in its language

    Examination examination{.sentences = static_cast<int>(sources.size())};
    for (int i = 0; i < sources.size(); ++i) {
        progress.report("Examining " + leg.name, i, sources.size());
        const Sentence sentence = model.prepare(sources[i], leg.settings.attention);
        const QString texts[] = {sources[i], model.text(search(sentence.tree, {.beam = 1}).winner().tokens)};
        const std::vector<Reading> readings = leg.reader->read(texts, progress);
        // A copy of the source means the same, and is no translation.
        const bool translated = texts[1] != texts[0] && !isInLanguage(texts[1], model.info().from, model.info().to);
        examination.sound += translated && similarity(readings[0], readings[1]) >= kSoundSimilarity ? 1 : 0;
    }
    return examination;
}

} // namespace beamscope
