#include "ui/common/card.h"

#include "ui/theme.h"

#include <QPainter>
#include <QPushButton>
#include <QScrollArea>
#include <QSplitter>

namespace beamscope {

Card::Card(const QString& title, QWidget* content, QWidget* parent)
    : QWidget(parent), caption_(new Label(title, Label::Caption)), body_(new QVBoxLayout(this)) {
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

QPushButton* primaryButton(const QString& text) {
    auto* button = new QPushButton(text);
    button->setProperty("primary", true);
    return button;
}

} // namespace beamscope
