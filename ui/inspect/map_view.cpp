#include "ui/inspect/map_view.h"

#include "core/analysis/winner_groups.h"
#include "ui/common/text.h"
#include "ui/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>
#include <numeric>

namespace beamscope {
namespace {

constexpr double kLegendLine = 1.5; // in heights of the font
constexpr int kMostLegendLines = 9;

/// By its group's line in the legend; those past the named ones are grey. The winners of a group take turns at a few
/// shades, so that their borders show.
QColor winnerColor(int line, int named, int winner = 0) {
    constexpr std::array<int, kMostLegendLines> kOrder{0, 1, 2, 3, 5, 4, 8, 7, 6};
    return mix(colors().card, line >= named ? colors().faint : colors().series[kOrder[line]],
               0.3 + 0.09 * (winner % 3));
}

QString groupLabel(const WinnerGroup& group, const QString& source) {
    QStringList runs;
    for (const Span run : group.leftOut)
        runs << "“" + run.of(source) + "”";
    const QString label = group.longer     ? MapView::tr("Adds words")
                          : runs.isEmpty() ? MapView::tr("Covers the most")
                                           : MapView::tr("Neglects %1").arg(runs.join(", "));
    return group.winners.size() == 1
               ? label
               : MapView::tr("%1 · %2 wordings").arg(label, QString::number(group.winners.size()));
}

QString winnerLetter(int line) {
    return QChar('A' + line);
}

WordedMap wordedMap(WinnerMap map, const SplitText& source, const AttentionChoice& attention,
                    const std::function<QString(std::span<const Token>)>& textOf) {
    WordedMap worded{.groupOf = std::vector<int>(map.winners.size())};
    for (const std::vector<Token>& winner : map.winners)
        worded.texts << textOf(winner);
    for (const WinnerGroup& group : groupWinners(map, source, attention)) {
        for (const int winner : group.winners)
            worded.groupOf[winner] = worded.labels.size();
        worded.labels << groupLabel(group, source.text);
    }
    worded.map = std::move(map);
    return worded;
}

} // namespace

WordedMap searchedMap(const WinnerMap& map, Workbench& bench) {
    return wordedMap(map, bench.sentence().source, bench.sentence().attention,
                     std::bind_front(&Model::text, &bench.model()));
}

WordedMap rerankedMap(const Inspection& list) {
    return wordedMap(WinnerMap::reranking(list.trace), list.source, list.attention,
                     std::bind_front(&Inspection::text, &list));
}

MapView::MapView() {
    setAccessibleName(tr("Which translation wins"));
    setFocusPolicy(Qt::TabFocus);
    setMinimumSize(150, 130);
}

void MapView::setMap(WordedMap map, const QString& note) {
    map_ = std::move(map);
    note_ = note;
    bySize_.resize(map_.labels.size());
    std::iota(bySize_.begin(), bySize_.end(), 0);
    std::vector<int> sizes(bySize_.size());
    for (const int winner : map_.map.cells)
        if (winner >= 0)
            ++sizes[map_.groupOf[winner]];
    std::erase_if(bySize_, [&](int group) { return group > 0 && sizes[group] == 0; });
    std::ranges::stable_sort(bySize_, std::greater(), [&](int group) { return std::pair(group == 0, sizes[group]); });
    update();
}

void MapView::setCurrent(const SearchOptions& options) {
    current_ = options;
    update();
}

int MapView::legendLines() const {
    return std::clamp(height() / font().pixelSize() / 3 - 1, 3, 6);
}

std::vector<int> MapView::named(int legendLines) const {
    std::vector<int> winners = bySize_;
    if (winners.size() > legendLines)
        winners.resize(legendLines - 1);
    std::ranges::sort(winners); // in the order in which they were met, so that colours change little as the map fills
    return winners;
}

QRectF MapView::gridIn(QSizeF size, int legendLines) const {
    const double em = font().pixelSize();
    const double width = size.width() - 2 * em;
    return {1.8 * em, 2, width,
            std::min(width, size.height() - (1.9 + kLegendLine * std::min<int>(legendLines, bySize_.size())) * em)};
}

QRectF MapView::cellIn(const QRectF& grid, double column, double row) const {
    const QSizeF cell(grid.width() / map().alphas.size(), grid.height() / map().betas.size());
    return {QPointF(grid.left() + column * cell.width(), grid.bottom() - (row + 1) * cell.height()), cell};
}

QRectF MapView::cellRect(int column, int row) const {
    return cellIn(gridIn(size(), legendLines()), column, row);
}

std::optional<QPoint> MapView::cellAt(QPointF point) const {
    for (int row = 0; row < map().betas.size(); ++row)
        for (int column = 0; column < map().alphas.size(); ++column)
            if (cellRect(column, row).contains(point))
                return QPoint(column, row);
    return std::nullopt;
}

void MapView::paintCells(QPainter& painter, const QRectF& grid, const std::vector<int>& named) const {
    const int columns = map().alphas.size();
    std::vector<std::vector<QPointF>> regions(named.size());
    for (int cell = 0; cell < map().cells.size(); ++cell) {
        const int winner = map().cells[cell];
        const int line = std::ranges::find(named, winner >= 0 ? map_.groupOf[winner] : -1) - named.begin();
        const int row = cell / columns;
        const QRectF box = cellIn(grid, cell % columns, row);
        const QRect inner(box.topLeft().toPoint(), box.bottomRight().toPoint() - QPoint(2, 2));
        painter.fillRect(inner, winner >= 0 ? winnerColor(line, named.size(), winner) : colors().window);
        if (winner == WinnerMap::kRunaway)
            letters_.draw(painter, box.center(), Qt::AlignCenter, "∞", colors().faint);
        // The ring would hide a letter.
        const bool ringed =
            box.contains(cellIn(grid, map().columnOf(current_.alpha), map().rowOf(current_.beta)).center());
        if (line < regions.size() && !ringed)
            regions[line].push_back(box.center());
    }
    for (int line = 0; line < regions.size() && grid.height() > 6 * font().pixelSize(); ++line) {
        const std::vector<QPointF>& region = regions[line];
        if (region.empty())
            continue;
        const QPointF middle = std::accumulate(region.begin(), region.end(), QPointF()) / std::ssize(region);
        letters_.draw(painter, std::ranges::min(region, {}, [&](QPointF p) { return (p - middle).manhattanLength(); }),
                      Qt::AlignCenter, winnerLetter(line), colors().text);
    }
}

void MapView::paint(QPainter& painter, QSizeF size, int legendLines) {
    const Colors& c = colors();
    const double em = font().pixelSize();
    plain_.setFont(scaledFont(font(), 0.92));
    letters_.setFont(scaledFont(font(), 0.92, QFont::DemiBold));
    const QRectF grid = gridIn(size, legendLines);
    const std::vector<int> winners = named(legendLines);
    paintCells(painter, grid, winners);

    const int lastColumn = std::ssize(map().alphas) - 1;
    const int lastRow = std::ssize(map().betas) - 1;
    for (const int column : {0, lastColumn / 2, lastColumn})
        plain_.draw(painter, {cellIn(grid, column, 0).center().x(), grid.bottom() + 2}, Qt::AlignTop,
                    (column == lastColumn / 2 ? "α " : "") + QString::number(map().alphas[column]), c.muted);
    for (const int row : {0, lastRow / 2, lastRow})
        plain_.draw(painter, {grid.left() - 0.6 * em, cellIn(grid, 0, row).center().y()}, Qt::AlignRight,
                    row == lastRow / 2 ? "β" : QString::number(map().betas[row]), c.muted);

    painter.setRenderHint(QPainter::Antialiasing);
    for (int line = 0; line < std::min<int>(legendLines, bySize_.size()); ++line) {
        const bool others = line == winners.size();
        const QString label =
            others ? tr("%1 others").arg(bySize_.size() - winners.size()) : map_.labels[winners[line]];
        const QRectF chip(0, grid.bottom() + (1.85 + kLegendLine * line) * em, 1.2 * em, 1.2 * em);
        painter.setPen(Qt::NoPen);
        painter.setBrush(winnerColor(line, winners.size()));
        painter.drawRoundedRect(chip, 3, 3);
        if (!others)
            letters_.draw(painter, chip.center(), Qt::AlignCenter, winnerLetter(line), c.text);
        plain_.draw(painter, {1.8 * em, chip.center().y()}, Qt::AlignLeft,
                    plain_.elided(label, size.width() - 1.8 * em), others ? c.muted : c.text);
    }
    if (current_.scoring == map().options.scoring) {
        painter.setPen(QPen(hasFocus() ? c.accent : c.text, 2));
        painter.setBrush(c.card);
        painter.drawEllipse(cellIn(grid, map().columnOf(current_.alpha), map().rowOf(current_.beta)).center(),
                            0.36 * em, 0.36 * em);
    }
}

Figure MapView::figure() {
    const int em = font().pixelSize();
    const int lines = std::min<int>(kMostLegendLines, bySize_.size());
    return {tr("Winner map"),
            tr("Each cell is the winner at its α and β, and each shade one wording. The ring is the present setting; "
               "∞ is a search that ran on and was given up."),
            [=](QSize) { return QSize(48 * em, qRound((22 + kLegendLine * lines) * em)); },
            [this, lines](QPainter& painter, QSize size) {
                if (!map().cells.empty())
                    paint(painter, size, lines);
            }};
}

void MapView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (!map().cells.empty()) {
        paint(painter, size(), legendLines());
        return;
    }
    painter.setPen(colors().muted);
    painter.drawText(rect(), Qt::TextWordWrap, note_);
}

void MapView::mousePressEvent(QMouseEvent* event) {
    if (map().cells.empty())
        emit wanted();
    else if (const std::optional<QPoint> cell = cellAt(event->position()))
        emit chosen(map().optionsAt(cell->x(), cell->y()));
}

void MapView::keyPressEvent(QKeyEvent* event) {
    const QPoint move((event->key() == Qt::Key_Right) - (event->key() == Qt::Key_Left),
                      (event->key() == Qt::Key_Up) - (event->key() == Qt::Key_Down));
    if (map().cells.empty() && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Space))
        emit wanted();
    if (move.isNull() || map().cells.empty()) {
        QWidget::keyPressEvent(event);
        return;
    }
    emit chosen(
        map().optionsAt(std::clamp<int>(qRound(map().columnOf(current_.alpha)) + move.x(), 0, map().alphas.size() - 1),
                        std::clamp<int>(qRound(map().rowOf(current_.beta)) + move.y(), 0, map().betas.size() - 1)));
}

bool MapView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QString tip = plainTip(tr("Each cell is a real search at its α and β, and each shade is one winner. Those that "
                              "cover the source alike share a letter. "
                              "The ring is the present setting. Click a cell to go there."));
    const double em = font().pixelSize();
    const double line = ((help->y() - gridIn(size(), legendLines()).bottom()) / em - 1.7) / kLegendLine;
    if (const std::optional<QPoint> cell = cellAt(help->pos())) {
        const int winner = map().at(cell->x(), cell->y());
        tip = plainTip(winner >= 0 ? map_.texts[winner]
                       : winner == WinnerMap::kPending
                           ? tr("Not searched yet. Click to go there.")
                           : tr("Given up: the search runs on far past the sentence's length."),
                       QString("α %1, β %2").arg(map().alphas[cell->x()]).arg(map().betas[cell->y()]));
    } else if (line >= 0 && line < named(legendLines()).size()) {
        const int group = named(legendLines())[static_cast<int>(line)];
        tip = plainTip(map_.texts[std::ranges::find(map_.groupOf, group) - map_.groupOf.begin()], map_.labels[group]);
    }
    QToolTip::showText(help->globalPos(), tip, this);
    return true;
}

} // namespace beamscope
