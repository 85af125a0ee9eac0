#include "ui/inspect/workbench.h"

#include "core/analysis/checks.h"
#include "core/common/error.h"
#include "core/translation/second_reader.h"
#include "core/translation/spelling.h"

#include <QObject>

namespace beamscope {

const Sentence& Workbench::sentence() {
    if (!sentence_)
        sentence_ = model().prepare(text_, attention_, context_);
    if (sentence_->source.pieces.empty())
        throw Error(QObject::tr("The model sees nothing to translate in this text."));
    return *sentence_;
}

std::shared_ptr<const Inspection> Workbench::inspect(Trace trace) {
    auto inspection = std::make_shared<Inspection>(Inspection::of(model(), sentence(), std::move(trace)));
    inspection->model = engine_->name;
    // A case keeps its searches, and they must not keep a model that has been closed.
    inspection->spell = [weak = std::weak_ptr(engine_)](const SplitText& target, int piece) {
        const std::shared_ptr<const Engine> engine = weak.lock();
        return engine ? spellUnknown(*engine, target, piece) : QString();
    };
    return inspection;
}

Review Workbench::review(const Hypothesis& hypothesis, const SplitText& target, const Progress& progress) {
    const Translated translated{&sentence(), &hypothesis, &target};
    return beamscope::review(engine_->checker(), {&translated, 1}, ReviewDepth::Thorough, progress).front();
}

const Reader* LazyReader::get(const Progress& progress) {
    if (!reader_ && readerIsDownloaded())
        reader_ = openReader({}, progress);
    return reader_.get();
}

} // namespace beamscope
