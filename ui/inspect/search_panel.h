#pragma once

#include "ui/inspect/inspector.h"

#include <QWidget>

class QBoxLayout;
class QComboBox;
class QPushButton;

namespace beamscope {

class Label;
class NumberSlider;

/// The session's scoring and settings, with the formula that they make. The sliders are named as the command line's
/// flags: "alpha", "beta", "beam", "ln-weight", "ln-offset" and "cp-weight".
class SearchPanel : public QWidget {
    Q_OBJECT
public:
    /// As a bar it takes one row, and a second for the rarer settings.
    explicit SearchPanel(Session& session, Qt::Orientation orientation = Qt::Vertical);

    /// Shows and edits the settings of an inspector, whenever they are not the session's.
    void follow(Inspector& inspector);
    /// Adds a control to the end of the bar.
    void addToBar(QWidget* control);

signals:
    void attentionRequested();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Setting {
        NumberSlider* slider;
        double SearchOptions::*value;
        bool Terms::*term; ///< without which it has no effect
    };

    void makeControls();
    void layOutColumn();
    void layOutBar();
    void showMore();
    void edit(const std::function<void(SearchOptions&)>& change);
    SearchOptions options() const;
    void refresh();

    Session& session_;
    Inspector* inspector_ = nullptr;
    QComboBox* scoring_;
    Label* formula_;
    Label* legend_;
    std::vector<Setting> settings_;
    NumberSlider* beam_;
    QPushButton* attention_;
    QPushButton* toggle_;
    QWidget* more_ = new QWidget;
    QBoxLayout* bar_ = nullptr;
    QWidget* formulas_ = nullptr; ///< in a bar
};

} // namespace beamscope
