#pragma once

#include "ui/page.h"

namespace beamscope {

class ExperimentForm;
class ResultsView;

/// Runs `evaluate` and `tune` on the user's files and draws their results.
class ExperimentsPage : public Page {
    Q_OBJECT
public:
    explicit ExperimentsPage(Session& session);

    std::vector<Export> exports() override;
    /// Takes a folder of results, or its evaluation.json or tuning.json.
    bool openFile(const QString& path) override;
    void saveLayout(QSettings& settings) const override;
    void restoreLayout(const QSettings& settings) override;

private:
    void start();
    void inspectSentence(int line);
    void adoptTuning();

    ExperimentForm* form_;
    ResultsView* results_;
    /// A sentence that waits for the model of this name.
    std::optional<std::pair<QString, InspectRequest>> waiting_;
    Channel channel_{session().worker(), Priority::Idle};
};

} // namespace beamscope
