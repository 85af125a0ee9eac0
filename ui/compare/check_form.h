#pragma once

#include "core/analysis/checks.h"
#include "ui/common/card.h"

class QComboBox;
class QGridLayout;
class QLineEdit;

namespace beamscope {

/// The files to check, and their languages.
class CheckForm : public Card {
    Q_OBJECT
public:
    static constexpr int kMostSystems = 5;

    CheckForm();

    /// Puts the file in the first field that is empty, or else starts over with it as the source.
    void takeFile(const QString& path);
    /// The first is the source, and each other one a system's translation.
    void takeFiles(const QStringList& paths);

    /// Full paths, or nothing where no file is named.
    QString source() const;
    QStringList targets() const;
    bool complete() const { return !source().isEmpty() && !targets().isEmpty(); }
    /// Empty where they are to be detected.
    LanguagePair languages() const;

    void setBusy(bool busy);
    void setNote(const QString& text, bool warns);

signals:
    /// The form is complete, and was changed in a way that asks for a check.
    void submitted();
    void stopRequested();

private:
    QLineEdit* addFileField(const QString& caption, const QString& name);
    void addSystem();
    QComboBox* addLanguageBox(QBoxLayout& row, const QString& caption, const QString& name);
    void submit();
    void showState();

    QGridLayout* files_;
    std::vector<QLineEdit*> fields_; ///< the source's first
    QComboBox* from_;
    QComboBox* to_;
    Label* note_;
    QPushButton* addSystem_;
    QPushButton* start_;
    bool busy_ = false;
};

} // namespace beamscope
