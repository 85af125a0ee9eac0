#include "ui/inspect/attention_plot.h"

#include "ui/common/text.h"
#include "ui/inspect/attention_chart.h"
#include "ui/theme.h"

#include <QScopeGuard>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QToolTip>

#include <qcustomplot.h>

namespace beamscope {

namespace {

QString attentionLegend() {
    return AttentionPlot::tr("Each row is a source word and each column a word of the translation; darker is more "
                             "attention. A row adds up to the word's coverage, and 1 is about one target word's worth. "
                             "Coverage below the floor β counts as β. Orange words have a finding.");
}

} // namespace

AttentionPlot::AttentionPlot()
    : plot_(new QCustomPlot), chart_(new AttentionChart(*plot_)), across_(new QScrollBar(Qt::Horizontal)),
      down_(new QScrollBar(Qt::Vertical)) {
    setAccessibleName(tr("Attention and coverage"));
    plot_->installEventFilter(this);
    plot_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    plot_->setMinimumSize(200, 90);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setSpacing(0);
    grid->addWidget(plot_, 0, 0);
    grid->addWidget(down_, 0, 1);
    grid->addWidget(across_, 1, 0);
    for (QScrollBar* bar : {across_, down_}) {
        bar->setSingleStep(16);
        connect(bar, &QScrollBar::valueChanged, this, &AttentionPlot::redraw);
    }
    connect(&Theme::instance(), &Theme::changed, this, &AttentionPlot::redraw);
    redraw();
}

const CoverageTable& AttentionPlot::table() const {
    return chart_->content.table;
}

QWidget* AttentionPlot::canvas() const {
    return plot_;
}

void AttentionPlot::setTable(CoverageTable table, const QStringList& toCome) {
    if (table == chart_->content.table && toCome == chart_->content.toCome) // as after most moves of α
        return;
    chart_->content.table = std::move(table);
    chart_->content.toCome = toCome;
    redraw();
}

void AttentionPlot::setFitting(bool fit) {
    chart_->content.fit = fit;
    redraw();
}

void AttentionPlot::setHeatmapVisible(bool visible) {
    chart_->content.heatmap = visible;
    redraw();
}

void AttentionPlot::setBarsVisible(bool visible) {
    if (std::exchange(chart_->content.bars, visible) != visible)
        redraw();
}

void AttentionPlot::setMarkedWords(std::vector<int> words) {
    if (words == chart_->content.marked)
        return;
    chart_->content.marked = std::move(words);
    if (const std::vector<int>& marked = chart_->content.marked; !marked.empty() && !plot_->underMouse())
        reveal(std::ranges::find(table().rows, marked.front(), &CoverageTable::Row::word) - table().rows.begin(), -1);
    redraw();
}

void AttentionPlot::setGlosses(const QHash<QString, QString>& glosses) {
    chart_->content.glosses = glosses;
    redraw();
}

void AttentionPlot::setLitWords(int source, int target) {
    AttentionChart::Content& content = chart_->content;
    if (content.litSource == source && content.litTarget == target)
        return;
    content.litSource = source;
    content.litTarget = target;
    const auto& rows = table().rows;
    const auto& columns = table().columns;
    if (!plot_->underMouse())
        reveal(std::ranges::find(rows, source, &CoverageTable::Row::word) - rows.begin(),
               std::ranges::find(columns, target, &CoverageTable::Column::word) - columns.begin());
    redraw();
}

void AttentionPlot::revealLastColumn() {
    const int last = std::ssize(table().columns) - 1;
    if (last >= 0)
        reveal(table().weights.sourceOf(std::max(0, last - 1)), last); // the last may have no attention yet
}

/// Either may lie outside the table. A word without a counterpart is shown where its neighbours' are.
void AttentionPlot::reveal(int row, int column) {
    const Alignment& weights = table().weights;
    const bool hasRow = row >= 0 && row < weights.sources;
    const bool hasColumn = column >= 0 && column < weights.targets;
    if (!hasRow && !hasColumn)
        return;
    row = hasRow ? row : weights.sourceOf(column);
    for (int near = row; !hasColumn && near >= 0; --near) {
        column = weights.targetOf(near);
        if (weights.at(near, column) > 0.3)
            break;
    }
    const QPointF corner(chart_->columnLeft(0), chart_->rowTop(0));
    centerOn(chart_->content.heatmap ? cellCenter(row, column) - corner : QPointF(0, chart_->rowTop(row) - corner.y()));
}

/// The window moves by whole cells, so that no label is cut.
void AttentionPlot::centerOn(QPointF point) {
    const QSizeF room = chart_->grid().size();
    const double cell = chart_->rowTop(1) - chart_->rowTop(0);
    across_->setValue(qRound(point.x() - room.width() / 2));
    down_->setValue(qRound(std::round((point.y() - room.height() / 2) / cell) * cell));
}

QRect AttentionPlot::cellsInSight() const {
    const QRectF grid = chart_->grid().adjusted(1, 1, -1, -1);
    const int last = chart_->columnAt(grid.right());
    return {QPoint(chart_->columnAt(grid.left()), chart_->rowAt(grid.top())),
            QPoint(last < 0 ? static_cast<int>(table().columns.size()) - 1 : last, chart_->rowAt(grid.bottom()))};
}

QPoint AttentionPlot::cellCenter(int row, int column) const {
    return {qRound((chart_->columnLeft(column) + chart_->columnLeft(column + 1)) / 2),
            qRound((chart_->rowTop(row) + chart_->rowTop(row + 1)) / 2)};
}

void AttentionPlot::redraw() {
    const QSize hidden = chart_->arrange(plot_->size(), font());
    for (const auto& [bar, most] : {std::pair(across_, hidden.width()), std::pair(down_, hidden.height())}) {
        const QSignalBlocker quiet(bar);
        bar->setRange(0, most);
        bar->setPageStep(qRound(bar == down_ ? chart_->grid().height() : chart_->grid().width()));
        bar->setVisible(most > 0 && chart_->overview().isEmpty());
    }
    chart_->scrollTo({across_->value(), down_->value()});
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

Figure AttentionPlot::figure() {
    return {tr("Attention"), attentionLegend(),
            [this](QSize room) {
                const QScopedValueRollback bars(chart_->content.bars, true);
                return chart_->fullSize(room, font());
            },
            [this](QPainter& painter, QSize size) {
                const auto restore = qScopeGuard([this] { redraw(); });
                const QScopedValueRollback bars(chart_->content.bars, true);
                const QScopedValueRollback fit(chart_->content.fit, true);
                chart_->arrange(size, font());
                chart_->scrollTo({});
                plot_->toPainter(static_cast<QCPPainter*>(&painter), size.width(), size.height());
            }};
}

QString AttentionPlot::tipAt(QPoint point) const {
    const int row = chart_->rowAt(point.y());
    const int column = chart_->columnAt(point.x());
    if (row < 0)
        return plainTip(chart_->overview().contains(point) ? tr("The whole table. Click or drag to move the window.")
                                                           : attentionLegend());
    const CoverageTable::Row& source = table().rows[row];
    if (column >= 0)
        return plainTip(tr("Attention %1").arg(formatNumber(table().weights.at(row, column), 3)),
                        source.text + " → " + chart_->columnLabel(column));
    QString text = tr("Coverage %1").arg(formatNumber(source.coverage, 3));
    if (table().weighted)
        text += tr("\nIts weight is %1, the solid part of the bar: common words count less.")
                    .arg(formatNumber(source.weight));
    if (table().terms.cs && source.score)
        text += tr("\nIt adds %1 to c.").arg(formatNumber(*source.score, 3));
    if (table().terms.cs && source.lift > 0)
        text += tr(" The hollow bar is what the floor β makes up: %1.").arg(formatNumber(source.lift, 3));
    if (table().terms.cp && source.penalty)
        text += tr("\nIt adds %1 to CP.").arg(formatNumber(*source.penalty, 3));
    return plainTip(text, source.text);
}

bool AttentionPlot::eventFilter(QObject* /*watched*/, QEvent* event) {
    switch (event->type()) {
    case QEvent::Resize:
    case QEvent::FontChange:
        redraw();
        return false;
    case QEvent::Wheel: {
        const auto* wheel = static_cast<QWheelEvent*>(event);
        const bool sideways = down_->maximum() == 0 || wheel->modifiers().testFlag(Qt::ShiftModifier);
        const QPoint turn = wheel->angleDelta() / 2;
        across_->setValue(across_->value() - turn.x() - (sideways ? turn.y() : 0));
        down_->setValue(down_->value() - (sideways ? 0 : turn.y()));
        return true;
    }
    case QEvent::MouseButtonPress:
    case QEvent::MouseMove: {
        const auto* mouse = static_cast<QMouseEvent*>(event);
        const QPoint point = mouse->pos();
        if (const QRectF overview = chart_->overview(); mouse->buttons() == Qt::LeftButton && overview.contains(point))
            centerOn({(point.x() - overview.left()) / overview.width() * chart_->extent().width(),
                      (point.y() - overview.top()) / overview.height() * chart_->extent().height()});
        const int row = chart_->rowAt(point.y());
        const int column = chart_->columnAt(point.x());
        emit wordsHovered(row < 0 ? -1 : table().rows[row].word, column < 0 ? -1 : table().columns[column].word);
        return false;
    }
    case QEvent::Leave:
        emit wordsHovered(-1, -1);
        return false;
    case QEvent::ToolTip: {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), tipAt(help->pos()), plot_);
        return true;
    }
    default:
        return false;
    }
}

} // namespace beamscope
