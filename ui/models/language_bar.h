#pragma once

#include <QWidget>

class QComboBox;
class QPushButton;

namespace beamscope {

class LanguageChooser;
class Session;

/// From, Swap and To, and after them the model that serves them.
class LanguageBar : public QWidget {
    Q_OBJECT
public:
    LanguageBar(Session& session, LanguageChooser& chooser);

private:
    void showLanguages();
    void showModel();

    Session& session_;
    LanguageChooser& chooser_;
    QComboBox* from_;
    QPushButton* swap_;
    QComboBox* to_;
    QPushButton* model_;
};

/// Adds languages by their names, with their codes as data.
void addLanguages(QComboBox& box, const QStringList& codes);

} // namespace beamscope
