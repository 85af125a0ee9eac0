#include "ui/inspect/margin_chart.h"

#include "core/evaluation/summary_text.h"
#include "ui/common/text.h"
#include "ui/theme.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>

namespace beamscope {

namespace {

QString marginLegend() {
    return MarginChart::tr("Each bar is a term of the first score less the same term of the second. Blue speaks for "
                           "the first, orange for the second, and they add up to the lead.");
}

} // namespace

MarginChart::MarginChart() {
    setAccessibleName(tr("Terms of the lead"));
    setMouseTracking(true);
    setToolTip(plainTip(marginLegend()));
}

void MarginChart::setTerms(std::vector<MarginTerm> terms, double lead, const QString& note) {
    terms_ = std::move(terms);
    lead_ = lead;
    note_ = note;
    setMinimumHeight(qRound(1.3 * font().pixelSize() * (std::ssize(terms_) + 2)));
    update();
}

void MarginChart::setLitWord(int word) {
    if (std::exchange(lit_, word) != word)
        update();
}

double MarginChart::rowHeight(double height) const {
    return std::min(2.6 * font().pixelSize(), (height - 1.4 * font().pixelSize()) / (std::ssize(terms_) + 1));
}

void MarginChart::paint(QPainter& painter, QSizeF size) {
    const Colors& c = colors();
    const double em = font().pixelSize();
    plain_.setFont(scaledFont(font(), 0.92));
    bold_.setFont(scaledFont(font(), 0.92, QFont::DemiBold));
    if (terms_.empty()) {
        painter.setPen(c.muted);
        painter.drawText(QRectF({}, size), Qt::TextWordWrap, note_);
        return;
    }
    std::vector<MarginTerm> bars = terms_;
    bars.push_back({tr("Lead"), lead_});
    const auto [least, most] = std::ranges::minmax(bars, {}, &MarginTerm::value);
    const double low = std::min(0.0, least.value);
    const double range = std::max(1e-9, std::max(0.0, most.value) - low);
    const int decimals = range < 0.5 ? 3 : 2;
    const double left = std::min(0.5 * size.width(), 15 * em);
    const double room = size.width() - left - 4.2 * em;
    const auto xOf = [&](double value) { return left + room * (value - low) / range; };
    const double height = rowHeight(size.height());
    const double thickness = std::min(0.66 * height, 1.4 * em);

    painter.setRenderHint(QPainter::Antialiasing);
    for (int i = 0; i < bars.size(); ++i) {
        const MarginTerm& bar = bars[i];
        const bool sum = i == terms_.size();
        const double y = (i + 0.5) * height;
        if (bar.word >= 0 && bar.word == lit_)
            painter.fillRect(QRectF(0, i * height, size.width(), height), c.accentSoft);
        const LabelCache& labels = sum ? bold_ : plain_;
        labels.draw(painter, {0, y}, Qt::AlignLeft, labels.elided(bar.label, left - 0.4 * em), c.text);
        labels.draw(painter, {size.width(), y}, Qt::AlignRight, signedText(bar.value, decimals), c.text);
        painter.setPen(Qt::NoPen);
        painter.setBrush(mix(sum ? c.text : bar.value >= 0 ? c.accent : c.warning, c.card, 0.22));
        painter.drawRoundedRect(QRectF(xOf(0), y - thickness / 2, xOf(bar.value) - xOf(0), thickness).normalized(), 2,
                                2);
    }
    painter.fillRect(QRectF(std::floor(xOf(0)), 0, 1, height * bars.size()), c.muted);
    plain_.draw(painter, {0, height * bars.size() + 2}, Qt::AlignLeft | Qt::AlignTop,
                plain_.elided(note_, size.width()), c.muted);
}

Figure MarginChart::figure(const QString& name) {
    const int em = font().pixelSize();
    return {name, marginLegend(), [this, em](QSize) { return QSize(56 * em, qRound(2.6 * em * (terms_.size() + 2))); },
            [this](QPainter& painter, QSize size) { paint(painter, size); }};
}

void MarginChart::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paint(painter, size());
}

void MarginChart::mouseMoveEvent(QMouseEvent* event) {
    const int row = static_cast<int>(event->position().y() / std::max(1.0, rowHeight(height())));
    emit wordHovered(row >= 0 && row < terms_.size() ? terms_[row].word : -1);
}

void MarginChart::leaveEvent(QEvent* /*event*/) {
    emit wordHovered(-1);
}

} // namespace beamscope
