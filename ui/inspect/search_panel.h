#pragma once

#include "ui/session.h"

#include <QWidget>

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
    explicit SearchPanel(Session& session, QWidget* parent = nullptr);

    /// Shows these settings, locked, instead of the session's.
    void showStored(const std::optional<SearchOptions>& options);

signals:
    void attentionRequested();

private:
    struct Setting {
        NumberSlider* slider;
        double SearchOptions::*value;
        bool Terms::*term; ///< without which it has no effect
    };

    void refresh();

    Session& session_;
    std::optional<SearchOptions> stored_;
    QComboBox* scoring_;
    Label* formula_;
    Label* legend_;
    std::vector<Setting> settings_;
    NumberSlider* beam_;
    QPushButton* attention_;
};

} // namespace beamscope
