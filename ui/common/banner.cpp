#include "ui/common/banner.h"

#include "ui/common/card.h"

#include <QPushButton>
#include <QStyle>
#include <QToolButton>

namespace beamscope {

Banner::Banner() : button_(primaryButton({})) {
    setObjectName("banner");
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    label_->setWordWrap(true);
    label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* close = new QToolButton;
    close->setText("×");
    close->setAutoRaise(true);
    close->setAccessibleName(tr("Close the message"));

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 5, 6, 5);
    row->addWidget(label_, 1);
    row->addWidget(button_);
    row->addWidget(close);
    connect(close, &QToolButton::clicked, this, &Banner::clear);
    connect(button_, &QPushButton::clicked, this, [this] {
        const std::function<void()> act = act_;
        clear();
        if (act)
            act();
    });
    hide();
}

void Banner::showError(const QString& message) {
    setMessage(message, true, {});
}

void Banner::showNote(const QString& message, const QString& action, std::function<void()> act) {
    act_ = std::move(act);
    setMessage(message, false, action);
}

void Banner::clear() {
    label_->clear();
    hide();
}

bool Banner::showsError() const {
    return !isHidden() && property("error").toBool();
}

void Banner::setMessage(const QString& message, bool error, const QString& action) {
    label_->setText(message);
    button_->setText(plainAction(action));
    button_->setVisible(!action.isEmpty());
    setProperty("error", error);
    style()->unpolish(this);
    style()->polish(this);
    show();
}

} // namespace beamscope
