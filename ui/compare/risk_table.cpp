#include "ui/compare/risk_table.h"

#include "core/text/csv.h"
#include "core/wording/file_check.h"
#include "core/wording/findings.h"
#include "ui/common/text.h"

#include <numeric>

namespace beamscope {

CheckedLine CheckedLine::of(int number, const std::vector<Review>& reviews) {
    CheckedLine line{number, reviews.front().source};
    for (const Review& review : reviews)
        line.targets.push_back({review.target, review.risk(), review.findings});
    return line;
}

double CheckedLine::risk() const {
    return std::ranges::max_element(targets, {}, &Target::risk)->risk;
}

QString CheckedLine::textOf(int system, const Finding& finding) const {
    return finding.span.of(finding.inSource ? source : targets[system].text);
}

void RiskTable::start(const QStringList& systems) {
    beginResetModel();
    systems_ = systems;
    lines_.clear();
    shown_.clear();
    order_.clear();
    tallies_.assign(systems.size(), {});
    endResetModel();
    marks_.load();
}

bool RiskTable::admit(CheckedLine line) {
    bool wanted = filter_.passesAll();
    for (int system = 0; CheckedLine::Target & target : line.targets) {
        std::erase_if(target.findings, [this](const Finding& finding) { return !filter_.passes(finding); });
        target.risk =
            target.findings.empty() ? std::min(target.risk, kReportedRisk) : Review{.findings = target.findings}.risk();
        tallies_[system++].addLine(target.findings);
        wanted = wanted || !target.findings.empty();
    }
    if (wanted)
        shown_.push_back(std::move(line));
    return wanted;
}

void RiskTable::add(CheckedLine line) {
    if (!admit(lines_.emplace_back(std::move(line))))
        return;
    const auto riskAt = [this](int index) { return shown_[index].risk(); };
    const auto place = std::ranges::upper_bound(order_, shown_.back().risk(), std::greater(), riskAt);
    const auto row = static_cast<int>(place - order_.begin());
    beginInsertRows({}, row, row);
    order_.insert(place, static_cast<int>(shown_.size()) - 1);
    endInsertRows();
}

void RiskTable::setFilter(const FindingFilter& filter) {
    beginResetModel();
    filter_ = filter;
    shown_.clear();
    tallies_.assign(systems_.size(), {});
    for (const CheckedLine& line : lines_)
        admit(line);
    order_.resize(shown_.size());
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, std::greater(), [this](int index) { return shown_[index].risk(); });
    endResetModel();
}

FindingMarks::Mark RiskTable::markOf(int row, int system, const Finding& finding) const {
    return marks_.of(at(row).source, at(row).targets[system].text, finding);
}

void RiskTable::setMark(int row, int system, const Finding& finding, FindingMarks::Mark mark) {
    marks_.set(at(row).source, at(row).targets[system].text, finding, mark);
    emit dataChanged(index(row, 0), index(row, columnCount() - 1));
}

QString RiskTable::findingsText(int row, int system, bool withReasons) const {
    QStringList lines;
    for (const Finding& finding : at(row).targets[system].findings)
        lines << QStringList{"", "✓ ", "✗ "}.at(static_cast<int>(markOf(row, system, finding))) +
                     summaryOf(finding, at(row).textOf(system, finding)) +
                     (withReasons ? " (" + reasonOf(finding) + ')' : "");
    return lines.join('\n');
}

QByteArray RiskTable::linesCsv() const {
    std::vector<QVariantList> rows{{"line", "risk", "source", "translation", "findings", "system"}};
    for (int row = 0; row < rowCount(); ++row)
        for (int system = 0; const CheckedLine::Target& target : at(row).targets) {
            rows.push_back({at(row).number, target.risk, at(row).source, target.text, findingsText(row, system, true),
                            systems_[system]});
            ++system;
        }
    return csvBytes(rows);
}

QByteArray RiskTable::findingsCsv() const {
    std::vector<QVariantList> rows{{"line", "system", "kind", "severity", "confidence", "mark", "side", "text",
                                    "reason", "source", "translation"}};
    for (int row = 0; row < rowCount(); ++row) {
        const CheckedLine& line = at(row);
        for (int system = 0; system < systems_.size(); ++system)
            for (const Finding& finding : line.targets[system].findings)
                rows.push_back({line.number, systems_[system], nameOf(finding.kind), nameOf(severityOf(finding)),
                                finding.confidence,
                                QStringList{"", "right", "wrong"}.at(static_cast<int>(markOf(row, system, finding))),
                                finding.inSource ? "source" : "target", line.textOf(system, finding), reasonOf(finding),
                                line.source, line.targets[system].text});
    }
    return csvBytes(rows);
}

QVariant RiskTable::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const CheckedLine& line = at(index.row());
    const int system = systemAt(index.column());
    if (role == Qt::ToolTipRole && index.column() >= Target && !line.targets[system].findings.empty())
        return plainTip(findingsText(index.row(), system, true));
    if (role != Qt::DisplayRole)
        return {};
    if (roleOf(index.column()) == Findings)
        return findingsText(index.row(), system, false);
    return QStringList{QString::number(line.number), formatNumber(line.risk()), line.source, line.targets[system].text}
        .at(roleOf(index.column()));
}

QVariant RiskTable::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    const QString translation = systems_.size() > 1 ? systems_.value(systemAt(section)) : tr("Translation");
    return QStringList{tr("Line"), tr("Risk"), tr("Source"), translation, tr("Findings")}.value(roleOf(section));
}

} // namespace beamscope
