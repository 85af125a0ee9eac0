#include "ui/translate/remark_list.h"

#include "core/wording/findings.h"
#include "core/wording/mends.h"
#include "ui/common/text.h"
#include "ui/theme.h"

namespace beamscope {

void RemarkList::show(const Document& document) {
    std::vector<Remark> remarks;
    for (const Document::Item& item : document.items()) {
        if (item.pending)
            continue;
        const Review& whole = item.translation->review;
        for (const Finding& finding : whole.findings) {
            const Span place = finding.inSource ? spanInText(document.source(), item.segment, finding.span)
                                                : finding.span.moved(item.target.start);
            remarks.push_back({{finding.inSource, place.start},
                               false,
                               titleOf(finding.kind),
                               whole.textOf(finding),
                               reasonOf(finding)});
        }
        for (const Mend& mend : item.translation->mends)
            remarks.push_back({{false, item.target.start + mend.span.start},
                               true,
                               tr("Mended"),
                               mend.span.of(whole.target),
                               reasonOf(mend)});
    }
    if (remarks == remarks_)
        return;
    // Rows change in place, so that the list keeps its scroll position while translations arrive.
    const int before = rowCount();
    const int after = static_cast<int>(remarks.size());
    if (after > before)
        beginInsertRows({}, before, after - 1);
    else if (after < before)
        beginRemoveRows({}, after, before - 1);
    remarks_ = std::move(remarks);
    if (after > before)
        endInsertRows();
    else if (after < before)
        endRemoveRows();
    if (after > 0)
        emit dataChanged(index(0, 0), index(after - 1, Columns - 1));
}

int RemarkList::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(remarks_.size());
}

int RemarkList::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : Columns;
}

QVariant RemarkList::data(const QModelIndex& index, int role) const {
    const Remark& remark = remarks_[index.row()];
    if (role == Qt::DisplayRole)
        return QStringList{remark.title, remark.words, remark.reason}.at(index.column());
    if (role == Qt::ToolTipRole)
        return plainTip(remark.reason + '\n' + tr("Click to open the sentence in Inspect."), remark.words.left(200));
    if (role == Qt::ForegroundRole && index.column() != Words)
        return index.column() == Reason ? colors().muted : remark.mended ? colors().good : colors().warning;
    return {};
}

} // namespace beamscope
