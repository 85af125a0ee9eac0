#pragma once

#include "ui/common/readable_items.h"
#include "ui/export.h"
#include "ui/inspect/contrast.h"
#include "ui/inspect/inspect_state.h"
#include "ui/inspect/label_cache.h"

#include <QAbstractScrollArea>
#include <QVariantAnimation>

#include <map>

namespace beamscope {

/// The step's hypotheses, best first, with each term of their scores. Rows slide to their new places.
class HypothesisList : public QAbstractScrollArea, public ReadableItems {
    Q_OBJECT
public:
    explicit HypothesisList(InspectState& state);

    /// In the viewport, once the rows have come to rest.
    QRect rowRect(int rank) const;
    bool sliding() const { return slide_.state() == QAbstractAnimation::Running; }
    /// Without its own title, for a card that has one.
    void setTitled(bool titled) { titled_ = titled; }
    /// For long sentences: each row has only what differs from the leader, and its score.
    void setBrief(bool brief);
    /// What a row shows of its hypothesis.
    QString shownText(int rank) { return textOf(rank).shown.text; }
    /// As many of the best as fit.
    Figure figure();

    int itemCount() const override { return static_cast<int>(rows_.size()); }
    QString itemText(int item) const override;
    QRect itemRect(int item) const override { return rowRect(item); }
    int currentItem() const override { return state_.selectedRank(); }
    void chooseItem(int item) override { state_.selectRank(item); }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    void showRows();
    void measure();
    void measure(int width, int mostLines);
    double topOf(int rank) const;
    int rankAt(QPoint point) const;
    const ContrastText& textOf(int rank);
    double columnRight(int fromRight) const;
    void paintHeader(QPainter& painter) const;
    void paintRow(QPainter& painter, int rank, double top, bool selected);

    InspectState& state_;
    std::vector<RankedRow> rows_;
    std::vector<double> origins_; ///< [rows_]: the top that each row slides from
    std::vector<int> tops_{0};    ///< [rows_ + 1], from the first row's
    QVariantAnimation slide_;
    int sentenceNumber_ = -1;

    SplitText leader_;
    std::map<std::pair<PrefixKey, int>, ContrastText>
        texts_; ///< by hypothesis and most lines, for this leader and width
    LabelCache small_;
    LabelCache bold_;
    LabelCache caption_;
    int width_ = 0;
    int mostLines_ = 1;  ///< of the rows that are measured
    int laterLines_ = 1; ///< of all the others
    int lineHeight_ = 0;
    int headerHeight_ = 0;
    int indent_ = 0;
    int numbersWidth_ = 0; ///< beside the text; 0 if they have a line of their own
    bool titled_ = true;
    bool brief_ = false;
};

} // namespace beamscope
