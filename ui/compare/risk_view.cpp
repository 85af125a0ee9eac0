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
            bar.setWidth(bar.width() * line.risk());
            painter->fillRect(bar, line.risk() > kReportedRisk ? colors().warning : colors().bar);
        }
        painter->restore();
    }

private:
    void layOut(QTextLayout& layout, const QStyleOptionViewItem& option, const QModelIndex& index) const {
        const QString text = index.data().toString().left(200 * kRiskCellLines);
        // Side by side there is no room for columns of findings, so they stand under each translation.
        const bool withFindings = table_.systems().size() > 1 && index.column() >= RiskTable::Target;
        const QString findings = withFindings ? index.siblingAtColumn(index.column() + 1).data().toString() : QString();
        layout.setText(QString(findings.isEmpty() ? text : text + '\n' + findings).replace('\n', QChar::LineSeparator));
        layout.setFont(option.font);
        QTextOption wrapping;
        wrapping.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
        layout.setTextOption(wrapping);

        QTextCharFormat mark;
        mark.setUnderlineStyle(QTextCharFormat::SingleUnderline);
        mark.setUnderlineColor(colors().warning);
        mark.setBackground(colors().warningSoft);
        QList<QTextLayout::FormatRange> marks;
        for (int column = RiskTable::Target; const CheckedLine::Target& target : table_.at(index.row()).targets) {
            for (const Finding& finding : target.findings)
                if (index.column() == (finding.inSource ? RiskTable::Source : column))
                    marks.push_back({finding.span.start, finding.span.length(), mark});
            column += 2;
        }
        QTextCharFormat warning;
        warning.setForeground(colors().warning);
        marks.push_back({static_cast<int>(text.size()) + 1, static_cast<int>(findings.size()), warning});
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
    setObjectName("checkedLines");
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
    arrangeColumns();
    connect(&table, &RiskTable::modelReset, this, &RiskView::arrangeColumns);

    fit_.setSingleShot(true);
    fit_.callOnTimeout(this, &RiskView::fitVisibleRows);
    const auto fitSoon = [this] { fit_.start(); };
    connect(&table, &RiskTable::rowsInserted, this, fitSoon);
    connect(&table, &RiskTable::modelReset, this, fitSoon);
    connect(&table, &RiskTable::dataChanged, this, fitSoon);
    connect(header, &QHeaderView::sectionResized, this, fitSoon);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, fitSoon);
}

void RiskView::arrangeColumns() {
    QHeaderView* header = horizontalHeader();
    const bool oneSystem = model()->columnCount() == RiskTable::Findings + 1;
    for (int column = 0; column < model()->columnCount(); ++column) {
        const RiskTable::Column role = RiskTable::roleOf(column);
        const bool text = role == RiskTable::Source || role == RiskTable::Target;
        header->setSectionResizeMode(column, text ? QHeaderView::Stretch : QHeaderView::Interactive);
        header->setSectionHidden(column, role == RiskTable::Findings && !oneSystem);
        if (!text)
            header->resizeSection(column, role == RiskTable::Findings ? 30 * fontMetrics().averageCharWidth()
                                                                      : fontMetrics().horizontalAdvance("00000000"));
    }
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
