#include "ui/compare/risk_view.h"

#include "ui/theme.h"

#include <QHeaderView>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QTextLayout>

namespace beamscope {
namespace {

constexpr QMargins kRiskCellMargins(8, 7, 8, 7);
constexpr int kRiskCellLines = 12;

class RiskDelegate : public QStyledItemDelegate {
public:
    RiskDelegate(const RiskTable& table, QTableView* view) : QStyledItemDelegate(view), table_(table), view_(view) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QTextLayout layout;
        layOut(layout, option, index);
        return layout.boundingRect().toAlignedRect().size().grownBy(kRiskCellMargins);
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const CheckedLine& line = table_.at(index.row());
        const QRect inside = option.rect - kRiskCellMargins;
        painter->save();
        painter->setClipRect(option.rect);
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(option.rect, colors().accentSoft);
        painter->setPen(colors().border);
        painter->drawLine(option.rect.bottomLeft(), option.rect.bottomRight());
        QTextLayout layout;
        layOut(layout, option, index);
        painter->setPen(index.column() == RiskTable::Findings ? colors().warning
                        : index.column() == RiskTable::Line   ? colors().muted
                                                              : colors().text);
        layout.draw(painter, inside.topLeft());
        if (index.column() == RiskTable::Risk) {
            QRectF bar(inside.left(), inside.top() + layout.boundingRect().height() + 1, inside.width(), 3);
            painter->fillRect(bar, colors().border);
            bar.setWidth(bar.width() * line.risk);
            painter->fillRect(bar, line.findings.empty() ? colors().bar : colors().warning);
        }
        painter->restore();
    }

private:
    void layOut(QTextLayout& layout, const QStyleOptionViewItem& option, const QModelIndex& index) const {
        layout.setText(index.data().toString().left(200 * kRiskCellLines).replace('\n', QChar::LineSeparator));
        layout.setFont(option.font);
        QTextOption wrapping;
        wrapping.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
        layout.setTextOption(wrapping);

        QTextCharFormat mark;
        mark.setUnderlineStyle(QTextCharFormat::SingleUnderline);
        mark.setUnderlineColor(colors().warning);
        mark.setBackground(colors().warningSoft);
        QList<QTextLayout::FormatRange> marks;
        for (const Finding& finding : table_.at(index.row()).findings)
            if (index.column() == (finding.inSource ? RiskTable::Source : RiskTable::Target))
                marks.push_back({finding.span.start, finding.span.length(), mark});
        layout.setFormats(marks);

        layout.beginLayout();
        double top = 0;
        for (QTextLine line; layout.lineCount() < kRiskCellLines && (line = layout.createLine()).isValid();) {
            line.setLineWidth(view_->columnWidth(index.column()) - kRiskCellMargins.left() - kRiskCellMargins.right());
            line.setPosition({0, top});
            top += line.height() + 1;
        }
        layout.endLayout();
    }

    const RiskTable& table_;
    QTableView* view_;
};

} // namespace

RiskView::RiskView(RiskTable& table) {
    setAccessibleName(tr("Lines by risk"));
    setModel(&table);
    setItemDelegate(new RiskDelegate(table, this));
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setTabKeyNavigation(false);
    setShowGrid(false);
    verticalHeader()->hide();
    QHeaderView* header = horizontalHeader();
    header->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    header->setHighlightSections(false);
    header->resizeSection(RiskTable::Line, fontMetrics().horizontalAdvance("00000000"));
    header->resizeSection(RiskTable::Risk, fontMetrics().horizontalAdvance("00000000"));
    header->resizeSection(RiskTable::Findings, 30 * fontMetrics().averageCharWidth());
    header->setSectionResizeMode(RiskTable::Source, QHeaderView::Stretch);
    header->setSectionResizeMode(RiskTable::Target, QHeaderView::Stretch);

    fit_.setSingleShot(true);
    fit_.callOnTimeout(this, &RiskView::fitVisibleRows);
    const auto fitSoon = [this] { fit_.start(); };
    connect(&table, &RiskTable::rowsInserted, this, fitSoon);
    connect(header, &QHeaderView::sectionResized, this, fitSoon);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, fitSoon);
}

void RiskView::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    fit_.start();
}

void RiskView::fitVisibleRows() {
    for (int row = std::max(0, rowAt(0)); row < model()->rowCount() && rowViewportPosition(row) < height(); ++row)
        resizeRowToContents(row);
}

} // namespace beamscope
