#pragma once

#include <QColor>
#include <QFont>
#include <QObject>

#include <array>

class QCustomPlot;

namespace beamscope {

/// Blue against orange carries every contrast that matters, since nearly all colour-blind readers can tell them apart.
struct Colors {
    QColor window; ///< between the cards
    QColor card;
    QColor border;  ///< of cards, and grid lines
    QColor control; ///< the outline of buttons and fields
    QColor text;
    QColor muted;      ///< captions and axes
    QColor faint;      ///< what was pruned or is disabled
    QColor accent;     ///< the winner and the selection
    QColor onAccent;   ///< text on the accent
    QColor accentSoft; ///< behind what is selected
    QColor bar;
    QColor warning;     ///< findings and β
    QColor warningSoft; ///< behind them
    QColor good;
    std::array<QColor, 9> series; ///< for lines and categories
};

class Theme : public QObject {
    Q_OBJECT
public:
    enum class Mode { System, Light, Dark };

    static Theme& instance();

    /// Styles the whole application.
    void setMode(Mode mode);
    Mode mode() const { return mode_; }
    bool dark() const { return dark_; }
    /// Runs `draw` with the colours of either theme. Figures for paper need the light ones.
    void withColors(bool dark, const std::function<void()>& draw);

signals:
    /// colors() has changed. Widgets that read it as they paint need do nothing.
    void changed();

private:
    Theme();
    void setDark(bool dark);

    Mode mode_ = Mode::System;
    bool systemDark_ = false;
    bool dark_ = false;
};

const Colors& colors();

/// `from` at 0, `to` at 1.
QColor mix(const QColor& from, const QColor& to, double share);
/// The one-hue scale of heatmaps, for a value from 0 to 1.
QColor heatColor(double value);
QFont scaledFont(QFont font, double factor, QFont::Weight weight = QFont::Normal);

/// Gives the background, axes, grids and legend the theme's colours and the plot's font, now and after each change of
/// theme. Call it again after adding an axis rect or changing the font.
void stylePlot(QCustomPlot& plot);

} // namespace beamscope
