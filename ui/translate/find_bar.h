#pragma once

#include "ui/translate/pane_pair.h"

class QCheckBox;
class QLineEdit;

namespace beamscope {

class Label;

/// Finds and replaces in the pane that had the focus last. Hidden until it is opened.
class FindBar : public QWidget {
    Q_OBJECT
public:
    FindBar(PanePair& panes, Editor& editor);

    /// Starts from the pane's selection, if that is a few words.
    void open();
    void step(bool forward);

protected:
    bool event(QEvent* event) override;

private:
    TextPane* pane() const { return panes_.pane(panes_.caret().inSource); }
    void search();
    void showCount();
    void replaceOne();
    void replaceAll();
    void close();

    PanePair& panes_;
    QLineEdit* wanted_;
    QLineEdit* replacement_;
    QCheckBox* matchCase_;
    QCheckBox* wholeWords_;
    Label* count_;
    std::vector<Span> matches_;
};

} // namespace beamscope
