#pragma once

#include "ui/translate/edit_actions.h"

class QProgressBar;
class QPushButton;

namespace beamscope {

class Card;
class Label;

/// The two panes side by side, each under its language and its buttons, with how far the translation has come.
class PaneCards : public QWidget {
    Q_OBJECT
public:
    PaneCards(Session& session, LiveTranslation& live, PanePair& panes, const EditActions& actions);

private:
    void addButton(Card* card, const QString& text, QAction* action);
    void showState();

    Session& session_;
    LiveTranslation& live_;
    Card* sourceCard_;
    Card* targetCard_;
    Label* state_;
    QProgressBar* progress_;
    QPushButton* stop_;
};

} // namespace beamscope
