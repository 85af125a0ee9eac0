#pragma once

#include <QLabel>

namespace beamscope {

/// A label whose text is never read as markup. A line without room ends in an ellipsis.
class Label : public QLabel {
    Q_OBJECT
public:
    enum Role { Plain, Strong, Caption, Muted, Warning, Good };

    explicit Label(const QString& text = {}, Role role = Plain);
    void setRole(Role role);

protected:
    void paintEvent(QPaintEvent* event) override;
};

/// Any text as a tooltip that wraps and is never read as markup. The title, if any, is bold.
QString plainTip(const QString& text, const QString& title = {});

/// Any text for a button, an action or a tab, where & would mark a shortcut.
QString plainAction(QString text);

/// At most `most` characters, the last of them an ellipsis if the text was longer.
QString shortened(const QString& text, int most);

/// With a true minus sign, and no sign on zero.
QString formatNumber(double value, int decimals = 2);

/// "31%", and "0.4%" or "<0.1%" where that would read as nothing.
QString formatPercent(double share);

} // namespace beamscope
