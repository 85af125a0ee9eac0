#pragma once

#include "core/translation/document.h"
#include "ui/translate/marks.h"

#include <QAbstractTableModel>

namespace beamscope {

/// The findings and mended places of a whole document, in its order.
class RemarkList : public QAbstractTableModel {
    Q_OBJECT
public:
    enum Column { Title, Words, Reason, Columns };
    struct Remark {
        Spot spot;
        bool mended = false;
        QString title;
        QString words;
        QString reason;
        bool operator==(const Remark&) const = default;
    };

    using QAbstractTableModel::QAbstractTableModel;

    void show(const Document& document);
    const std::vector<Remark>& remarks() const { return remarks_; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    std::vector<Remark> remarks_;
};

} // namespace beamscope
