#include "ui/common/number_slider.h"

#include "ui/common/text.h"

#include <QDoubleSpinBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QSlider>

#include <cmath>

namespace beamscope {
namespace {

constexpr int kSliderPositions = 1000;

} // namespace

NumberSlider::NumberSlider(const QString& caption, const Range& range)
    : range_(range), slider_(new QSlider(Qt::Horizontal)), box_(new QDoubleSpinBox) {
    box_->setLocale(QLocale::c());
    box_->setDecimals(range.decimals);
    box_->setRange(range.low, range.high);
    box_->setSingleStep(range.step);
    box_->setKeyboardTracking(false);
    box_->setButtonSymbols(QAbstractSpinBox::NoButtons);
    box_->setAlignment(Qt::AlignCenter);
    box_->setMinimumWidth(62);
    box_->setAccessibleName(caption);
    slider_->setRange(0, kSliderPositions);
    slider_->setPageStep(kSliderPositions / 20);
    slider_->setAccessibleName(caption);
    slider_->installEventFilter(this);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setVerticalSpacing(1);
    grid->addWidget(new Label(caption), 0, 0);
    grid->addWidget(box_, 0, 1);
    grid->addWidget(slider_, 1, 0, 1, 2);
    grid->setColumnStretch(0, 1);

    connect(slider_, &QSlider::valueChanged, this, [this](int position) {
        const double share = std::pow(static_cast<double>(position) / kSliderPositions, range_.curve);
        box_->setValue(range_.low + std::round(share * (range_.high - range_.low) / range_.step) * range_.step);
    });
    connect(box_, &QDoubleSpinBox::valueChanged, this, [this](double value) {
        placeHandle();
        emit edited(value);
    });
}

void NumberSlider::makeFlat(const QString& caption) {
    auto* label = findChild<QLabel*>();
    label->setText(caption);
    delete layout();
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->addWidget(label);
    row->addWidget(slider_, 1);
    row->addWidget(box_);
    slider_->setMinimumWidth(40);
    box_->setMinimumWidth(50);
    box_->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
}

double NumberSlider::value() const {
    return box_->value();
}

void NumberSlider::setValue(double value) {
    if (value == box_->value())
        return;
    const QSignalBlocker quiet(box_);
    box_->setValue(value);
    placeHandle();
}

void NumberSlider::placeHandle() {
    if (slider_->isSliderDown())
        return;
    const QSignalBlocker quiet(slider_);
    const double share = (value() - range_.low) / (range_.high - range_.low);
    slider_->setValue(qRound(kSliderPositions * std::pow(share, 1 / range_.curve)));
}

/// Keys move the value by whole steps, which on a curved slider are not equal lengths.
bool NumberSlider::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Wheel) { // scrolling a panel must not change the settings that pass under the pointer
        event->ignore();
        return true;
    }
    if (event->type() != QEvent::KeyPress)
        return false;
    static const QHash<int, int> stepsOfKey{{Qt::Key_Right, 1}, {Qt::Key_Up, 1},     {Qt::Key_Left, -1},
                                            {Qt::Key_Down, -1}, {Qt::Key_PageUp, 5}, {Qt::Key_PageDown, -5}};
    const int steps = stepsOfKey.value(static_cast<QKeyEvent*>(event)->key());
    if (steps != 0)
        box_->setValue(value() + steps * range_.step);
    return steps != 0;
}

} // namespace beamscope
