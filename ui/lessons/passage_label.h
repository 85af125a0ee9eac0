#pragma once

#include "core/lessons/prose.h"

#include <QLabel>

namespace beamscope {

/// Shows a passage. What does not hold for the decoded search is struck out, and said not to.
class PassageLabel : public QLabel {
    Q_OBJECT
public:
    PassageLabel();

    void setPassage(Passage passage);
    const Passage& passage() const { return passage_; }

private:
    void refresh();

    Passage passage_;
};

} // namespace beamscope
