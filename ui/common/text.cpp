#include "ui/common/text.h"

#include <QStylePainter>
#include <QVariant>

#include <array>
#include <cmath>

namespace beamscope {

Label::Label(const QString& text, Role role) {
    setTextFormat(Qt::PlainText);
    setText(text);
    setRole(role);
}

void Label::setRole(Role role) {
    constexpr std::array kNames{"plain", "strong", "caption", "muted", "warning", "good"};
    if (property("role") == kNames[role])
        return;
    setProperty("role", kNames[role]);
    QFont weighted; // only what is set here stops following the parent's font
    weighted.setWeight(role == Strong || role == Caption ? QFont::DemiBold : QFont::Normal);
    setFont(weighted);
    if (testAttribute(Qt::WA_WState_Polished))
        style()->polish(this);
}

void Label::paintEvent(QPaintEvent* event) {
    if (wordWrap() || text().contains('\n') || sizeHint().width() <= width()) {
        QLabel::paintEvent(event);
        return;
    }
    QStylePainter(this).drawItemText(contentsRect(), alignment().toInt(), palette(), isEnabled(),
                                     fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width()),
                                     foregroundRole());
}

QString plainTip(const QString& text, const QString& title) {
    const auto escaped = [](const QString& plain) { return plain.toHtmlEscaped().replace('\n', "<br>"); };
    if (title.isEmpty())
        return text.isEmpty() ? QString() : "<qt>" + escaped(text) + "</qt>";
    return QString("<qt><b>%1</b>%2</qt>").arg(escaped(title), text.isEmpty() ? "" : "<br>" + escaped(text));
}

QString plainAction(QString text) {
    return text.replace('&', "&&").replace('\t', ' ');
}

QString shortened(const QString& text, int most) {
    if (text.size() <= most)
        return text;
    return text.left(text[most - 1].isLowSurrogate() ? most - 2 : most - 1) + "…";
}

QString formatNumber(double value, int decimals) {
    const QString digits = QString::number(std::abs(value), 'f', decimals);
    return value < 0 && digits.toDouble() != 0 ? "−" + digits : digits;
}

QString formatPercent(double share) {
    return share < 0.001 ? "<0.1%" : formatNumber(100 * share, share < 0.0095 ? 1 : 0) + '%';
}

} // namespace beamscope
