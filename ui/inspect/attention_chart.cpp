#include "ui/inspect/attention_chart.h"

#include "ui/common/text.h"
#include "ui/inspect/coverage_bars.h"
#include "ui/theme.h"

#include <QScopedValueRollback>

#include <qcustomplot.h>

namespace beamscope {
namespace {

constexpr double kLongestBar = 2.5; ///< in coverage

// In heights of the font.
constexpr double kLeastLabel = 0.8; ///< from one label to the next
constexpr double kLeastCell = 0.25;
constexpr double kRoomyCell = 1.15;
constexpr double kTallestRow = 2.5;
constexpr double kNumberWidth = 3.5;
constexpr double kLongestSlant = 4.4;
constexpr double kSlantCosine = 0.57;

/// Which of a line of cells get their labels, if two labels must be `apart` cells apart. Weightier ones go first. The
/// lit one always has its label, and moves no others but its neighbours.
std::vector<bool> thinnedLabels(const std::vector<double>& weights, double apart, int lit) {
    const int count = weights.size();
    const int reach = static_cast<int>(std::ceil(apart - 0.01)) - 1;
    std::vector<bool> labelled(count);
    const auto around = [&](int cell) {
        return std::pair(labelled.begin() + std::max(0, cell - reach),
                         labelled.begin() + std::min(count, cell + reach + 1));
    };
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](int cell) { return weights[cell]; });
    for (const int cell : order)
        labelled[cell] = std::count(around(cell).first, around(cell).second, true) == 0;
    if (lit < count) {
        std::fill(around(lit).first, around(lit).second, false);
        labelled[lit] = true;
    }
    return labelled;
}

/// Paints on one of the plot's layers: "grid" lies under its bars, and "main" holds them.
class ChartLayer : public QCPLayerable {
public:
    ChartLayer(QCustomPlot& plot, const QString& layer, std::function<void(QPainter&)> paint)
        : QCPLayerable(&plot, layer), paint_(std::move(paint)) {}

protected:
    void applyDefaultAntialiasingHint(QCPPainter* /*painter*/) const override {}
    void draw(QCPPainter* painter) override { paint_(*painter); }

private:
    std::function<void(QPainter&)> paint_;
};

} // namespace

AttentionChart::AttentionChart(QCustomPlot& plot) : QObject(&plot), plot_(plot), barRect_(plot.axisRect()) {
    plot.layer("overlay")->setMode(QCPLayer::lmLogical); // a second buffer would only slow each frame
    barRect_->setAutoMargins(QCP::msNone);
    plot.xAxis->setVisible(false);
    plot.yAxis->setVisible(false);
    plot.yAxis->setRangeReversed(true);
    for (QCPBars** bars : {&bars_, &markedBars_, &lifts_}) {
        *bars = new QCPBars(plot.yAxis, plot.xAxis);
        (*bars)->setAntialiased(false);
        (*bars)->setAntialiasedFill(false);
        (*bars)->setPen(Qt::NoPen);
    }
    lifts_->setBrush(Qt::NoBrush);
    new ChartLayer(plot, "main", [this](QPainter& painter) { paintWeights(painter); });
    betaLine_ = new QCPItemStraightLine(&plot);
    oneLine_ = new QCPItemStraightLine(&plot);
    new ChartLayer(plot, "grid", [this](QPainter& painter) {
        if (content.table.rows.empty())
            return;
        paintRows(painter);
        if (content.heatmap) {
            paintCells(painter);
            paintColumns(painter);
        }
        if (content.bars)
            paintHeadings(painter);
        if (!overview_.isEmpty())
            paintOverview(painter);
    });
}

QString AttentionChart::rowLabel(int row) const {
    const QString& text = content.table.rows[row].text;
    const QString gloss = content.glosses.value(text);
    return text.isEmpty() ? "␣" : gloss.isEmpty() ? text : gloss + "  " + text;
}

QString AttentionChart::columnLabel(int column) const {
    const CoverageTable::Column& target = content.table.columns[column];
    return !target.text.isEmpty() ? target.text : target.end ? tr("end") : "␣";
}

bool AttentionChart::marked(int row) const {
    return std::ranges::count(content.marked, content.table.rows[row].word) > 0;
}

QSize AttentionChart::arrange(QSize size, const QFont& font) {
    const CoverageTable& table = content.table;
    const int rows = table.rows.size();
    size_ = size;
    em_ = std::max(6, font.pixelSize());
    const double share = (size.height() / em_ - 6) / std::max(1, rows);
    const double scale = share > 1.3 ? 1 : content.fit && share < 1 && share > 0.9 * kLeastLabel ? 0.8 : 0.92;
    plain_.setFont(scaledFont(font, scale));
    bold_.setFont(scaledFont(font, scale, QFont::DemiBold));
    small_.setFont(scaledFont(font, std::min(scale, 0.92)));

    double labels = (content.fit ? 2 : 3.5) * em_;
    for (int row = 0; row < rows; ++row)
        labels = std::max(labels, 1.06 * plain_.width(rowLabel(row)));
    const double left = std::round(std::min(labels, (content.bars ? 0.3 : 0.22) * size.width()) + em_);
    // Charts without a heatmap stand side by side, so their bars have one scale whatever the scoring.
    const double numbers = (1 + (table.terms.cs || !content.heatmap) + table.terms.cp) * kNumberWidth * em_;
    const double barsRight = std::round(size.width() - numbers);
    const double barsLeft =
        content.heatmap ? std::round(barsRight - std::clamp(0.15 * size.width(), 5 * em_, 14 * em_)) : left;
    const double gridRight = content.bars ? barsLeft - 1.2 * em_ : size.width() - 0.8 * em_;
    const double room = content.heatmap ? std::max(1.0, gridRight - left) : 0;
    const double top = std::round(arrangeColumns(room));
    const double bottom = size.height() - (content.bars && (table.terms.cs || table.terms.cp) ? 1.5 * em_ : 2);
    rowHeight_ = std::clamp((bottom - top) / std::max(1, rows), (content.fit ? kLeastCell : kRoomyCell) * em_,
                            kTallestRow * em_);
    grid_ = QRectF(left, top, room, std::max(1.0, std::min(bottom - top, rows * rowHeight_)));
    barArea_ = QRectF(barsLeft, top, std::max(1.0, barsRight - barsLeft), grid_.height());
    barRect_->setMargins(
        QMarginsF(barsLeft, top, size.width() - barsRight, size.height() - grid_.bottom()).toMargins());
    fillBars();
    chooseLabels();
    const QSize hidden(content.heatmap ? qRound(edges_.back() - room) : 0, qRound(rows * rowHeight_ - grid_.height()));
    overview_ = content.heatmap && (hidden.width() > 0 || hidden.height() > 0)
                    ? QRectF(1, 1, left - 0.8 * em_, top - 0.5 * em_)
                    : QRectF();
    return hidden;
}

/// Columns are as wide as their labels if all fit; otherwise equal, with slanted labels. Returns the labels' height.
double AttentionChart::arrangeColumns(double room) {
    const int written = std::ssize(content.table.columns);
    const int columns = content.heatmap ? written + std::ssize(content.toCome) : 0;
    std::vector<double> widths(columns);
    for (int column = 0; column < columns; ++column)
        widths[column] = plain_.width(column < written ? columnLabel(column) : content.toCome[column - written]);
    const double longest = columns == 0 ? 0 : std::ranges::max(widths);
    const double spare = (room - std::accumulate(widths.begin(), widths.end(), 0.0)) / std::max(1, columns);
    const double even = room / std::max(1, columns);
    slanted_ = columns > 0 && spare < 0.45 * em_;
    edges_ = {0};
    for (const double width : widths)
        edges_.push_back(edges_.back() + (slanted_ ? std::max(even, (content.fit ? kLeastCell : 1.3 * kRoomyCell) * em_)
                                          : even > longest + 0.6 * em_
                                              ? std::min(even, std::max(longest + em_, 6 * em_))
                                              : width + spare));
    return slanted_ ? 0.82 * std::min(longest, kLongestSlant * em_) + 1.1 * em_ : 1.8 * em_;
}

/// Words with findings come first, then long words, which tell most.
void AttentionChart::chooseLabels() {
    const CoverageTable& table = content.table;
    std::vector<double> weights(table.rows.size());
    for (int row = 0; row < table.rows.size(); ++row)
        weights[row] = (marked(row) ? 100 : 0) + std::ssize(table.rows[row].text);
    labelledRows_ =
        thinnedLabels(weights, kLeastLabel * em_ / rowHeight_,
                      std::ranges::find(table.rows, content.litSource, &CoverageTable::Row::word) - table.rows.begin());
    weights.clear();
    for (const CoverageTable::Column& column : table.columns)
        weights.push_back(std::ssize(column.text));
    labelledColumns_ = thinnedLabels(weights, slanted_ ? 1.15 * kLeastLabel * em_ / edges_[1] : 1,
                                     std::ranges::find(table.columns, content.litTarget, &CoverageTable::Column::word) -
                                         table.columns.begin());
}

QSize AttentionChart::fullSize(QSize room, const QFont& font) {
    const QScopedValueRollback roomy(content.fit, false);
    const int em = font.pixelSize();
    QSize size(room.width(), std::min(room.height(), qRound((6 + kTallestRow * content.table.rows.size()) * em)));
    size += arrange(size, font).expandedTo({0, 0});
    // What must be scaled down to fit the room may then as well take all of its width.
    size.setWidth(std::max(size.width(), size.height() * room.width() / std::max(1, room.height())));
    return size;
}

void AttentionChart::fillBars() {
    const CoverageTable& table = content.table;
    const Colors& c = colors();
    double longest = 1.25;
    for (QCPBars* bars : {bars_, markedBars_, lifts_}) {
        bars->data()->clear();
        bars->setWidth(std::min(0.72, 1.25 * em_ / rowHeight_));
    }
    for (int row = 0; row < table.rows.size() && content.bars; ++row) {
        const CoverageTable::Row& source = table.rows[row];
        (marked(row) ? markedBars_ : bars_)->addData(row + 0.5, source.coverage);
        if (table.terms.cs && source.lift > 0.005)
            lifts_->addData(row + 0.5, source.coverage + source.lift);
        longest = std::max(longest, source.coverage + source.lift);
    }
    // One word that draws all the spare attention must not flatten the others; its number is beside it.
    plot_.xAxis->setRange(0, content.heatmap ? std::min(std::ceil(2 * longest) / 2, kLongestBar) : kLongestBar);
    plot_.setBackground(c.card);
    bars_->setBrush(table.weighted ? paleBar(c.bar) : c.bar);
    markedBars_->setBrush(table.weighted ? paleBar(c.warning) : c.warning);
    lifts_->setPen(QPen(mix(c.warning, c.card, 0.3)));
    betaLine_->setPen(QPen(c.warning, 1, Qt::DashLine));
    oneLine_->setPen(QPen(c.muted, 1));
    for (const auto& [line, value] : {std::pair(betaLine_, table.beta), std::pair(oneLine_, 1.0)}) {
        line->point1->setCoords(value, 0);
        line->point2->setCoords(value, 1);
        line->setAntialiased(false);
        line->setVisible(content.bars && !table.rows.empty() && (line == oneLine_ || table.terms.cs));
    }
}

void AttentionChart::scrollTo(QPoint offset) {
    offset_ = offset;
    plot_.yAxis->setRange(offset.y() / rowHeight_, (offset.y() + grid_.height()) / rowHeight_);
}

int AttentionChart::rowAt(double y) const {
    const int row = static_cast<int>((y - rowTop(0)) / rowHeight_);
    return y >= grid_.top() && y < grid_.bottom() && row < content.table.rows.size() ? row : -1;
}

int AttentionChart::columnAt(double x) const {
    const int next = std::ranges::upper_bound(edges_, x - columnLeft(0)) - edges_.begin();
    return x >= grid_.left() && x < grid_.right() && next < edges_.size() && next <= content.table.columns.size()
               ? next - 1
               : -1;
}

void AttentionChart::paintRows(QPainter& painter) const {
    const CoverageTable& table = content.table;
    const Colors& c = colors();
    painter.save();
    const double overhang = std::max(0.0, (em_ - rowHeight_) / 2); // of labels that are taller than their rows
    painter.setClipRect(QRectF(0, grid_.top() - overhang, size_.width(), grid_.height() + 2 * overhang));
    for (int row = 0; row < table.rows.size(); ++row)
        if (const bool lit = table.rows[row].word == content.litSource; lit || marked(row))
            painter.fillRect(QRectF(0, rowTop(row), size_.width(), rowHeight_), lit ? c.accentSoft : c.warningSoft);
    for (int row = std::max(0, rowAt(grid_.top())); row < table.rows.size() && rowTop(row) < grid_.bottom(); ++row) {
        const CoverageTable::Row& source = table.rows[row];
        const bool lit = source.word == content.litSource;
        const double y = rowTop(row) + rowHeight_ / 2;
        if (!labelledRows_[row])
            continue;
        if (rowHeight_ < kLeastLabel * em_)
            painter.fillRect(QRectF(grid_.left() - 0.45 * em_, std::floor(y), 0.35 * em_, 1), c.faint);
        const LabelCache& labels = lit || marked(row) ? bold_ : plain_;
        labels.draw(painter, {grid_.left() - 0.7 * em_, y}, Qt::AlignRight,
                    labels.elided(rowLabel(row), grid_.left() - 0.7 * em_), marked(row) ? c.warning : c.text);
        double x = barArea_.right() - 3;
        for (const auto& [used, value] :
             {std::pair(true, std::optional(source.coverage)), std::pair(table.terms.cs, source.score),
              std::pair(table.terms.cp, source.penalty)}) {
            x += used ? kNumberWidth * em_ : 0;
            if (used && value && content.bars)
                small_.draw(painter, {x, y}, Qt::AlignRight, formatNumber(*value), marked(row) ? c.warning : c.muted);
        }
    }
    painter.restore();
}

/// The solid part of each bar.
void AttentionChart::paintWeights(QPainter& painter) const {
    const CoverageTable& table = content.table;
    for (int row = 0; row < table.rows.size() && table.weighted && content.bars; ++row) {
        const double thickness = std::round(table.rows[row].weight * bars_->width() * rowHeight_);
        const QRectF bar(barArea_.left(), std::round(rowTop(row) + (rowHeight_ - thickness) / 2),
                         plot_.xAxis->coordToPixel(table.rows[row].coverage) - barArea_.left(), thickness);
        painter.fillRect((bar & barArea_).toRect(), marked(row) ? colors().warning : colors().bar);
    }
}

void AttentionChart::paintCells(QPainter& painter) const {
    const CoverageTable& table = content.table;
    const int gap = rowHeight_ < 0.6 * em_ ? 0 : 1;
    const auto cell = [this, gap](int row, int column) {
        return QRect(QPoint(qRound(columnLeft(column)), qRound(rowTop(row))),
                     QPoint(qRound(columnLeft(column + 1)) - 1 - gap, qRound(rowTop(row + 1)) - 1 - gap));
    };
    painter.save();
    painter.setClipRect(grid_);
    std::optional<std::pair<int, int>> lit;
    for (int row = std::max(0, rowAt(grid_.top())); row < table.rows.size() && rowTop(row) < grid_.bottom(); ++row) {
        for (int column = std::max(0, columnAt(grid_.left()));
             column < table.columns.size() && columnLeft(column) < grid_.right(); ++column) {
            const double weight = table.weights.at(row, column);
            QColor heat = heatColor(weight);
            if (weight < 0.05 && (marked(row) || table.rows[row].word == content.litSource))
                heat = mix(colors().card, marked(row) ? colors().warning : colors().accent, 0.13);
            painter.fillRect(cell(row, column), heat);
            if (table.rows[row].word == content.litSource && table.columns[column].word == content.litTarget &&
                (!lit || weight > table.weights.at(lit->first, lit->second)))
                lit = {row, column};
        }
    }
    if (lit) {
        const QRectF box = cell(lit->first, lit->second);
        const double weight = table.weights.at(lit->first, lit->second);
        painter.setPen(QPen(colors().text, 2));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(box);
        if (box.width() > 2.2 * em_ && box.height() > 0.9 * em_)
            small_.draw(painter, box.center(), Qt::AlignCenter, formatNumber(weight),
                        weight > 0.6 ? colors().onAccent : colors().text);
    }
    painter.restore();
}

void AttentionChart::paintColumns(QPainter& painter) const {
    for (int column = 0; column < content.table.columns.size(); ++column) {
        const QPointF foot((columnLeft(column) + columnLeft(column + 1)) / 2, grid_.top() - 4);
        if (!labelledColumns_[column] || foot.x() < grid_.left() ||
            foot.x() > std::min(grid_.right(), size_.width() - 1.6 * em_))
            continue;
        const CoverageTable::Column& target = content.table.columns[column];
        const bool lit = target.word == content.litTarget;
        const LabelCache& labels = lit ? bold_ : plain_;
        const QColor color = lit ? colors().accent : target.end ? colors().muted : colors().text;
        if (!slanted_) {
            labels.draw(painter, foot, Qt::AlignBottom, columnLabel(column), color);
            continue;
        }
        painter.save();
        painter.translate(foot);
        painter.rotate(-55);
        labels.draw(painter, {}, Qt::AlignLeft,
                    labels.elided(columnLabel(column),
                                  std::min(kLongestSlant * em_, (size_.width() - foot.x() - 0.4 * em_) / kSlantCosine)),
                    color);
        painter.restore();
    }
}

void AttentionChart::paintOverview(QPainter& painter) const {
    const Alignment& weights = content.table.weights;
    QImage image(std::ssize(edges_) - 1, weights.sources, QImage::Format_RGB32);
    for (int row = 0; row < image.height(); ++row) {
        const QRgb ground = (marked(row) ? mix(colors().card, colors().warning, 0.3) : heatColor(0)).rgb();
        for (int column = 0; column < image.width(); ++column) {
            const double weight = column < weights.targets ? weights.at(row, column) : 0;
            image.setPixel(column, row, weight < 0.05 ? ground : heatColor(2 * weight).rgb());
        }
    }
    const QTransform shrink =
        QTransform::fromScale(overview_.width() / extent().width(), overview_.height() / extent().height()) *
        QTransform::fromTranslate(overview_.left(), overview_.top());
    painter.save();
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(overview_, image);
    painter.setPen(QPen(colors().text, 1));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect((shrink.mapRect(QRectF(offset_, grid_.size())) & overview_).toRect());
    painter.restore();
}

void AttentionChart::paintHeadings(QPainter& painter) const {
    const CoverageTable& table = content.table;
    const Colors& c = colors();
    const double y = grid_.top() - 3;
    if (table.terms.cs)
        small_.draw(painter, {plot_.xAxis->coordToPixel(table.beta), y}, Qt::AlignBottom, "β", c.warning);
    if (!table.terms.cs || plot_.xAxis->coordToPixel(1) - plot_.xAxis->coordToPixel(table.beta) > 0.6 * em_)
        small_.draw(painter, {plot_.xAxis->coordToPixel(1), y}, Qt::AlignBottom, "1", c.muted);
    double x = barArea_.right() - 3 + kNumberWidth * em_;
    small_.draw(painter, {x, y}, Qt::AlignRight | Qt::AlignBottom, tr("coverage"), c.muted);
    const auto addTerm = [&](const QString& name, double total) {
        x += kNumberWidth * em_;
        small_.draw(painter, {x, y}, Qt::AlignRight | Qt::AlignBottom, name, c.muted);
        painter.fillRect(QRectF(x - 3 * em_, grid_.bottom() + 1, 3 * em_, 1), c.control);
        small_.draw(painter, {x, grid_.bottom() + 4}, Qt::AlignRight | Qt::AlignTop, formatNumber(total), c.text);
    };
    if (table.terms.cs || table.terms.cp)
        small_.draw(painter, {x, grid_.bottom() + 4}, Qt::AlignRight | Qt::AlignTop, tr("total"), c.muted);
    if (table.terms.cs)
        addTerm("c", table.score);
    if (table.terms.cp)
        addTerm("CP", table.penalty);
}

} // namespace beamscope
