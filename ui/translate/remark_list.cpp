#include "ui/translate/remark_list.h"

#include "core/translation/target_editing.h"
#include "core/wording/findings.h"
#include "core/wording/mends.h"
#include "ui/common/text.h"
#include "ui/theme.h"

namespace beamscope {
namespace {

constexpr int kRemarkLength = 300;

QString typedWordsOf(const Work& work) {
    return ((work.gap ? work.gap->text : QString()) + (work.text ? work.text->text : QString())).trimmed();
}

} // namespace

void RemarkList::addRemarksOn(const Document& document, const Item& item, std::vector<Remark>& remarks) {
    const Work& work = item.version.work;
    if (item.outOfDate())
        remarks.push_back({Kind::OutOfDate, item.id, 0, Spot{false, item.target.start}, tr("Out of date"),
                           typedWordsOf(work),
                           work.text && work.text->source != item.segment.source
                               ? tr("You wrote this for “%1”").arg(work.text->source)
                               : tr("What stands between these sentences has changed in the source.")});
    const Translation* translation = item.translation();
    if (translation == nullptr)
        return;
    const Review& review = translation->review;
    for (int i = 0; i < review.findings.size(); ++i)
        if (const Finding& finding = review.findings[i]; !isDismissed(item, review, finding))
            remarks.push_back({Kind::Finding, item.id, i,
                               Spot{finding.inSource, spanInPane(document, item, finding.inSource, finding.span).start},
                               titleOf(finding), review.textOf(finding), reasonOf(finding), finding.weight(),
                               severityOf(finding)});
    for (int i = 0; i < translation->mends.size() && item.state() == SegmentState::Machine; ++i) {
        const Mend& mend = translation->mends[i];
        remarks.push_back({Kind::Mended, item.id, i, Spot{false, item.target.start + mend.span.start}, tr("Mended"),
                           mend.span.of(review.target), reasonOf(mend)});
    }
}

void RemarkList::show(const Document& document) {
    std::vector<Remark> remarks;
    for (const Item& item : document.parts())
        addRemarksOn(document, item, remarks);
    for (const auto& [id, item] : document.contents().setAside) {
        const Work& work = item.version.work;
        if (const QString words = typedWordsOf(work); !words.isEmpty())
            remarks.push_back({Kind::SetAside, id, 0, Spot{}, tr("Set aside"), words,
                               tr("Its source was deleted, and it returns if that does: “%1”")
                                   .arg(work.text ? work.text->source : item.segment.source)});
    }
    std::ranges::stable_sort(remarks, {}, [](const Remark& remark) { return std::pair(remark.kind, -remark.weight); });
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

QStringList RemarkList::actionsOn(Kind kind) {
    switch (kind) {
    case Kind::OutOfDate:
        return {tr("Confirm"), tr("Translate again")};
    case Kind::Finding:
        return {tr("Inspect"), tr("Dismiss")};
    case Kind::SetAside:
        return {tr("Copy"), tr("Discard")};
    case Kind::Mended:
        break;
    }
    return {tr("Inspect"), {}};
}

QVariant RemarkList::data(const QModelIndex& index, int role) const {
    const Remark& remark = remarks_[index.row()];
    const int column = index.column();
    if (role == Qt::DisplayRole)
        return (QStringList{remark.title, remark.words, remark.reason} + actionsOn(remark.kind))[column]
            .left(kRemarkLength)
            .simplified();
    if (role == Qt::ToolTipRole && column < FirstAction)
        return plainTip(remark.reason.left(2 * kRemarkLength), remark.words.left(kRemarkLength));
    if (role == Qt::FontRole && column == Title && remark.severity == Severity::Critical)
        return scaledFont({}, 1, QFont::DemiBold);
    if (role != Qt::ForegroundRole || column == Words)
        return {};
    if (column >= FirstAction)
        return colors().accent;
    if (column == Reason || remark.kind == Kind::SetAside || remark.severity == Severity::Minor)
        return colors().muted;
    return remark.kind == Kind::Mended ? colors().good : colors().warning;
}

} // namespace beamscope
