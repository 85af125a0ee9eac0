#include "ui/compare/finding_strip.h"

#include "core/common/error.h"
#include "core/wording/findings.h"
#include "ui/common/text.h"

#include <QGridLayout>
#include <QPushButton>

namespace beamscope {

FindingStrip::FindingStrip(RiskTable& table) : table_(table) {
    (new QVBoxLayout(this))->setContentsMargins({});
}

void FindingStrip::showRow(int row) {
    line_ = table_.index(row, 0);
    delete content_;
    content_ = new QWidget;
    layout()->addWidget(content_);
    auto* grid = new QGridLayout(content_);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(12);
    grid->setVerticalSpacing(2);
    grid->setColumnStretch(2, 1);
    grid->setAlignment(Qt::AlignTop);
    for (int system = 0; line_.isValid() && system < table_.systems().size(); ++system)
        for (const Finding& finding : table_.at(row).targets[system].findings)
            addFinding(*grid, system, finding);
    if (grid->count() == 0)
        grid->addWidget(new Label(line_.isValid()
                                      ? tr("Nothing was found in this line.")
                                      : tr("Choose a line to see why it was flagged, and to mark its findings."),
                                  Label::Muted),
                        0, 0);
}

void FindingStrip::addFinding(QGridLayout& grid, int system, const Finding& finding) {
    using enum FindingMarks::Mark;
    const int row = grid.rowCount();
    const QString owner = table_.systems().size() > 1 ? table_.systems()[system] + "  ·  " : QString();
    grid.addWidget(new Label(owner + titleOf(finding), Label::Strong), row, 0);
    grid.addWidget(new Label(tr("%1, %2% sure").arg(nameOf(severityOf(finding))).arg(qRound(100 * finding.confidence)),
                             Label::Muted),
                   row, 1);
    const QString words = fontMetrics().elidedText(table_.at(line_.row()).textOf(system, finding), Qt::ElideRight, 260);
    auto* reason = new Label(QString("“%1”  %2").arg(words, reasonOf(finding)));
    reason->setWordWrap(true);
    grid.addWidget(reason, row, 2);
    for (const FindingMarks::Mark value : {Right, Wrong}) {
        auto* button = new QPushButton(value == Right ? tr("✓ Right") : tr("✗ Wrong"));
        button->setObjectName(value == Right ? "markRight" : "markWrong");
        button->setToolTip(value == Right ? tr("This is a real error (R).") : tr("This is a false alarm (W)."));
        button->setFlat(true);
        button->setCheckable(true);
        const auto showMark = [=, this] {
            button->setChecked(line_.isValid() && table_.markOf(line_.row(), system, finding) == value);
        };
        showMark();
        connect(&table_, &RiskTable::dataChanged, button, showMark);
        connect(button, &QPushButton::clicked, this, [=, this](bool on) { mark(system, finding, on ? value : None); });
        grid.addWidget(button, row, value == Right ? 3 : 4);
    }
}

bool FindingStrip::markNext(FindingMarks::Mark value) {
    bool marked = false;
    for (int system = 0; line_.isValid() && system < table_.systems().size(); ++system) {
        for (const Finding& finding : table_.at(line_.row()).targets[system].findings) {
            if (table_.markOf(line_.row(), system, finding) != FindingMarks::Mark::None)
                continue;
            if (std::exchange(marked, true))
                return true;
            mark(system, finding, value);
        }
    }
    return false;
}

void FindingStrip::mark(int system, const Finding& finding, FindingMarks::Mark value) {
    try {
        table_.setMark(line_.row(), system, finding, value);
    } catch (const Error& error) {
        emit failed(error.what());
    }
}

} // namespace beamscope
