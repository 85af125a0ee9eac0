#include "ui/inspect/hypothesis_list.h"

#include "ui/common/text.h"
#include "ui/inspect/wording.h"
#include "ui/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace beamscope {
namespace {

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

QString hypothesisTip(const InspectState& state, int rank) {
    const Hypothesis hypothesis = state.trace().hypothesis(state.step(), state.rows()[rank].slot);
    const Terms terms = state.trace().termsAt(state.step());
    QString sum = QObject::tr("Model %1").arg(formatNumber(hypothesis.score.model, 3));
    if (terms.cs)
        sum += QObject::tr(", coverage score %1").arg(formatNumber(hypothesis.score.coverage, 3));
    if (terms.cp)
        sum += QObject::tr(", coverage penalty %1").arg(formatNumber(hypothesis.score.penalty, 3));
    return plainTip(QObject::tr("%1; together %2.\nLength %3, %4.")
                        .arg(sum, formatNumber(hypothesis.score.total(), 3), QString::number(hypothesis.tokens.size()),
                             hypothesis.finished ? QObject::tr("finished") : QObject::tr("not finished")),
                    state.inspection()->text(hypothesis.tokens));
}

} // namespace

HypothesisList::HypothesisList(InspectState& state, QWidget* parent) : QAbstractScrollArea(parent), state_(state) {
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
    connect(&state, &InspectState::stepChanged, this, &HypothesisList::showRows);
    connect(&state, &InspectState::selectionChanged, this, [this] {
        if (const int rank = state_.selectedRank(); rank >= 0 && (state_.chosen() || hasFocus())) {
            QScrollBar* bar = verticalScrollBar();
            bar->setValue(
                std::min(std::max(bar->value(), (rank + 1) * rowHeight_ - bar->pageStep()), rank * rowHeight_));
        }
        viewport()->update();
    });
}

void HypothesisList::showRows() {
    const std::vector<RankedRow>& rows = state_.rows();
    if (std::exchange(sentenceNumber_, state_.sentenceNumber()) != sentenceNumber_) {
        rows_.clear();
        verticalScrollBar()->setValue(0);
    }
    if (!std::ranges::equal(rows, rows_, {}, &RankedRow::key, &RankedRow::key)) {
        // A row comes from where it was, or its parent after a step forward, or its best child after a step back.
        QHash<PrefixKey, double> places;
        for (const auto key : {&RankedRow::parentKey, &RankedRow::key})
            for (int rank = std::ssize(rows_) - 1; rank >= 0; --rank)
                places.insert(rows_[rank].*key, placeOf(rank));
        origins_.clear();
        bool moved = false;
        for (int rank = 0; rank < rows.size(); ++rank) {
            origins_.push_back(places.value(rows[rank].key, places.value(rows[rank].parentKey, rank)));
            moved = moved || origins_.back() != rank;
        }
        slide_.stop();
        if (moved && isVisible() && state_.trace().done)
            slide_.start();
    }
    rows_ = rows;
    SplitText leader;
    if (!rows.empty())
        leader = state_.inspection()->join(state_.trace().tokens(state_.step(), rows.front().slot));
    if (leader != leader_ || texts_.size() > 200)
        texts_.clear();
    leader_ = std::move(leader);
    measure();
}

void HypothesisList::measure() {
    measure(viewport()->width(), 2);
    verticalScrollBar()->setPageStep(viewport()->height() - lineHeight_);
    verticalScrollBar()->setRange(0, rowHeight_ * std::ssize(rows_) - verticalScrollBar()->pageStep());
    viewport()->update();
}

void HypothesisList::measure(int width, int mostLines) {
    small_.setFont(scaledFont(font(), 0.92));
    bold_.setFont(scaledFont(font(), 0.92, QFont::DemiBold));
    lineHeight_ = fontMetrics().height() + 2;
    indent_ = qRound(bold_.width(QString(QString::number(rows_.size()).size(), '8'))) + 16;
    // The source's length stands in for that of the step's texts, so that rows keep their height from step to step.
    const int tokens = state_.inspection() ? state_.inspection()->source.pieces.size() : 0;
    const double needed = std::max(1.2 * bold_.width(leader_.text), 2.2 * font().pixelSize() * tokens);
    const int lines = std::clamp(static_cast<int>(needed / std::max(1, width - indent_)) + 1, 1, mostLines);
    if (width != width_ || lines != lines_)
        texts_.clear();
    width_ = width;
    lines_ = lines;
    rowHeight_ = (lines + 1) * lineHeight_ + 15;
}

double HypothesisList::placeOf(int rank) const {
    return sliding() ? std::lerp(origins_[rank], rank, slide_.currentValue().toDouble()) : rank;
}

QRect HypothesisList::rowRect(int rank) const {
    return {0, lineHeight_ + rank * rowHeight_ - verticalScrollBar()->value(), width_, rowHeight_};
}

int HypothesisList::rankAt(QPoint point) const {
    const int rank = (point.y() - rowRect(0).top()) / rowHeight_;
    return point.y() >= lineHeight_ && rank < rows_.size() ? rank : -1;
}

/// Long hypotheses differ in a few words, so those are marked, and the rest gives way when room is short.
const QTextLayout& HypothesisList::textOf(int rank) {
    const auto [place, added] = texts_.try_emplace(rows_[rank].key);
    QTextLayout& layout = place->second;
    if (!added)
        return layout;
    const SplitText split = state_.inspection()->join(state_.trace().tokens(state_.step(), rows_[rank].slot));
    layout.setFont(scaledFont(font(), 1, rank == 0 ? QFont::DemiBold : QFont::Normal));
    layout.setCacheEnabled(true);
    const int room = width_ - indent_ - 6;
    const auto breakLines = [&](const Contrast& shown) {
        QTextCharFormat marked;
        marked.setForeground(colors().accent);
        QList<QTextLayout::FormatRange> ranges;
        for (const Span span : shown.changed)
            ranges.push_back({span.start, span.length(), marked});
        layout.setText(shown.text);
        layout.setFormats(ranges);
        layout.beginLayout();
        QTextLine last;
        for (int line = 0; line < lines_; ++line) {
            if (QTextLine next = layout.createLine(); next.isValid()) {
                last = next;
                last.setLineWidth(room);
                last.setPosition({0, static_cast<double>(line * lineHeight_)});
            }
        }
        layout.endLayout();
        return last.textStart() + last.textLength() >= shown.text.size();
    };
    Contrast shown;
    for (const int context : {-1, 3, 1})
        if (shown = contrast(split, leader_, context); breakLines(shown))
            return layout;
    const int start = layout.lineAt(layout.lineCount() - 1).textStart();
    shown.text = shown.text.left(start) +
                 QFontMetrics(layout.font()).elidedText(shown.text.mid(start), Qt::ElideRight, room - 2);
    breakLines(shown);
    return layout;
}

void HypothesisList::paintHeader(QPainter& painter) const {
    painter.fillRect(0, 0, width_, lineHeight_, colors().card);
    const std::vector<ListColumn> columns = listColumns(state_.trace(), state_.step(), 0);
    for (int i = 0; i < columns.size(); ++i)
        small_.draw(painter, QPointF(width_ - 6 - (std::ssize(columns) - 1 - i) * 4.1 * small_.font().pixelSize(), 0),
                    Qt::AlignRight | Qt::AlignTop, columns[i].title, colors().muted);
}

void HypothesisList::paintRow(QPainter& painter, int rank, double top, bool selected) {
    const Colors& c = colors();
    const RankedRow& row = rows_[rank];
    const QRectF box(0, top, width_, rowHeight_ - 1);
    painter.fillRect(box, c.card);
    painter.fillRect(QRectF(6, box.bottom(), width_ - 12, 1), c.border);
    if (selected) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(c.accentSoft);
        painter.drawRoundedRect(box.adjusted(0, 1, 0, -1), 6, 6);
    }
    bold_.draw(painter, {indent_ - 9.0, top + 7}, Qt::AlignRight | Qt::AlignTop, QString::number(rank + 1), c.muted);
    painter.setPen(c.text);
    textOf(rank).draw(&painter, QPointF(indent_, top + 6));

    const double y = box.bottom() - 4 - lineHeight_ / 2.0;
    const bool finished = state_.trace().steps[state_.step()]->beam[row.slot].finished;
    const QString change = row.fresh       ? tr("new")
                           : row.rise != 0 ? QString("%1 %2").arg(row.rise > 0 ? "▲" : "▼").arg(std::abs(row.rise))
                                           : QString();
    small_.draw(painter, QPointF(indent_, y), Qt::AlignLeft, change, row.fresh || row.rise > 0 ? c.good : c.muted);
    if (finished != state_.atEnd()) // whichever is the exception
        small_.draw(painter, QPointF(indent_ - 9, y), Qt::AlignRight, finished ? "■" : "…", c.muted);
    const std::vector<ListColumn> columns = listColumns(state_.trace(), state_.step(), row.slot);
    for (int i = 0; i < columns.size(); ++i) {
        const int fromRight = std::ssize(columns) - 1 - i;
        const double value = columns[i].value;
        (fromRight == 0 ? bold_ : small_)
            .draw(painter, {width_ - 6 - fromRight * 4.1 * small_.font().pixelSize(), y}, Qt::AlignRight,
                  formatNumber(value, std::abs(value) < 100 ? 2 : 0), fromRight == 0 ? c.text : c.muted);
    }
}

void HypothesisList::paintEvent(QPaintEvent* event) {
    QPainter painter(viewport());
    painter.fillRect(event->rect(), colors().card);
    if (rows_.empty())
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    const int selected = state_.selectedRank();
    // Better rows are painted last, so a climber passes over the others.
    for (int rank = std::ssize(rows_) - 1; rank >= 0; --rank)
        if (const double top = std::round(rowRect(0).top() + placeOf(rank) * rowHeight_);
            top > -rowHeight_ && top < viewport()->height())
            paintRow(painter, rank, top, rank == selected);
    paintHeader(painter);
}

Export HypothesisList::figure() {
    const auto shown = [this] { return std::min<int>(20, rows_.size()); };
    return figureExport(
        tr("Hypotheses"),
        [this, shown] {
            measure(48 * font().pixelSize(), 20);
            return QSize(width_, lineHeight_ + shown() * rowHeight_) + QSize(16, 16);
        },
        [this, shown](QPainter& painter, QSize) {
            painter.translate(8, 8);
            for (int rank = 0; rank < shown(); ++rank)
                paintRow(painter, rank, lineHeight_ + rank * rowHeight_, rank == state_.selectedRank());
            if (!rows_.empty())
                paintHeader(painter);
            measure();
        });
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
    QToolTip::showText(help->globalPos(),
                       rank >= 0 ? hypothesisTip(state_, rank)
                                 : plainTip(tr("log P is the model's log probability, LN the length that it is divided "
                                               "by, c the coverage score and CP the coverage penalty. Blue words "
                                               "differ from the leader's.")),
                       this);
    return true;
}

} // namespace beamscope
