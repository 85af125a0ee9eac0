#pragma once

#include <QWidget>

class QDoubleSpinBox;
class QSlider;

namespace beamscope {

/// A caption, a number box and a slider for one value.
class NumberSlider : public QWidget {
    Q_OBJECT
public:
    struct Range {
        double low = 0;
        double high = 1;
        int decimals = 2;
        double step = 0.01; ///< of an arrow key; Page Up and Page Down take five
        double curve = 1;   ///< above 1, the slider gives more of its length to low values
    };

    NumberSlider(const QString& caption, const Range& range);

    /// Puts the caption, the slider and the box in one row.
    void makeFlat(const QString& caption);

    double value() const;
    /// Sends no signal.
    void setValue(double value);
    QSlider* slider() const { return slider_; }
    QDoubleSpinBox* box() const { return box_; }

signals:
    /// The user has changed it.
    void edited(double value);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void placeHandle();

    Range range_;
    QSlider* slider_;
    QDoubleSpinBox* box_;
};

} // namespace beamscope
