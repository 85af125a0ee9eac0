#include "ui/inspect/coverage_bars.h"

#include "core/analysis/coverage_table.h"
#include "core/text/language.h"
#include "ui/theme.h"

#include <QPainter>
#include <QTextLayout>

#include <algorithm>
#include <cmath>
#include <map>

namespace beamscope {

double barHeightOf(double coverage) {
    constexpr double kShareOfOne = 0.62;
    return coverage <= 1 ? kShareOfOne * coverage : 1 - (1 - kShareOfOne) / (coverage * coverage * 0.4 + 0.6);
}

QColor paleBar(const QColor& solid) {
    return mix(colors().card, solid, 0.35).rgb();
}

double translationGrowth(const QString& source) {
    return !source.isEmpty() && isUnspaced(source.front()) ? 1.7 : 1.22;
}

void flowText(QTextLayout& layout, double width) {
    QTextOption option(layout.text().isRightToLeft() ? Qt::AlignRight | Qt::AlignAbsolute : Qt::AlignLeft);
    option.setTextDirection(Qt::LayoutDirectionAuto);
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine())
        line.setLineWidth(width);
    layout.endLayout();
}

double spaceLines(const QTextLayout& layout, double headroom) {
    double y = 0;
    for (int index = 0; index < layout.lineCount(); ++index) {
        QTextLine line = layout.lineAt(index);
        line.setPosition({line.x(), y + headroom});
        y += headroom + std::ceil(line.height());
    }
    return y;
}

QRectF spanRect(const QTextLayout& layout, Span span) {
    const QTextLine line = layout.lineForTextPosition(span.start);
    if (!line.isValid() || span.length() == 0)
        return {};
    // The edges of its own first and last characters: in text that runs both ways, a position has two places.
    const double first = line.cursorToX(span.start, QTextLine::Leading);
    const double last =
        line.cursorToX(std::min(span.end, line.textStart() + line.textLength()) - 1, QTextLine::Trailing);
    return {std::min(first, last), line.y(), std::abs(last - first), line.height()};
}

std::vector<int> markedWords(const InspectState& state, const Review* review) {
    std::vector<int> words;
    if (review == nullptr || !state.inspection() || review->target != state.target().text)
        return words;
    const SplitText& source = state.inspection()->source;
    for (int word = 0; word < source.words.size(); ++word)
        if (std::ranges::any_of(review->findings, [&](const Finding& finding) {
                return finding.inSource && finding.span.overlaps(source.words[word].span);
            }))
            words.push_back(word);
    return words;
}

CoverageBars CoverageBars::of(const InspectState& state, const Review* review) {
    if (!state.inspection())
        return {};
    const Inspection& inspection = *state.inspection();
    const CoverageTable table = coverageTable(inspection.source, state.target(), state.hypothesis(),
                                              inspection.attention, inspection.trace.options);
    CoverageBars result{.floor = table.terms.cs ? std::optional(table.beta) : std::nullopt};
    for (const CoverageTable::Row& row : table.rows)
        result.bars.push_back(
            {inspection.source.words[row.word].span, row.coverage, table.terms.cs ? row.lift : 0, row.weight});
    for (const int word : markedWords(state, review))
        result.bars[word].marked = true;
    return result;
}

void CoverageBars::paint(QPainter& painter, const QTextLayout& layout, int start, double headroom, Span lit) const {
    const Colors& c = colors();
    const double room = 0.84 * headroom;
    const auto level = [room](double foot, double coverage) { return std::round(foot - room * barHeightOf(coverage)); };
    if (layout.lineCount() == 0)
        return;
    const QTextLine end = layout.lineAt(layout.lineCount() - 1);
    std::map<double, QRectF> lines; // the words with bars, by the top of their line
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (const Bar& bar : bars) {
        const Span span = bar.span.moved(-start);
        const QRectF word =
            span.start >= 0 && span.end <= end.textStart() + end.textLength() ? spanRect(layout, span) : QRectF();
        if (word.isNull())
            continue;
        lines[word.top()] |= word;
        const double foot = std::round(word.top()) + 2;
        const double width = std::round(std::clamp(word.width() - 2, 3.0, 0.5 * headroom));
        const double left = std::round(word.center().x() - width / 2);
        const double top = std::min(foot - 1, level(foot, bar.coverage));
        if (bar.lift > 0.005)
            painter.fillRect(QRectF(QPointF(left, level(foot, bar.coverage + bar.lift)), QPointF(left + width, foot)),
                             mix(c.card, c.warning, 0.25));
        const QColor color = bar.span == lit ? c.accent : bar.marked ? c.warning : c.bar;
        const double margin = std::floor(width * (1 - bar.weight) / 2 + 0.25);
        painter.fillRect(QRectF(left, top, width, foot - top), paleBar(color));
        painter.fillRect(QRectF(left + margin, top, std::max(0.0, width - 2 * margin), foot - top), color);
    }
    for (const auto& [top, words] : lines) {
        const auto rule = [&, foot = std::round(top) + 2, words = words](double coverage, const QPen& pen) {
            painter.setPen(pen);
            painter.drawLine(QLineF(words.left(), level(foot, coverage), words.right(), level(foot, coverage)));
        };
        rule(1, QPen(mix(c.control, c.faint, 0.4), 1));
        if (floor)
            rule(*floor, QPen(mix(c.warning, c.card, 0.3), 1, Qt::DashLine));
    }
    painter.restore();
}

} // namespace beamscope
