#pragma once

#include "core/analysis/review.h"
#include "core/model/inspection.h"
#include "core/model/model.h"
#include "core/translation/engine.h"

#include <memory>
#include <optional>

namespace beamscope {

/// One sentence with its model and its tree. The window's thread only hands it to jobs.
class Workbench {
public:
    Workbench(std::shared_ptr<const Engine> engine, QString text, AttentionChoice attention, Context context = {})
        : engine_(std::move(engine)), text_(std::move(text)), attention_(std::move(attention)),
          context_(std::move(context)) {}

    const Engine& engine() const { return *engine_; }
    const Model& model() const { return *engine_->model; }
    /// These are for the worker only. They throw Error.
    const Sentence& sentence();
    std::shared_ptr<const Inspection> inspect(Trace trace);
    /// `target` is the hypothesis as it is shown.
    Review review(const Hypothesis& hypothesis, const SplitText& target, const Progress& progress);

private:
    std::shared_ptr<const Engine> engine_;
    QString text_;
    AttentionChoice attention_;
    Context context_;
    std::optional<Sentence> sentence_;
};

class Reader;

/// The second reader for searches that come without a model. For the worker only.
class LazyReader {
public:
    /// Null unless it has been downloaded. Throws Error or Cancelled.
    const Reader* get(const Progress& progress);

private:
    std::shared_ptr<const Reader> reader_;
};

} // namespace beamscope
