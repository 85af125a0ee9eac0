#pragma once

#include "core/evaluation/experiment.h"
#include "ui/common/card.h"

class QComboBox;
class QListWidget;

namespace beamscope {

/// The sentences that one run translates most differently from another.
class ChangesList : public Card {
    Q_OBJECT
public:
    ChangesList();

    /// Compares with the run's baseline until the user chooses another. Null shows nothing.
    void showRun(std::shared_ptr<const Experiment> experiment, int run);

signals:
    /// `line` is an index in the corpus.
    void sentenceChosen(int line);

private:
    void fill();

    std::shared_ptr<const Experiment> experiment_;
    int run_ = 0;
    QComboBox* against_;
    Label* summary_ = new Label({}, Label::Muted);
    QListWidget* list_;
};

} // namespace beamscope
