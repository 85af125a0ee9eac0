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

constexpr int kExportedRows = 20;
constexpr int kLinesOnScreen = 2;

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
    connect(&state, &InspectState::hoverChanged, viewport(), qOverload<>(&QWidget::update));
    connect(&state, &InspectState::stepChanged, this, &HypothesisList::showRows);
    connect(&state, &InspectState::selectionChanged, this, [this] {
        if (const int rank = state_.selectedRank(); rank >= 0 && (state_.chosen() || hasFocus())) {
            QScrollBar* bar = verticalScrollBar();
            bar->setValue(std::min(std::max(bar->value(), tops_[rank + 1] - bar->pageStep()), tops_[rank]));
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
    verticalScrollBar()->setPageStep(viewport()->height() - headerHeight_);
    verticalScrollBar()->setRange(0, tops_.back() - verticalScrollBar()->pageStep());
    viewport()->update();
}

void HypothesisList::measure(int width, int mostLines) {
    small_.setFont(scaledFont(font(), 0.92));
    bold_.setFont(scaledFont(font(), 0.92, QFont::DemiBold));
    caption_.setFont(scaledFont(font(), 1, QFont::DemiBold));
    lineHeight_ = fontMetrics().height() + 2;
    headerHeight_ = lineHeight_ + 4;
    const int indent = qRound(bold_.width(QString(QString::number(rows_.size()).size(), '8'))) + 16;
    if (width != width_ || indent != indent_)
        texts_.clear();
    width_ = width;
    indent_ = indent;
    mostLines_ = mostLines;
    laterLines_ = 1;
    tops_ = {0};
    for (int rank = 0; rank < rows_.size(); ++rank) {
        const int lines = rank < measuredRows(mostLines) ? textOf(rank).layout.lineCount() : laterLines_;
        laterLines_ = std::max(laterLines_, lines);
        tops_.push_back(tops_.back() + (lines + 1) * lineHeight_ + 15);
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

/// Long hypotheses differ in a few words, so those are marked, and the rest gives way when room is short.
const HypothesisList::RowText& HypothesisList::textOf(int rank) {
    const int lines = rank < measuredRows(mostLines_) ? mostLines_ : laterLines_;
    const auto [place, added] = texts_.try_emplace({rows_[rank].key, lines});
    if (!added)
        return place->second;
    Contrast& shown = place->second.shown;
    QTextLayout& layout = place->second.layout;
    const SplitText split = state_.inspection()->join(state_.trace().tokens(state_.step(), rows_[rank].slot));
    QFont type = scaledFont(font(), 1, rank == 0 ? QFont::DemiBold : QFont::Normal);
    type.setStyleStrategy(QFont::PreferNoShaping); // kerning took a fifth of the time that a slider's move may take
    layout.setFont(type);
    layout.setCacheEnabled(true);
    const int room = width_ - indent_ - 6;
    const auto breakLines = [&] {
        QTextCharFormat marked;
        marked.setForeground(colors().accent);
        QList<QTextLayout::FormatRange> ranges;
        for (const Span span : shown.changed)
            ranges.push_back({span.start, span.length(), marked});
        layout.setText(shown.text);
        layout.setFormats(ranges);
        layout.beginLayout();
        QTextLine last;
        for (int line = 0; line < lines; ++line) {
            if (QTextLine next = layout.createLine(); next.isValid()) {
                last = next;
                last.setLineWidth(room);
                last.setPosition({0, static_cast<double>(line * lineHeight_)});
            }
        }
        layout.endLayout();
        return last.textStart() + last.textLength() >= shown.text.size();
    };
    for (const int context : {-1, 3, 1})
        if (shown = contrast(split, leader_, context); breakLines())
            return place->second;
    const int start = layout.lineAt(layout.lineCount() - 1).textStart();
    shown.text = shown.text.left(start) +
                 QFontMetrics(layout.font()).elidedText(shown.text.mid(start), Qt::ElideRight, room - 2);
    breakLines();
    return place->second;
}

void HypothesisList::paintText(QPainter& painter, int rank, QPointF corner, bool selected) {
    const RowText& text = textOf(rank);
    QList<QTextLayout::FormatRange> lit;
    if (const int word = state_.hover().target; selected && word >= 0 && word < text.shown.words.size()) {
        lit.push_back({text.shown.words[word].start, text.shown.words[word].length(), {}});
        lit.back().format.setBackground(mix(colors().card, colors().accent, 0.28));
    }
    painter.setPen(colors().text);
    text.layout.draw(&painter, corner, lit);

    // A proofreader's caret, where the leader has words that this one lacks.
    painter.setPen(Qt::NoPen);
    painter.setBrush(colors().accent);
    for (const int gap : text.shown.gaps) {
        const QTextLine line = text.layout.lineForTextPosition(std::max(0, gap - 1));
        if (!line.isValid() || !state_.atEnd())
            continue;
        const QPointF tip = corner + QPointF(line.cursorToX(gap) + 1, line.y() + line.ascent() + 1);
        painter.drawPolygon(QPolygonF({tip + QPointF(-3, 4.5), tip, tip + QPointF(3, 4.5)}));
    }
}

void HypothesisList::paintHeader(QPainter& painter) const {
    painter.fillRect(0, 0, width_, headerHeight_, colors().card);
    if (rows_.empty() ||
        width_ - caption_.width(tr("Hypotheses")) >
            (4.1 * listColumns(state_.trace(), state_.step(), 0).size() - 0.5) * small_.font().pixelSize())
        caption_.draw(painter, {}, Qt::AlignLeft | Qt::AlignTop, tr("Hypotheses"), colors().muted);
    if (rows_.empty())
        return;
    const std::vector<ListColumn> columns = listColumns(state_.trace(), state_.step(), 0);
    for (int i = 0; i < columns.size(); ++i)
        small_.draw(painter, QPointF(width_ - 6 - (std::ssize(columns) - 1 - i) * 4.1 * small_.font().pixelSize(), 1),
                    Qt::AlignRight | Qt::AlignTop, columns[i].title, colors().muted);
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
    bold_.draw(painter, {indent_ - 9.0, top + 7}, Qt::AlignRight | Qt::AlignTop, QString::number(rank + 1), c.muted);
    paintText(painter, rank, QPointF(indent_, top + 6), selected);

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
    painter.setRenderHint(QPainter::Antialiasing);
    const int selected = state_.selectedRank();
    // Better rows are painted last, so a climber passes over the others.
    for (int rank = std::ssize(rows_) - 1; rank >= 0; --rank)
        if (const double top = std::round(headerHeight_ - verticalScrollBar()->value() + topOf(rank));
            top > -rowRect(rank).height() && top < viewport()->height())
            paintRow(painter, rank, top, rank == selected);
    paintHeader(painter);
}

Export HypothesisList::figure() {
    const auto shown = [this] { return std::min<int>(kExportedRows, rows_.size()); };
    return figureExport(
        tr("Hypotheses"),
        [this, shown] {
            measure(48 * font().pixelSize(), 20);
            return QSize(width_, headerHeight_ + tops_[shown()]) + QSize(16, 16);
        },
        [this, shown](QPainter& painter, QSize) {
            painter.translate(8, 8);
            for (int rank = 0; rank < shown(); ++rank)
                paintRow(painter, rank, headerHeight_ + tops_[rank], rank == state_.selectedRank());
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
                                               "differ from the leader's, and a caret marks where it has more.")),
                       this);
    return true;
}

} // namespace beamscope
