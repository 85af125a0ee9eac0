#include "ui/lessons/step_panel.h"

#include "ui/lessons/narration_label.h"
#include "ui/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QPushButton>
#include <QScrollBar>
#include <QStyle>

namespace beamscope {
namespace {

/// A button as tall as its wrapped text.
class ChoiceButton : public QPushButton {
public:
    QSize sizeHint() const override { return layout()->totalSizeHint(); }
    QSize minimumSizeHint() const override { return layout()->totalMinimumSize(); }
};

} // namespace

StepPanel::StepPanel()
    : text_(new NarrationLabel), prompt_(new NarrationLabel), taskLayout_(new QVBoxLayout(task_)),
      explanation_(new NarrationLabel) {
    title_->setWordWrap(true);
    text_->setObjectName("stepText");
    task_->setObjectName("task");
    verdict_->setObjectName("verdict");
    explanation_->setObjectName("explanation");
    taskLayout_->setContentsMargins(10, 8, 10, 10);
    taskLayout_->addWidget(taskKind_);
    taskLayout_->addWidget(prompt_);

    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(0, 4, 4, 4);
    column->setSpacing(9);
    for (QWidget* widget : std::initializer_list<QWidget*>{title_, text_, task_, verdict_, explanation_})
        column->addWidget(widget);
    column->addStretch();
    setWidget(content);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    // The explanation is what is new, so it is what must be in sight.
    connect(verticalScrollBar(), &QScrollBar::rangeChanged, this, [this] {
        if (!explanation_->isHidden())
            verticalScrollBar()->setValue(verdict_->y());
    });
    connect(&Theme::instance(), &Theme::changed, this, [this] { setTypeScale(typeScale_); });
    setTypeScale(1);
}

void StepPanel::setTypeScale(double scale) {
    typeScale_ = scale;
    bodyFont_ = scaledFont(QApplication::font(), 1.08 * scale);
    for (QLabel* label : findChildren<QLabel*>())
        label->setFont(bodyFont_);
    title_->setFont(scaledFont(bodyFont_, 1.3, QFont::DemiBold));
    for (Label* label : {taskKind_, verdict_})
        label->setFont(scaledFont(bodyFont_, 1, QFont::DemiBold));
}

void StepPanel::clearTask() {
    for (QPushButton* button : std::exchange(choices_, {}))
        delete button;
    verdict_->hide();
    explanation_->hide();
    explanation_->setNarration({});
    verticalScrollBar()->setValue(0);
}

void StepPanel::showNotice(const QString& title, const QString& text) {
    clearTask();
    task_->hide();
    title_->setText(title);
    text_->setNarration({.parts = {{text}}});
}

void StepPanel::showStep(const LessonStep& step, const Facts& facts) {
    clearTask();
    title_->setText(step.title);
    text_->setNarration(step.text.render(facts));
    taskKind_->setText(step.task.until ? tr("Try it") : tr("Your answer"));
    prompt_->setNarration(step.task.prompt.render(facts));
    for (const LessonChoice& choice : step.task.choices)
        addChoice(choice.text.render(facts));
    task_->show();
}

void StepPanel::addChoice(const Narration& narration) {
    const int index = static_cast<int>(choices_.size());
    auto* button = new ChoiceButton;
    auto* letter = new Label(QChar('A' + index), Label::Muted);
    auto* text = new NarrationLabel;
    text->setNarration(narration);
    auto* row = new QHBoxLayout(button);
    row->setContentsMargins(9, 5, 9, 5);
    row->setSpacing(9);
    row->addWidget(letter);
    row->addWidget(text, 1);
    for (QLabel* label : std::initializer_list<QLabel*>{letter, text}) {
        label->setAttribute(Qt::WA_TransparentForMouseEvents);
        label->setFont(bodyFont_);
    }
    button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    button->setObjectName(QString("choice%1").arg(index));
    button->setAccessibleName(narration.plainText());
    connect(button, &QPushButton::clicked, this, [this, index] { emit chosen(index); });
    taskLayout_->addWidget(button);
    choices_.push_back(button);
}

void StepPanel::showOutcome(const LessonTask& task, const Facts& facts, int choice, bool byLearner) {
    for (int index = 0; index < choices_.size(); ++index) {
        const bool right = task.choices[index].right.holds(facts);
        if (!right && index != choice)
            continue;
        auto* letter = choices_[index]->findChild<QLabel*>();
        letter->setText(right ? "✓" : "✗");
        choices_[index]->setProperty("answer", right ? "right" : "wrong");
        style()->polish(choices_[index]);
    }
    const bool wrong = choice >= 0 && !task.choices[choice].right.holds(facts);
    verdict_->setRole(!byLearner ? Label::Caption : wrong ? Label::Warning : Label::Good);
    verdict_->setFont(taskKind_->font());
    verdict_->setText(!byLearner   ? tr("Here is what happens.")
                      : wrong      ? tr("Not this time. Here is why.")
                      : task.until ? tr("✓ That is it.")
                                   : tr("✓ Right."));
    explanation_->setNarration(task.explanation.render(facts));
    verdict_->show();
    explanation_->show();
}

} // namespace beamscope
