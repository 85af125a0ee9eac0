#pragma once

#include "core/evaluation/corpus.h"
#include "core/search/scoring.h"
#include "ui/common/card.h"

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;
class QProgressBar;
class QSettings;
class QSpinBox;
class QTabBar;

namespace beamscope {

/// What the user has asked for.
struct ExperimentRequest {
    bool tuning = false;
    QString source;
    QString reference;
    Sampling sampling;
    std::vector<Scoring> scorings;
    std::vector<int> beams; ///< one for tuning
    Scoring baseline;
    bool findings = false;
};

/// The files and settings of an experiment, with its buttons and its progress.
class ExperimentForm : public Card {
    Q_OBJECT
public:
    ExperimentForm();

    /// Throws UsageError if something is missing.
    ExperimentRequest request() const;
    void setRunning(bool running);
    void showProgress(const QString& what, qint64 done, qint64 total);
    void showNote(const QString& text) { note_->setText(text); }

    void save(QSettings& settings) const;
    void restore(const QSettings& settings);

signals:
    void runRequested();
    void stopRequested();
    void openRequested();

private:
    QLineEdit* addFileField(const QString& name, const QString& caption);
    void addScorings();
    void showMode();

    QTabBar* mode_;
    QWidget* fields_ = new QWidget;
    QVBoxLayout* column_ = new QVBoxLayout(fields_);
    QFormLayout* rows_;
    QLineEdit* source_;
    QLineEdit* reference_;
    QSpinBox* every_;
    QSpinBox* limit_;
    std::vector<QCheckBox*> scorings_; ///< as kScorings
    QLineEdit* beams_;
    QSpinBox* tuningBeam_;
    QComboBox* baseline_;
    QCheckBox* findings_;
    QPushButton* run_;
    QPushButton* open_;
    QProgressBar* bar_;
    Label* note_ = new Label({}, Label::Muted);
    bool running_ = false;
};

} // namespace beamscope
