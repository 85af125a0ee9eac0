#pragma once

#include "core/translation/judges.h"
#include "ui/compare/risk_table.h"
#include "ui/export.h"
#include "ui/session.h"

#include <QWidget>

class QComboBox;
class QProgressBar;
class QPushButton;
class QTableWidget;

namespace beamscope {

class Card;
class CheckForm;
class FindingStrip;
class Label;
class RiskView;

/// Checks the translations of one or more systems against their source file, and lists the lines by risk.
class CheckPanel : public QWidget {
    Q_OBJECT
public:
    explicit CheckPanel(Session& session);

    /// Puts the file in the first field that is empty, or else starts over with it as the source.
    void takeFile(const QString& path);
    std::vector<Export> exports();

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    Card* makeLinesCard();
    void addMarkKeys();
    void start();
    /// `readerProblem` is why the second reader's download has just failed, if it has.
    void check(const QString& readerProblem = {});
    void applyFilter();
    void showState();
    void showTallies();
    void inspect(const QModelIndex& index);

    Session& session_;
    Channel download_{session_.downloader()};
    Channel channel_{session_.worker(), Priority::Background};
    RiskTable table_;
    qsizetype total_ = 0; ///< lines to check
    LanguagePair languages_;
    KindSet checked_;

    CheckForm* form_;
    QTableWidget* tallies_;
    Card* talliesCard_;
    QComboBox* kind_;
    QComboBox* confidence_;
    QPushButton* inspect_;
    QProgressBar* progress_;
    RiskView* view_;
    FindingStrip* strip_;
    Label* summary_ = nullptr;
};

} // namespace beamscope
