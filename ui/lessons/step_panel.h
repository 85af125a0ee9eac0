#pragma once

#include "core/lessons/lesson.h"
#include "ui/common/text.h"

#include <QScrollArea>

class QPushButton;
class QVBoxLayout;

namespace beamscope {

class NarrationLabel;

/// One step's text, its task and, once that is done, its explanation.
class StepPanel : public QScrollArea {
    Q_OBJECT
public:
    StepPanel();

    /// Only a title and a line of text, as while a lesson is decoded.
    void showNotice(const QString& title, const QString& text);
    void showStep(const LessonStep& step, const Facts& facts);
    /// `choice` is the learner's, or −1. `byLearner` is false if the solution was asked for.
    void showOutcome(const LessonTask& task, const Facts& facts, int choice, bool byLearner);
    void setTypeScale(double scale);

signals:
    void chosen(int choice);

private:
    void clearTask();
    void addChoice(const Narration& narration);

    Label* title_ = new Label;
    NarrationLabel* text_;
    QFrame* task_ = new QFrame;
    Label* taskKind_ = new Label({}, Label::Caption);
    NarrationLabel* prompt_;
    QVBoxLayout* taskLayout_;
    std::vector<QPushButton*> choices_;
    Label* verdict_ = new Label;
    NarrationLabel* explanation_;
    double typeScale_ = 1;
    QFont bodyFont_;
};

} // namespace beamscope
