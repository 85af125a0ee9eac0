#include "ui/common/card.h"

#include "ui/theme.h"

#include <QPainter>
#include <QPushButton>
#include <QScrollArea>
#include <QSplitter>
#include <QToolButton>

namespace beamscope {

Card::Card(const QString& title, QWidget* content)
    : caption_(new Label(title, Label::Caption)), body_(new QVBoxLayout(this)) {
    setAccessibleName(title);
    body_->setContentsMargins(12, 9, 12, 10);
    body_->setSpacing(6);
    body_->addLayout(header_);
    header_->addWidget(caption_);
    header_->addStretch();
    if (title.isEmpty())
        caption_->hide();
    if (content != nullptr)
        body_->addWidget(content, 1);
}

void Card::setHighlighted(bool highlighted) {
    highlighted_ = highlighted;
    update();
}

QAbstractButton* Card::makeFoldable() {
    auto* button = new QToolButton;
    QIcon icon(":/icons/down.svg");
    icon.addFile(":/icons/forward.svg", {}, QIcon::Normal, QIcon::On);
    button->setObjectName("fold");
    button->setIcon(icon);
    button->setIconSize({11, 11});
    button->setFixedSize(16, 18);
    button->setAutoRaise(true);
    button->setCheckable(true);
    button->setToolTip(tr("Fold or unfold"));
    button->setAccessibleName(tr("Fold %1").arg(accessibleName()));
    header_->insertWidget(0, button);
    connect(button, &QToolButton::toggled, this, &Card::fold);
    return button;
}

void Card::fold(bool folded) {
    for (const QPointer<QWidget>& widget : std::exchange(foldedAway_, {}))
        if (widget)
            widget->show();
    for (QWidget* widget : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (folded && header_->indexOf(widget) < 0 && !widget->isHidden()) {
            foldedAway_ << widget;
            widget->hide();
        }
    }
    const QMargins margins = body_->contentsMargins();
    setMaximumHeight(folded ? header_->sizeHint().height() + 2 * margins.top() + 2 : QWIDGETSIZE_MAX);
}

void Card::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const double width = highlighted_ ? 3 : 1;
    painter.setPen(QPen(highlighted_ ? colors().warning : colors().border, width));
    painter.setBrush(colors().card);
    painter.drawRoundedRect(QRectF(rect()).adjusted(width / 2, width / 2, -width / 2, -width / 2), 8, 8);
}

QSplitter* makeSplitter(const QString& name, Qt::Orientation orientation,
                        std::initializer_list<std::pair<QWidget*, int>> parts) {
    auto* splitter = new QSplitter(orientation);
    splitter->setObjectName(name);
    splitter->setHandleWidth(kCardGap);
    splitter->setChildrenCollapsible(false);
    QList<int> sizes;
    for (const auto& [widget, share] : parts) {
        splitter->addWidget(widget);
        sizes << share * 1000; // larger than any window, so that only the proportions count
    }
    splitter->setSizes(sizes);
    return splitter;
}

QWidget* scrolling(QWidget* content, Qt::ScrollBarPolicy sideways) {
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(sideways);
    area->setFocusPolicy(Qt::NoFocus);
    area->setMinimumHeight(40);
    content->setAutoFillBackground(false);
    return area;
}

QPushButton* flatButton(const QString& text, const char* name, const QString& tip) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setFlat(true);
    button->setCheckable(!tip.isEmpty());
    button->setToolTip(plainTip(tip));
    return button;
}

QPushButton* primaryButton(const QString& text) {
    auto* button = new QPushButton(text);
    button->setProperty("primary", true);
    return button;
}

} // namespace beamscope
