#pragma once

#include "ui/common/text.h"

#include <QBoxLayout>
#include <QPointer>

class QAbstractButton;
class QPushButton;
class QSplitter;

namespace beamscope {

inline constexpr int kCardGap = 8;

/// A rounded panel with a caption.
class Card : public QWidget {
public:
    explicit Card(const QString& title, QWidget* content = nullptr);

    Label* caption() const { return caption_; }
    /// The caption's row. What is added goes to its right end.
    QHBoxLayout* header() const { return header_; }
    QVBoxLayout* body() const { return body_; }
    /// Outlines the card, to say "watch this".
    void setHighlighted(bool highlighted);
    /// Adds a button before the caption, which folds the card down to its header while it is checked.
    QAbstractButton* makeFoldable();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void fold(bool folded);

    Label* caption_;
    QHBoxLayout* header_ = new QHBoxLayout;
    QVBoxLayout* body_;
    bool highlighted_ = false;
    QList<QPointer<QWidget>> foldedAway_;
};

/// A splitter whose handles are the gaps between cards. Each part comes with its share of the room. A page remembers
/// the sizes of its splitters by their names.
QSplitter* makeSplitter(const QString& name, Qt::Orientation orientation,
                        std::initializer_list<std::pair<QWidget*, int>> parts);

/// Lets content scroll when it is taller than its room.
QWidget* scrolling(QWidget* content, Qt::ScrollBarPolicy sideways = Qt::ScrollBarAlwaysOff);

/// A button that is only its text. With a `tip`, it is one that stays checked.
QPushButton* flatButton(const QString& text, const char* name, const QString& tip = {});

/// A button filled with the accent colour.
QPushButton* primaryButton(const QString& text);

} // namespace beamscope
