#include "ui/theme.h"

#include "core/common/files.h"

#include <QApplication>
#include <QFontInfo>
#include <QIcon>
#include <QPalette>
#include <QProxyStyle>
#include <QScopeGuard>
#include <QWidget>

#include <algorithm>
#include <cmath>

namespace beamscope {
namespace {

// The series follow Okabe and Ito's palette for colour-blind readers.
const Colors kLightColors{
    .window = 0xf3f4f8,
    .card = 0xffffff,
    .border = 0xe1e5ec,
    .control = 0xcbd2de,
    .text = 0x1c2333,
    .muted = 0x626e87,
    .faint = 0x9aa4b8,
    .accent = 0x2563cc,
    .onAccent = 0xffffff,
    .accentSoft = 0xebf1fc,
    .bar = 0x7da2e0,
    .warning = 0xcc5a0a,
    .warningSoft = 0xfcefe4,
    .good = 0x12805c,
    .series = {0x2563cc, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0x626e87, 0x882255, 0x999933}};

const Colors kDarkColors{
    .window = 0x12151c,
    .card = 0x1b2029,
    .border = 0x2b3240,
    .control = 0x3f495c,
    .text = 0xe6eaf2,
    .muted = 0x9ca8bf,
    .faint = 0x66728a,
    .accent = 0x6ea3ff,
    .onAccent = 0x0d1626,
    .accentSoft = 0x222f47,
    .bar = 0x4a74ba,
    .warning = 0xffa057,
    .warningSoft = 0x3a2b21,
    .good = 0x4fd1a5,
    .series = {0x6ea3ff, 0xf0b429, 0x2fc79b, 0xe08fbd, 0x9ad8f5, 0xf57c3a, 0x9ca8bf, 0xc2558c, 0xc4c45a}};

class ThemeStyle : public QProxyStyle {
public:
    ThemeStyle() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override {
        if (hint == SH_UnderlineShortcut)
            return widget != nullptr &&
                   (widget->inherits("QMenu") || (widget->inherits("QMenuBar") && widget->hasFocus()));
        if (hint == SH_Slider_AbsoluteSetButtons) // a click on the groove goes there
            return Qt::LeftButton;
        if (hint == SH_DialogButtonBox_ButtonsHaveIcons)
            return 0;
        return QProxyStyle::styleHint(hint, option, widget, result);
    }

    QIcon standardIcon(StandardPixmap icon, const QStyleOption* option, const QWidget* widget) const override {
        return icon == SP_LineEditClearButton ? QIcon(":/icons/close.svg")
                                              : QProxyStyle::standardIcon(icon, option, widget);
    }
};

QPalette paletteOf(const Colors& c) {
    QPalette palette(c.text, c.card, c.card, c.control, c.border, c.text, c.text, c.card, c.window);
    palette.setColor(QPalette::AlternateBase, mix(c.card, c.window, 0.6));
    palette.setColor(QPalette::Highlight, c.accent);
    palette.setColor(QPalette::HighlightedText, c.onAccent);
    palette.setColor(QPalette::PlaceholderText, mix(c.faint, c.muted, 0.4));
    palette.setColor(QPalette::Link, c.accent);
    palette.setColor(QPalette::ToolTipBase, c.card);
    palette.setColor(QPalette::ToolTipText, c.text);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, c.faint);
    return palette;
}

/// The style sheet names its colours as {card}, {accent} and so on.
QString styleSheetOf(const Colors& c) {
    QString sheet = QString::fromUtf8(readFile(":/theme.qss"));
    const std::initializer_list<std::pair<const char*, QColor>> named{{"{window}", c.window},
                                                                      {"{card}", c.card},
                                                                      {"{border}", c.border},
                                                                      {"{control}", c.control},
                                                                      {"{text}", c.text},
                                                                      {"{muted}", c.muted},
                                                                      {"{faint}", c.faint},
                                                                      {"{accent}", c.accent},
                                                                      {"{accentHover}", mix(c.accent, c.text, 0.2)},
                                                                      {"{onAccent}", c.onAccent},
                                                                      {"{accentSoft}", c.accentSoft},
                                                                      {"{warning}", c.warning},
                                                                      {"{warningSoft}", c.warningSoft},
                                                                      {"{good}", c.good}};
    for (const auto& [name, color] : named)
        sheet.replace(name, color.name());
    return sheet;
}

} // namespace

Theme& Theme::instance() {
    static Theme theme;
    return theme;
}

Theme::Theme() : systemDark_(QApplication::palette().window().color().lightness() < 128) {}

void Theme::setMode(Mode mode) {
    mode_ = mode;
    const bool dark = mode == Mode::System ? systemDark_ : mode == Mode::Dark;
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setAttribute(Qt::AA_UseStyleSheetPropagationInWidgetStyles);
        QApplication::setStyle(new ThemeStyle);
        QApplication::setWindowIcon(QIcon(":/icons/beamscope.svg"));
        // Sizes in pixels come out the same on the screen, in SVG and in PDF.
        QFont font = QApplication::font();
        font.setPixelSize(std::max(13, QFontInfo(font).pixelSize()));
        font.setFamilies({"Inter", font.family(), "Noto Sans CJK SC"});
        QApplication::setFont(font);
    } else if (dark == dark_) {
        return;
    }
    QApplication::setPalette(paletteOf(dark ? kDarkColors : kLightColors));
    qApp->setStyleSheet(styleSheetOf(dark ? kDarkColors : kLightColors));
    setDark(dark);
}

void Theme::setDark(bool dark) {
    if (std::exchange(dark_, dark) != dark)
        emit changed();
}

void Theme::withColors(bool dark, const std::function<void()>& draw) {
    const auto restore = qScopeGuard([this, before = dark_] { setDark(before); });
    setDark(dark);
    draw();
}

const Colors& colors() {
    return Theme::instance().dark() ? kDarkColors : kLightColors;
}

QColor mix(const QColor& from, const QColor& to, double share) {
    const auto between = [share](int a, int b) { return qRound(a + (b - a) * std::clamp(share, 0.0, 1.0)); };
    return {between(from.red(), to.red()), between(from.green(), to.green()), between(from.blue(), to.blue())};
}

QColor heatColor(double value) {
    // Slightly more than linear at the low end, where most attention lies.
    return mix(colors().card, colors().accent, 0.05 + 0.95 * std::pow(std::clamp(value, 0.0, 1.0), 0.85));
}

QFont scaledFont(QFont font, double factor, QFont::Weight weight) {
    font.setPixelSize(std::max(1, qRound((font.pixelSize() > 0 ? font.pixelSize() : 13) * factor)));
    font.setWeight(weight);
    return font;
}

} // namespace beamscope
