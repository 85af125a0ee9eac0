#pragma once

#include "core/lessons/lesson.h"
#include "ui/common/card.h"

namespace beamscope {

/// Rich text for Qt, with each word between its reading and its gloss.
QString glossedHtml(const LessonSentence& sentence, double scale);

/// A lesson's sentence, each word between its reading and its gloss, beside what the search has made of it.
class SentenceCard : public Card {
public:
    SentenceCard();

    void setSentence(const LessonSentence& sentence);
    void setTranslation(const QString& caption, const QString& text);
    void setTypeScale(double scale);

private:
    void refresh();

    LessonSentence sentence_;
    double scale_ = 1;
    QLabel* words_ = new QLabel;
    Label* meaning_ = new Label({}, Label::Muted);
    Label* state_ = new Label({}, Label::Caption);
    Label* translation_ = new Label;
};

} // namespace beamscope
