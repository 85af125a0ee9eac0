#pragma once

#include "ui/inspect/coverage_bars.h"

#include <QPlainTextEdit>

namespace beamscope {

/// A few lines of large text, with findings underlined and one word lit.
class SentenceEdit : public QPlainTextEdit {
    Q_OBJECT
public:
    SentenceEdit();

    /// Spans are in this text.
    void setFindings(std::vector<Finding> findings);
    const std::vector<Finding>& findings() const { return findings_; }
    /// Tints the stretches in which the text differs from another.
    void setChanged(std::vector<Span> spans);
    void setLit(Span span);
    Span lit() const { return lit_; }
    /// Shows the text outside this span fainter. An empty span is all of it.
    void setCurrent(Span span);
    /// Takes a type size and a height that suit so long a text, now and at every later width.
    void fitTo(const QString& text, double typeScale, int mostLines = 3);
    /// Instead, leaves room for a bar over each word and takes the height that its own text needs, up to `mostHeight`.
    void fitBars(double typeScale, int mostHeight);
    /// Spans are in this text. They show only after fitBars().
    void setBars(CoverageBars bars);
    const CoverageBars& bars() const { return bars_; }
    /// Dots the characters that the model cannot read.
    void setUnknown(std::vector<Span> spans);
    /// A span with the room for its bar, in the viewport.
    QRectF rectOf(Span span) const;

signals:
    /// −1 when the pointer is on no character.
    void hovered(int position);
    void entered();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    class Layout;

    void fit();
    void fitOwnText();
    void setType(const QFont& font, double headroom);
    QString tipAt(int position) const;
    int characterAt(QPoint point) const;
    void decorate();

    std::vector<Finding> findings_;
    Layout* layout_;
    CoverageBars bars_;
    std::vector<Span> changed_;
    std::vector<Span> unknown_;
    Span lit_;
    Span current_;
    QString sample_;
    double typeScale_ = 1;
    int mostLines_ = 3;
    int mostHeight_ = 0; ///< 0 without bars
};

} // namespace beamscope
