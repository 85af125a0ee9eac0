#pragma once

#include "core/lessons/prose.h"

#include <QLabel>

namespace beamscope {

/// Rich text for Qt, in the theme's colours.
QString narrationHtml(const Narration& narration);

/// Shows a narration. What does not hold for the decoded search is struck out, and said not to.
class NarrationLabel : public QLabel {
    Q_OBJECT
public:
    NarrationLabel();

    void setNarration(Narration narration);
    const Narration& narration() const { return narration_; }

private:
    void refresh();

    Narration narration_;
};

} // namespace beamscope
