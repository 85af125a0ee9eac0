#pragma once

#include "ui/translate/marks.h"

#include <QAbstractTableModel>

namespace beamscope {

/// All in a document that a person should look at, most pressing first and then in its order.
class RemarkList : public QAbstractTableModel {
    Q_OBJECT
public:
    enum Column { Title, Words, Reason, FirstAction, SecondAction, Columns };
    enum class Kind { OutOfDate, Finding, SetAside, Mended };
    struct Remark {
        Kind kind = Kind::Finding;
        quint64 id = 0; ///< of its item
        int index = 0;  ///< among the item's findings or mends
        Spot spot;      ///< nowhere for what is set aside
        QString title;
        QString words;
        QString reason;
        double weight = 0; ///< of a finding
        Severity severity = Severity::Major;
        bool operator==(const Remark&) const = default;
    };

    using QAbstractTableModel::QAbstractTableModel;

    void show(const Document& document);
    const std::vector<Remark>& remarks() const { return remarks_; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    static void addRemarksOn(const Document& document, const Item& item, std::vector<Remark>& remarks);
    static QStringList actionsOn(Kind kind);

    std::vector<Remark> remarks_;
};

} // namespace beamscope
