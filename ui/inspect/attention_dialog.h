#pragma once

#include "ui/inspect/inspector.h"

#include <QDialog>

class QCheckBox;
class QGridLayout;

namespace beamscope {

class Label;

/// Every attention head on the sentence that is shown, with its quality, to pick the session's attention from.
class AttentionDialog : public QDialog {
    Q_OBJECT
public:
    AttentionDialog(Inspector& inspector, QWidget* parent);

private:
    class Thumbnail;
    struct Flag {
        QCheckBox* box;
        bool AttentionChoice::*value;
    };

    void makeGrid();
    void layOutByLayer(const ModelInfo& info);
    void layOutByQuality(const ModelInfo& info, const ModelSettings& settings);
    void addThumbnail(AttentionChoice::Head head, int row, int column);
    void pick(AttentionChoice::Head head, bool add);
    void showChoice();
    void drawThumbnails();

    Inspector& inspector_;
    Channel channel_;
    QPushButton* calibrated_;
    QPushButton* plain_;
    std::vector<Flag> flags_;
    QCheckBox* weigh_ = nullptr;
    QGridLayout* grid_;
    std::vector<Thumbnail*> thumbnails_;
    Label* commandLine_;
    /// What the thumbnails show, so that picking a head does not redraw them.
    std::optional<std::pair<int, AttentionChoice>> drawn_;
};

} // namespace beamscope
