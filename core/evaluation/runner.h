#pragma once

#include "core/evaluation/journal.h"
#include "core/translation/engine.h"

namespace beamscope {

/// What evaluation and tuning both need beside their settings.
struct ExperimentSetup {
    Corpus corpus;
    ModelOptions modelOptions; ///< those that the engine was opened with
    AttentionChoice attention;
    QString folder;        ///< for the results, and to resume from
    bool fresh = false;    ///< forget what earlier starts have decoded
    bool findings = false; ///< review each translation and count its omissions
    int batch = 0;         ///< the most sentences at once; 0 chooses
};

/// Runs many settings on a corpus. Each sentence has one tree for all of them, settings that prune alike have one
/// search, and whatever the folder's journal holds is not searched again.
class ExperimentRunner {
public:
    enum class Length {
        Full,
        Budget ///< gives a search up once it is far longer than both source and reference
    };

    /// Throws Error, naming the line, if a source is too long.
    ExperimentRunner(const Engine& engine, ExperimentSetup setup, Progress progress);

    /// One run for each setting, added up. Throws Error or Cancelled; what was decoded until then is kept.
    Experiment run(const std::vector<SearchOptions>& settings, Length length);

private:
    class Pass;

    const Engine& engine_;
    ExperimentSetup setup_;
    Progress progress_;
    Journal journal_;
    std::vector<int> sourcePieces_; ///< [lines]
};

} // namespace beamscope
