#pragma once

#include "ui/inspect/inspector.h"

#include <QWidget>

class QHBoxLayout;
class QLineEdit;
class QPushButton;

namespace beamscope {

class Label;

/// Steers the search: by a word that the model could have written instead, by a typed beginning, or by bans.
class SteeringBar : public QWidget {
    Q_OBJECT
public:
    explicit SteeringBar(Inspector& inspector);

    /// Offers the model's likeliest words in place of the word that this entry's token belongs to.
    void offerAlternatives(Place place);

private:
    struct Offer {
        std::vector<Token> prefix; ///< up to the word
        QString word;
        std::vector<Alternative> alternatives;
    };

    void showOffer(const Offer& offer);
    void clearOffer();
    void showSteering();
    void applyPrefix();
    void applyBans();

    Inspector& inspector_;
    Channel channel_;
    QWidget* offer_ = nullptr;
    QLineEdit* prefix_;
    QLineEdit* bans_;
    QPushButton* clear_;
    Label* terms_; ///< and whatever else has no field
};

} // namespace beamscope
