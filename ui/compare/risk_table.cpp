#include "ui/compare/risk_table.h"

#include "core/text/csv.h"
#include "core/wording/findings.h"
#include "ui/common/text.h"

namespace beamscope {

QString CheckedLine::findingsText(bool withReasons) const {
    QStringList lines;
    for (const Finding& finding : findings) {
        const QString words = finding.span.of(finding.inSource ? source : target);
        lines << titleOf(finding.kind) + (words.isEmpty() ? "" : ": " + words) +
                     (withReasons ? " (" + reasonOf(finding) + ')' : "");
    }
    return lines.join('\n');
}

void RiskTable::clear() {
    beginResetModel();
    lines_.clear();
    order_.clear();
    flagged_ = 0;
    endResetModel();
}

void RiskTable::add(CheckedLine line) {
    const auto place =
        std::ranges::upper_bound(order_, line.risk, std::greater(), [this](int index) { return lines_[index].risk; });
    const int row = place - order_.begin();
    beginInsertRows({}, row, row);
    flagged_ += line.findings.empty() ? 0 : 1;
    order_.insert(place, static_cast<int>(lines_.size()));
    lines_.push_back(std::move(line));
    endInsertRows();
}

QByteArray RiskTable::csv() const {
    std::vector<QVariantList> rows{{"line", "risk", "source", "translation", "findings"}};
    for (int row = 0; row < rowCount(); ++row) {
        const CheckedLine& line = at(row);
        rows.push_back({line.number, line.risk, line.source, line.target, line.findingsText(true)});
    }
    return "\xEF\xBB\xBF" + csvText(rows).toUtf8(); // spreadsheets need the mark to read UTF-8
}

QVariant RiskTable::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const CheckedLine& line = at(index.row());
    if (role == Qt::DisplayRole)
        return QStringList{QString::number(line.number), formatNumber(line.risk), line.source, line.target,
                           line.findingsText(false)}
            .at(index.column());
    if (role == Qt::ToolTipRole && !line.findings.empty())
        return plainTip(line.findingsText(true));
    return {};
}

QVariant RiskTable::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{tr("Line"), tr("Risk"), tr("Source"), tr("Translation"), tr("Findings")}.value(section);
}

} // namespace beamscope
