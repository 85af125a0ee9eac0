#pragma once

#include "ui/common/text.h"
#include "ui/inspect/inspector.h"

class QPushButton;
class QSpinBox;

namespace beamscope {

class NBestFile;

/// Opens another toolkit's n-best lists and goes through their sentences. While one is shown, it says what the page
/// then does and does not do.
class ImportBar : public QFrame {
    Q_OBJECT
public:
    explicit ImportBar(Inspector& inspector);

    void chooseFile();
    /// Returns whether the file is an n-best list. It asks for the source if the list lacks it.
    bool open(const QString& path);
    void open(const QString& path, const QString& sourcePath);

signals:
    void loaded(std::shared_ptr<const beamscope::Inspection> list);

private:
    void load(int sentence);
    void present(std::function<NBest()> read, bool fromFile);
    void refresh();

    Inspector& inspector_;
    Channel channel_;
    Channel download_;
    std::shared_ptr<const NBestFile> file_;
    std::shared_ptr<const NBest> shown_; ///< the last that came from file_
    Label* note_ = new Label;
    QSpinBox* sentence_;
    QPushButton* fetch_;
};

} // namespace beamscope
