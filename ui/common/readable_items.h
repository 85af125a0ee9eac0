#pragma once

#include <QRect>
#include <QString>

class QWidget;

namespace beamscope {

/// A widget that paints its own items inherits this too, and a screen reader then finds it as a list of them.
class ReadableItems {
public:
    ReadableItems();
    virtual ~ReadableItems() = default;

    virtual int itemCount() const = 0;
    virtual QString itemText(int item) const = 0;
    /// In the widget.
    virtual QRect itemRect(int item) const = 0;
    /// −1 if there is none.
    virtual int currentItem() const = 0;
    virtual void chooseItem(int item) = 0;

protected:
    /// Has the current item read out, if the widget has the focus.
    void announceCurrent(QWidget& widget) const;
};

} // namespace beamscope
