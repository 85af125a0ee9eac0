#pragma once

#include "core/analysis/checks.h"
#include "core/storage/catalogue.h"
#include "ui/export.h"
#include "ui/inspect/inspector.h"

class QComboBox;

namespace beamscope {

class AttentionCard;
class Card;
class Label;
class SentenceEdit;

/// A model with one of the languages that it writes.
struct ModelChoice {
    ListedModel model;
    QString to; ///< empty if the model's languages are not known
};

/// Every target language of every translation model that is at hand.
std::vector<ModelChoice> listModelChoices();

/// One of two searches that are compared, with its own model and settings. Its cards belong to whoever lays them out.
class CompareSide : public QObject {
    Q_OBJECT
public:
    /// `window` is the window's session, which gets this side's errors and its requests to inspect.
    CompareSide(Session& window, const QString& name);

    Session& session() { return session_; }
    Inspector& inspector() { return inspector_; }
    InspectState& state() { return state_; }

    /// The settings, over the ranking.
    QWidget* settingsCard() const { return settings_; }
    Card* translationCard() const { return translation_; }
    AttentionCard* coverageCard() const { return coverage_; }
    SentenceEdit* text() const { return text_; }
    bool showsWinner() const { return state_.atEnd() && state_.selectedRank() == 0; }

    /// The models that may be chosen, beside the one in use.
    void setModels(std::vector<ModelChoice> models);

private:
    void makeSettingsCard();
    void makeTranslationCard();
    void showModels();
    void showTranslation();
    void reviewTranslation();
    void showReview();
    void openInInspect();

    Session& window_;
    QString name_;
    Session session_{&window_};
    InspectState state_;
    Inspector inspector_{session_, state_};
    Channel reviews_{session_.worker(), Priority::Soon};
    std::shared_ptr<const Review> review_; ///< of the winner
    std::vector<ModelChoice> models_;

    QWidget* settings_ = nullptr;
    Card* translation_ = nullptr;
    AttentionCard* coverage_;
    QComboBox* model_ = nullptr;
    SentenceEdit* text_ = nullptr;
    Label* findings_ = nullptr;
};

} // namespace beamscope
