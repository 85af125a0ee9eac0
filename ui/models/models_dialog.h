#pragma once

#include "ui/models/model_table.h"
#include "ui/session.h"

#include <QDialog>

class QComboBox;
class QLayout;
class QLineEdit;
class QProgressBar;
class QTreeView;

namespace beamscope {

class Banner;
class Label;

/// Picks, downloads, adds and removes models. It closes when the session has opened the chosen one; closing it
/// earlier leaves the download running.
class ModelsDialog : public QDialog {
    Q_OBJECT
public:
    /// It begins with the models for the languages `from` and `to`.
    ModelsDialog(Session& session, const QString& from, const QString& to, QWidget* parent);

private:
    QLayout* makeFilters();
    QWidget* makeList();
    QLayout* makeAddRow();
    QLayout* makeButtons();

    /// Runs `change` and lists the models again, off the window's thread.
    void refresh(const std::function<void()>& change = {}, bool close = false);
    void listMozillas();
    void fillFilters(const std::vector<ListedModel>& models);
    void showModels();
    const ListedModel* selected() const;
    void showState();

    void useSelected();
    void openModel(const QString& name, const QString& from, const QString& to, bool add);
    void removeSelected();

    Session& session_;
    std::shared_ptr<Worker> disk_ = std::make_shared<Worker>(); ///< the session's downloader may be busy for minutes
    Channel listing_{disk_};
    Channel changing_{disk_}; ///< apart, so that a new listing calls off no change
    Channel mozilla_{std::make_shared<Worker>()};
    std::vector<ListedModel> listed_;
    std::vector<ListedModel> fromMozilla_; ///< once the user has asked for that list
    ModelTable table_;
    QString chosen_; ///< the model that this dialog asked the session for
    bool adding_ = false;

    Banner* banner_;
    QComboBox* from_;
    QComboBox* to_;
    QTreeView* list_;
    Label* note_;
    QLineEdit* name_;
    QProgressBar* progress_;
    QPushButton* use_;
    QPushButton* remove_;
    QPushButton* stop_;
};

} // namespace beamscope
