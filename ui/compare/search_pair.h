#pragma once

#include "core/analysis/difference.h"
#include "ui/compare/compare_side.h"

#include <QWidget>

class QPushButton;

namespace beamscope {

/// Two scorings, beams or models on one sentence: their word diff, their coverage, and where they part.
class SearchPair : public QWidget {
    Q_OBJECT
public:
    explicit SearchPair(Session& session);
    ~SearchPair() override;

    QString source() const;
    void setSource(const QString& text);
    /// Where the two translations differ. Empty while either search runs.
    const std::vector<WordChange>& changes() const { return changes_; }
    std::vector<Export> exports();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void followWindowsModel();
    void translate();
    void fitTexts();
    void compare();
    void showDifference(std::vector<WordChange> changes, const std::optional<Parting>& parting);
    void markChanges();

    Session& session_;
    CompareSide a_{session_, "A"};
    CompareSide b_{session_, "B"};
    Channel comparing_{session_.worker()};
    Channel listing_{session_.downloader()};
    QTimer typing_;
    std::vector<WordChange> changes_;

    QWidget* cards_ = new QWidget;
    SentenceEdit* source_;
    Label* parting_;
    std::optional<int> partingStep_;
    QPushButton* goThere_;
};

} // namespace beamscope
