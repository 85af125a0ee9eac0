#include "ui/inspect/hypothesis_list.h"

#include "ui/common/text.h"
#include "ui/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScopeGuard>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QToolTip>

namespace beamscope {
namespace {

constexpr int kExportedRows = 20;
constexpr int kLinesOnScreen = 2;
constexpr int kRowsInSight = 5;
constexpr double kColumnWidth = 4.1; // in heights of the font

/// Rows past these all get one height, so that a beam of 1,000 costs no more than the rows in sight.
int measuredRows(int mostLines) {
    return mostLines > kLinesOnScreen ? kExportedRows : 6;
}

struct ListColumn {
    QString title;
    double value;
};

/// From left to right. The score is last.
std::vector<ListColumn> listColumns(const Trace& trace, int step, int slot) {
    const Measures& measures = trace.steps[step]->beam[slot].measures;
    const Terms terms = trace.termsAt(step);
    std::vector<ListColumn> columns{{"log P", measures.logProb}};
    if (terms.ln)
        columns.push_back({"LN", measures.lengthNorm});
    if (terms.cs)
        columns.push_back({"c", measures.coverageScore});
    if (terms.cp)
        columns.push_back({"CP", measures.coveragePenalty});
    columns.push_back({QObject::tr("score"), scoreOf(measures, terms, trace.options).total()});
    return columns;
}

QString listLegend() {
    return QObject::tr("log P is the model's log probability, LN the length that it is divided by, c the coverage "
                       "score and CP the coverage penalty. Blue words differ from the leader's. Where it has more, "
                       "they are struck out or marked by a caret.");
}

QString termsInWords(const InspectState& state, const Hypothesis& hypothesis) {
    const Terms terms = state.trace().termsAt(state.step());
    QString sum = QObject::tr("Model %1").arg(formatNumber(hypothesis.score.model, 3));
    if (terms.cs)
        sum += QObject::tr(", coverage score %1").arg(formatNumber(hypothesis.score.coverage, 3));
    if (terms.cp)
        sum += QObject::tr(", coverage penalty %1").arg(formatNumber(hypothesis.score.penalty, 3));
    return QObject::tr("%1; together %2.\nLength %3, %4.")
        .arg(sum, formatNumber(hypothesis.score.total(), 3), QString::number(hypothesis.tokens.size()),
             hypothesis.finished ? QObject::tr("finished") : QObject::tr("not finished"));
}

} // namespace

HypothesisList::HypothesisList(InspectState& state) : state_(state) {
    setFrameShape(QFrame::NoFrame);
    setAccessibleName(tr("Hypotheses"));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    verticalScrollBar()->setSingleStep(20);
    slide_.setStartValue(0.0);
    slide_.setEndValue(1.0);
    slide_.setDuration(260);
    slide_.setEasingCurve(QEasingCurve::OutCubic);
    connect(&slide_, &QVariantAnimation::valueChanged, viewport(), qOverload<>(&QWidget::update));
    connect(&Theme::instance(), &Theme::changed, this, [this] { texts_.clear(); });
    connect(&state, &InspectState::hoverChanged, viewport(), qOverload<>(&QWidget::update));
    connect(&state, &InspectState::stepChanged, this, &HypothesisList::showRows);
    connect(&state, &InspectState::selectionChanged, this, [this] {
        if (const int rank = state_.selectedRank(); rank >= 0 && (state_.chosen() || hasFocus())) {
            QScrollBar* bar = verticalScrollBar();
            bar->setValue(std::min(std::max(bar->value(), tops_[rank + 1] - bar->pageStep()), tops_[rank]));
        }
        viewport()->update();
        if (state_.inspection() && state_.trace().done)
            announceCurrent(*this);
    });
}

void HypothesisList::setBrief(bool brief) {
    if (std::exchange(brief_, brief) != brief)
        measure();
}

void HypothesisList::showRows() {
    const std::vector<RankedRow>& rows = state_.rows();
    if (std::exchange(sentenceNumber_, state_.sentenceNumber()) != sentenceNumber_) {
        rows_.clear();
        verticalScrollBar()->setValue(0);
    }
    // A row comes from where it was, or its parent after a step forward, or its best child after a step back.
    const bool reordered = !std::ranges::equal(rows, rows_, {}, &RankedRow::key, &RankedRow::key);
    QHash<PrefixKey, double> before;
    for (const auto key : {&RankedRow::parentKey, &RankedRow::key})
        for (int rank = std::ssize(rows_) - 1; rank >= 0 && reordered; --rank)
            before.insert(rows_[rank].*key, topOf(rank));

    rows_ = rows;
    SplitText leader;
    if (!rows.empty())
        leader = state_.inspection()->join(state_.trace().tokens(state_.step(), rows.front().slot));
    if (leader != leader_ || texts_.size() > 200)
        texts_.clear();
    leader_ = std::move(leader);
    if (reordered)
        slide_.stop();
    measure();
    if (!reordered)
        return;
    origins_.clear();
    for (int rank = 0; rank < rows.size(); ++rank)
        origins_.push_back(before.value(rows[rank].key, before.value(rows[rank].parentKey, tops_[rank])));
    if (!std::equal(origins_.begin(), origins_.end(), tops_.begin()) && isVisible() && state_.trace().done)
        slide_.start();
}

void HypothesisList::measure() {
    if (!std::ranges::equal(state_.rows(), rows_, {}, &RankedRow::key, &RankedRow::key))
        return; // resized by another view of a new search; showRows() is still to come
    measure(viewport()->width(), kLinesOnScreen);
    if (brief_ && tops_[std::min<int>(kRowsInSight, rows_.size())] > viewport()->height())
        measure(viewport()->width(), 1);
    verticalScrollBar()->setPageStep(viewport()->height() - headerHeight_);
    verticalScrollBar()->setRange(0, tops_.back() - verticalScrollBar()->pageStep());
    viewport()->update();
}

void HypothesisList::measure(int width, int mostLines) {
    small_.setFont(scaledFont(font(), 0.92));
    bold_.setFont(scaledFont(font(), 0.92, QFont::DemiBold));
    caption_.setFont(scaledFont(font(), 1, QFont::DemiBold));
    lineHeight_ = fontMetrics().height() + 2;
    headerHeight_ = brief_ ? 0 : lineHeight_ + 4;
    const int indent = qRound(bold_.width(QString(QString::number(rows_.size()).size(), '8'))) + 16;
    const int columns = brief_ ? 1 : rows_.empty() ? 0 : std::ssize(listColumns(state_.trace(), state_.step(), 0));
    const int em = small_.font().pixelSize();
    const int numbers = brief_ || width > 46 * em ? qRound((kColumnWidth * columns + 2.3) * em) : 0;
    if (std::exchange(numbersWidth_, numbers) != numbers || width != width_ || indent != indent_)
        texts_.clear();
    width_ = width;
    indent_ = indent;
    mostLines_ = mostLines;
    laterLines_ = 1;
    tops_ = {0};
    for (int rank = 0; rank < rows_.size(); ++rank) {
        const int lines = rank < measuredRows(mostLines) ? textOf(rank).layout.lineCount() : laterLines_;
        laterLines_ = std::max(laterLines_, lines);
        tops_.push_back(tops_.back() + (lines + (numbers > 0 ? 0 : 1)) * lineHeight_ + (brief_ ? 8 : 14));
    }
}

double HypothesisList::topOf(int rank) const {
    return sliding() ? std::lerp(origins_[rank], tops_[rank], slide_.currentValue().toDouble()) : tops_[rank];
}

QRect HypothesisList::rowRect(int rank) const {
    return {0, headerHeight_ + tops_[rank] - verticalScrollBar()->value(), width_, tops_[rank + 1] - tops_[rank]};
}

int HypothesisList::rankAt(QPoint point) const {
    const auto below = std::ranges::upper_bound(tops_, point.y() - headerHeight_ + verticalScrollBar()->value());
    return point.y() >= headerHeight_ && below != tops_.end() ? static_cast<int>(below - tops_.begin()) - 1 : -1;
}

const ContrastText& HypothesisList::textOf(int rank) {
    const int lines = rank < measuredRows(mostLines_) ? mostLines_ : laterLines_;
    const auto [place, added] = texts_.try_emplace({rows_[rank].key, lines});
    if (added)
        place->second.fit(state_.inspection()->join(state_.trace().tokens(state_.step(), rows_[rank].slot)), leader_,
                          scaledFont(font(), 1, rank == 0 ? QFont::DemiBold : QFont::Normal),
                          {width_ - indent_ - 6 - numbersWidth_, lines, lineHeight_}, brief_ && rank > 0);
    return place->second;
}

QString HypothesisList::itemText(int item) const {
    const Hypothesis hypothesis = state_.trace().hypothesis(state_.step(), rows_[item].slot);
    return tr("Hypothesis %1, score %2: %3 %4")
        .arg(QString::number(item + 1), formatNumber(hypothesis.score.total()),
             state_.inspection()->text(hypothesis.tokens), termsInWords(state_, hypothesis));
}

double HypothesisList::columnRight(int fromRight) const {
    return width_ - 6 - fromRight * kColumnWidth * small_.font().pixelSize();
}

void HypothesisList::paintHeader(QPainter& painter) const {
    if (headerHeight_ == 0)
        return;
    painter.fillRect(0, 0, width_, headerHeight_, colors().card);
    const auto columns = rows_.empty() ? std::vector<ListColumn>() : listColumns(state_.trace(), state_.step(), 0);
    if (titled_ && caption_.width(tr("Hypotheses")) < columnRight(std::ssize(columns)) + 12)
        caption_.draw(painter, {}, Qt::AlignLeft | Qt::AlignTop, tr("Hypotheses"), colors().muted);
    for (int i = 0; i < columns.size(); ++i)
        small_.draw(painter, {columnRight(std::ssize(columns) - 1 - i), 1}, Qt::AlignRight | Qt::AlignTop,
                    columns[i].title, colors().muted);
}

void HypothesisList::paintRow(QPainter& painter, int rank, double top, bool selected) {
    const Colors& c = colors();
    const RankedRow& row = rows_[rank];
    const QRectF box(0, top, width_, tops_[rank + 1] - tops_[rank] - 1);
    painter.fillRect(box, c.card);
    painter.fillRect(QRectF(6, box.bottom(), width_ - 12, 1), c.border);
    if (selected) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(c.accentSoft);
        painter.drawRoundedRect(box.adjusted(0, 1, 0, -1), 6, 6);
    }
    const double textTop = top + (brief_ ? 4 : 6);
    const bool finished = state_.trace().steps[state_.step()]->beam[row.slot].finished;
    bold_.draw(painter, {indent_ - 9.0, textTop + 1}, Qt::AlignRight | Qt::AlignTop, QString::number(rank + 1),
               c.muted);
    textOf(rank).paint(painter, QPointF(indent_, textTop), selected ? state_.hover().target : -1, state_.atEnd());

    const double y = numbersWidth_ > 0 ? textTop + lineHeight_ / 2.0 - 1 : box.bottom() - 4 - lineHeight_ / 2.0;
    QString change = row.fresh       ? tr("new")
                     : row.rise != 0 ? QString("%1%2").arg(row.rise > 0 ? "▲" : "▼").arg(std::abs(row.rise))
                                     : QString();
    if (finished != state_.atEnd()) // whichever is the exception
        change = (finished ? "■" : "…") + (numbersWidth_ > 0 ? QString() : "  " + change);
    small_.draw(painter, QPointF(numbersWidth_ > 0 ? width_ - numbersWidth_ : indent_, y), Qt::AlignLeft, change,
                (row.fresh || row.rise > 0) && finished == state_.atEnd() ? c.good : c.muted);
    const std::vector<ListColumn> columns = listColumns(state_.trace(), state_.step(), row.slot);
    for (int i = brief_ ? std::ssize(columns) - 1 : 0; i < columns.size(); ++i) {
        const int fromRight = std::ssize(columns) - 1 - i;
        const double value = columns[i].value;
        (fromRight == 0 ? bold_ : small_)
            .draw(painter, {columnRight(fromRight), y}, Qt::AlignRight,
                  formatNumber(value, std::abs(value) < 100 ? 2 : 0), fromRight == 0 ? c.text : c.muted);
    }
}

void HypothesisList::paintEvent(QPaintEvent* event) {
    QPainter painter(viewport());
    painter.fillRect(event->rect(), colors().card);
    painter.setRenderHint(QPainter::Antialiasing);
    const int selected = state_.selectedRank();
    // Better rows are painted last, so a climber passes over the others.
    for (int rank = std::ssize(rows_) - 1; rank >= 0; --rank)
        if (const double top = std::round(headerHeight_ - verticalScrollBar()->value() + topOf(rank));
            top > -rowRect(rank).height() && top < viewport()->height())
            paintRow(painter, rank, top, rank == selected);
    paintHeader(painter);
}

Figure HypothesisList::figure() {
    const auto fitting = [this](int height) { // at least one, unless the search has gone meanwhile
        const int rows = std::ranges::upper_bound(tops_, height - headerHeight_) - tops_.begin() - 1;
        return std::min<int>(std::clamp(rows, 1, kExportedRows), rows_.size());
    };
    return {tr("Hypotheses"), listLegend(),
            [this, fitting](QSize room) {
                const QScopedValueRollback whole(brief_, false);
                measure(room.width(), 20);
                return QSize(width_, headerHeight_ + tops_[fitting(room.height())]);
            },
            [this, fitting](QPainter& painter, QSize size) {
                const auto restore = qScopeGuard([this] { measure(); });
                const QScopedValueRollback whole(brief_, false);
                for (int rank = 0; rank < fitting(size.height()); ++rank)
                    paintRow(painter, rank, headerHeight_ + tops_[rank], rank == state_.selectedRank());
                paintHeader(painter);
            }};
}

void HypothesisList::resizeEvent(QResizeEvent* /*event*/) {
    measure();
}

void HypothesisList::changeEvent(QEvent* event) {
    QAbstractScrollArea::changeEvent(event);
    if (event->type() == QEvent::FontChange) {
        texts_.clear();
        measure();
    }
}

void HypothesisList::mousePressEvent(QMouseEvent* event) {
    state_.selectRank(rankAt(event->pos()));
}

void HypothesisList::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down)
        state_.selectRank(std::max(0, state_.selectedRank() + (event->key() == Qt::Key_Up ? -1 : 1)));
    else if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right)
        event->ignore();
    else
        QAbstractScrollArea::keyPressEvent(event);
}

bool HypothesisList::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const int rank = rankAt(help->pos());
    QString tip = plainTip(listLegend());
    if (rank >= 0) {
        const Hypothesis hypothesis = state_.trace().hypothesis(state_.step(), rows_[rank].slot);
        tip = plainTip(termsInWords(state_, hypothesis), state_.inspection()->text(hypothesis.tokens));
    }
    QToolTip::showText(help->globalPos(), tip, this);
    return true;
}

} // namespace beamscope
