#pragma once

#include "ui/export.h"
#include "ui/inspect/inspect_state.h"
#include "ui/inspect/label_cache.h"

#include <QAbstractScrollArea>
#include <QTextLayout>
#include <QVariantAnimation>

#include <unordered_map>

namespace beamscope {

/// The step's hypotheses, best first, with each term of their scores. Rows slide to their new places.
class HypothesisList : public QAbstractScrollArea {
    Q_OBJECT
public:
    explicit HypothesisList(InspectState& state, QWidget* parent = nullptr);

    /// In the viewport, once the rows have come to rest.
    QRect rowRect(int rank) const;
    bool sliding() const { return slide_.state() == QAbstractAnimation::Running; }
    /// The best twenty.
    Export figure();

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
    double placeOf(int rank) const;
    int rankAt(QPoint point) const;
    const QTextLayout& textOf(int rank);
    void paintHeader(QPainter& painter) const;
    void paintRow(QPainter& painter, int rank, double top, bool selected);

    InspectState& state_;
    std::vector<RankedRow> rows_;
    std::vector<double> origins_; ///< [rows_]: the place that each row slides from
    QVariantAnimation slide_;
    int sentenceNumber_ = -1;

    SplitText leader_;
    std::unordered_map<PrefixKey, QTextLayout> texts_; ///< for this leader, width and number of lines
    LabelCache small_;
    LabelCache bold_;
    int width_ = 0;
    int lines_ = 1;
    int lineHeight_ = 0;
    int rowHeight_ = 1;
    int indent_ = 0;
};

} // namespace beamscope
