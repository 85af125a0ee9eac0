#pragma once

#include "core/analysis/margin.h"
#include "ui/export.h"
#include "ui/inspect/label_cache.h"

#include <QWidget>

namespace beamscope {

/// Bars for the terms by which one hypothesis leads another, and for their sum.
class MarginChart : public QWidget {
    Q_OBJECT
public:
    MarginChart();

    /// With no terms, only the note is shown.
    void setTerms(std::vector<MarginTerm> terms, double lead, const QString& note);
    const std::vector<MarginTerm>& terms() const { return terms_; }
    double lead() const { return lead_; }
    void setLitWord(int word);
    Figure figure(const QString& name);

signals:
    void wordHovered(int word);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    double rowHeight(double height) const;
    void paint(QPainter& painter, QSizeF size);

    std::vector<MarginTerm> terms_;
    double lead_ = 0;
    QString note_;
    int lit_ = -1;
    LabelCache plain_;
    LabelCache bold_;
};

} // namespace beamscope
