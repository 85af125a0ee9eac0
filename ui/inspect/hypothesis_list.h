#pragma once

#include "ui/export.h"
#include "ui/inspect/inspect_state.h"
#include "ui/inspect/label_cache.h"
#include "ui/inspect/wording.h"

#include <QAbstractScrollArea>
#include <QTextLayout>
#include <QVariantAnimation>

#include <map>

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
    struct RowText {
        Contrast shown;
        QTextLayout layout;
    };

    void showRows();
    void measure();
    void measure(int width, int mostLines);
    double topOf(int rank) const;
    int rankAt(QPoint point) const;
    const RowText& textOf(int rank);
    void paintText(QPainter& painter, int rank, QPointF corner, bool selected);
    void paintHeader(QPainter& painter) const;
    void paintRow(QPainter& painter, int rank, double top, bool selected);

    InspectState& state_;
    std::vector<RankedRow> rows_;
    std::vector<double> origins_; ///< [rows_]: the top that each row slides from
    std::vector<int> tops_{0};    ///< [rows_ + 1], from the first row's
    QVariantAnimation slide_;
    int sentenceNumber_ = -1;

    SplitText leader_;
    std::map<std::pair<PrefixKey, int>, RowText> texts_; ///< by hypothesis and most lines, for this leader and width
    LabelCache small_;
    LabelCache bold_;
    LabelCache caption_;
    int width_ = 0;
    int mostLines_ = 1;  ///< of the rows that are measured
    int laterLines_ = 1; ///< of all the others
    int lineHeight_ = 0;
    int headerHeight_ = 0;
    int indent_ = 0;
};

} // namespace beamscope
