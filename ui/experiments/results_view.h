#pragma once

#include "ui/experiments/changes_list.h"
#include "ui/experiments/figure_view.h"

class QStackedWidget;
class QTabBar;

namespace beamscope {

/// The figures of the latest evaluation and the latest tuning, over the sentences behind the chosen result.
class ResultsView : public QWidget {
    Q_OBJECT
public:
    ResultsView();

    /// Replaces the experiment of its kind, and turns to it.
    void showExperiment(std::shared_ptr<const Experiment> experiment, const QString& folder);
    void clear();
    /// The one that the present tab is about, or null.
    const std::shared_ptr<const Experiment>& experiment() const { return shown_[tuningShown()].experiment; }
    int selectedRun() const { return shown_[tuningShown()].run; }
    std::vector<Export> exports();

signals:
    /// As ChangesList::sentenceChosen().
    void sentenceChosen(int line);
    void adoptRequested();

private:
    struct Shown {
        std::shared_ptr<const Experiment> experiment;
        QString folder;
        int run = 0;
    };

    std::size_t tuningShown() const;
    QWidget* figurePair(const QString& name, const QStringList& titles, FigureView* left, FigureView* right);
    void selectRun(int run);
    void refresh();

    std::array<Shown, 2> shown_; ///< the evaluation, then the tuning
    QTabBar* tabs_;
    Label* verdict_ = new Label({}, Label::Strong);
    Label* scope_ = new Label({}, Label::Muted);
    QPushButton* adopt_;
    QStackedWidget* body_;
    Label* empty_ = new Label({}, Label::Muted);
    QStackedWidget* figures_;
    GridView* scorings_ = new GridView;
    LineView* againstBeam_ = new LineView;
    GridView* lengths_ = new GridView;
    LineView* againstLength_ = new LineView;
    GridView* picks_ = new GridView;
    GridView* weights_ = new GridView;
    ChangesList* changes_ = new ChangesList;
};

} // namespace beamscope
