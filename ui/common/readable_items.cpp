#include "ui/common/readable_items.h"

#include <QAccessibleWidget>
#include <QWidget>

#include <map>

namespace beamscope {
namespace {

class AccessibleItem : public QAccessibleInterface, public QAccessibleActionInterface {
public:
    AccessibleItem(QAccessibleInterface& list, ReadableItems& items, int index)
        : list_(list), items_(items), index_(index) {}

    int index() const { return index_; }
    bool isValid() const override { return list_.isValid() && index_ < items_.itemCount(); }
    QObject* object() const override { return nullptr; }
    QWindow* window() const override { return list_.window(); }
    QAccessibleInterface* parent() const override { return &list_; }
    QAccessibleInterface* child(int /*index*/) const override { return nullptr; }
    QAccessibleInterface* childAt(int /*x*/, int /*y*/) const override { return nullptr; }
    int childCount() const override { return 0; }
    int indexOfChild(const QAccessibleInterface* /*child*/) const override { return -1; }
    QAccessible::Role role() const override { return QAccessible::ListItem; }
    void setText(QAccessible::Text /*kind*/, const QString& /*text*/) override {}
    QRect rect() const override {
        return isValid() ? items_.itemRect(index_).translated(list_.rect().topLeft()) : QRect();
    }

    QString text(QAccessible::Text kind) const override {
        return kind == QAccessible::Name && isValid() ? items_.itemText(index_) : QString();
    }

    QAccessible::State state() const override {
        QAccessible::State state;
        state.selectable = state.focusable = 1;
        state.selected = isValid() && items_.currentItem() == index_ ? 1 : 0;
        state.focused = state.selected & list_.state().focused;
        return state;
    }

    void* interface_cast(QAccessible::InterfaceType type) override {
        return type == QAccessible::ActionInterface ? static_cast<QAccessibleActionInterface*>(this) : nullptr;
    }
    QStringList actionNames() const override { return {pressAction()}; }
    QStringList keyBindingsForAction(const QString& /*name*/) const override { return {}; }
    void doAction(const QString& /*name*/) override {
        if (isValid())
            items_.chooseItem(index_);
    }

private:
    QAccessibleInterface& list_;
    ReadableItems& items_;
    int index_;
};

class AccessibleItemList : public QAccessibleWidget {
public:
    explicit AccessibleItemList(QWidget* widget) : QAccessibleWidget(widget, QAccessible::List) {}

    ~AccessibleItemList() override {
        for (const auto& [index, id] : children_)
            QAccessible::deleteAccessibleInterface(id);
    }

    /// False, too, while the widget is being destroyed.
    bool isValid() const override { return items() != nullptr; }
    int childCount() const override { return isValid() ? items()->itemCount() : 0; }
    QAccessibleInterface* focusChild() const override { return isValid() ? child(items()->currentItem()) : nullptr; }

    QAccessibleInterface* child(int index) const override {
        if (index < 0 || index >= childCount())
            return nullptr;
        const auto [place, added] = children_.try_emplace(index);
        if (added)
            place->second = QAccessible::registerAccessibleInterface(
                new AccessibleItem(*const_cast<AccessibleItemList*>(this), *items(), index));
        return QAccessible::accessibleInterface(place->second);
    }

    int indexOfChild(const QAccessibleInterface* child) const override {
        const auto* item = dynamic_cast<const AccessibleItem*>(child);
        return item != nullptr && item->parent() == this ? item->index() : -1;
    }

private:
    ReadableItems* items() const { return dynamic_cast<ReadableItems*>(object()); }

    mutable std::map<int, QAccessible::Id> children_;
};

QAccessibleInterface* accessibleItemList(const QString& /*className*/, QObject* object) {
    return dynamic_cast<ReadableItems*>(object) != nullptr ? new AccessibleItemList(qobject_cast<QWidget*>(object))
                                                           : nullptr;
}

} // namespace

ReadableItems::ReadableItems() {
    QAccessible::installFactory(accessibleItemList); // Qt ignores one that it already has
}

void ReadableItems::announceCurrent(QWidget& widget) const {
    if (!QAccessible::isActive() || !widget.hasFocus() || currentItem() < 0)
        return;
    QAccessibleEvent event(&widget, QAccessible::Focus);
    event.setChild(currentItem());
    QAccessible::updateAccessibility(&event);
}

} // namespace beamscope
