#pragma once

#include "ui/compare/risk_table.h"
#include "ui/export.h"
#include "ui/session.h"

#include <QWidget>

class QLayout;
class QLineEdit;
class QProgressBar;
class QPushButton;

namespace beamscope {

class Label;
class RiskView;

/// Checks a file of any system's translations against its source file, and lists the lines by risk.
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
    QLineEdit* addFileField(QLayout* row, const QString& caption, const QString& name);
    void startIfReady();
    void showState();
    void inspectRow(int row);

    Session& session_;
    Channel channel_{session_.worker(), Priority::Background};
    RiskTable table_;
    qsizetype total_ = 0; ///< lines to check
    QString checkedBy_;
    bool waitingForModel_ = false;

    QLineEdit* source_;
    QLineEdit* target_;
    QPushButton* start_;
    QPushButton* inspect_;
    QProgressBar* progress_;
    Label* summary_;
    RiskView* view_;
};

} // namespace beamscope
