#include "ui/inspect/sentence_edit.h"

#include "core/wording/findings.h"
#include "ui/common/text.h"
#include "ui/theme.h"

#include <QApplication>
#include <QPainter>
#include <QTextBlock>
#include <QToolTip>

#include <cmath>

namespace beamscope {

/// Qt's layout of plain text knows no line spacing. Everything asks for a block's size before it uses its lines, so
/// they are moved apart then.
class SentenceEdit::Layout : public QPlainTextDocumentLayout {
public:
    using QPlainTextDocumentLayout::QPlainTextDocumentLayout;

    double headroom = 0;

    QRectF blockBoundingRect(const QTextBlock& block) const override {
        QRectF rect = QPlainTextDocumentLayout::blockBoundingRect(block);
        if (headroom > 0 && block.isValid())
            rect.setHeight(spaceLines(*block.layout(), headroom));
        return rect;
    }
};

SentenceEdit::SentenceEdit() {
    auto* text = new QTextDocument(this);
    text->setDocumentLayout(layout_ = new Layout(text));
    setDocument(text);
    connect(this, &QPlainTextEdit::textChanged, this, [this] {
        QTextOption option = document()->defaultTextOption();
        const bool right = document()->firstBlock().text().isRightToLeft();
        if (option.alignment().testFlag(Qt::AlignRight) != right) {
            option.setAlignment(right ? Qt::AlignRight | Qt::AlignAbsolute : Qt::AlignLeft);
            document()->setDefaultTextOption(option);
        }
    });
    setTabChangesFocus(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    document()->setDocumentMargin(1);
    viewport()->setMouseTracking(true);
    connect(&Theme::instance(), &Theme::changed, this, &SentenceEdit::decorate);
}

void SentenceEdit::setFindings(std::vector<Finding> findings) {
    if (std::exchange(findings_, std::move(findings)) != findings_)
        decorate();
}

void SentenceEdit::setChanged(std::vector<Span> spans) {
    if (std::exchange(changed_, std::move(spans)) != changed_)
        decorate();
}

void SentenceEdit::setLit(Span span) {
    if (std::exchange(lit_, span) != span)
        decorate();
}

void SentenceEdit::setCurrent(Span span) {
    current_ = span;
    decorate();
}

void SentenceEdit::fitTo(const QString& text, double typeScale, int mostLines) {
    sample_ = text.left(600);
    typeScale_ = typeScale;
    mostLines_ = mostLines;
    mostHeight_ = 0;
    fit();
}

void SentenceEdit::fitBars(double typeScale, int mostHeight) {
    typeScale_ = typeScale;
    mostHeight_ = std::max(1, mostHeight);
    fit();
}

void SentenceEdit::setBars(CoverageBars bars) {
    if (std::exchange(bars_, std::move(bars)) != bars_)
        viewport()->update();
}

void SentenceEdit::setUnknown(std::vector<Span> spans) {
    if (std::exchange(unknown_, std::move(spans)) != unknown_)
        decorate();
}

void SentenceEdit::setType(const QFont& font, double headroom) {
    const bool moved = std::exchange(layout_->headroom, headroom) != headroom;
    if (font.pixelSize() != this->font().pixelSize() || font.wordSpacing() != this->font().wordSpacing())
        setFont(font);
    else if (moved)
        document()->markContentsDirty(0, document()->characterCount());
}

/// The largest type in which all of the text has its bars. If there is none, it scrolls.
void SentenceEdit::fitOwnText() {
    const QString text = toPlainText().left(3000).replace('\n', QChar::LineSeparator);
    for (const auto& [scale, bars] : {std::pair(1.38, 1.8), {1.23, 1.8}, {1.15, 1.7}, {1.08, 1.6}, {1.0, 1.45}}) {
        QFont font = scaledFont(QApplication::font(), scale * typeScale_);
        font.setWordSpacing(2);
        QTextLayout layout(text, font);
        flowText(layout, std::max(100, width() - 4));
        const double headroom = std::round(bars * font.pixelSize());
        const int height = qRound(spaceLines(layout, headroom)) + 6;
        if (height <= mostHeight_ || scale == 1) {
            setType(font, headroom);
            setFixedHeight(std::min(height, std::max(mostHeight_, 3 * height / std::max(1, layout.lineCount()))));
            return;
        }
    }
}

void SentenceEdit::fit() {
    if (mostHeight_ > 0) {
        fitOwnText();
        return;
    }
    const double growth = translationGrowth(sample_);
    QFont font;
    double lines = 1;
    for (const double scale : {1.5, 1.3, 1.15}) {
        font = scaledFont(QApplication::font(), scale * typeScale_);
        lines = std::ceil(growth * QFontMetrics(font).horizontalAdvance(sample_) / std::max(100, width())) +
                sample_.count('\n');
        if (lines <= 1)
            break;
    }
    font.setWordSpacing(0);
    setType(font, 0);
    // One line has the height of the largest Chinese type, so that the page keeps still as a sentence is typed.
    const double oneLine = 1.47 * 1.5 * typeScale_ * QApplication::font().pixelSize();
    const double line = growth > 1.5 ? 1.47 * font.pixelSize() : QFontMetricsF(font).lineSpacing() + 1;
    setFixedHeight(qRound(std::max(oneLine, std::min<double>(lines, mostLines_) * line)) + 4);
}

QRectF SentenceEdit::rectOf(Span span) const {
    const QTextBlock block = document()->findBlock(span.start);
    const QPointF origin = blockBoundingGeometry(block).translated(contentOffset()).topLeft();
    return spanRect(*block.layout(), span.moved(-block.position()))
        .translated(origin)
        .adjusted(0, -layout_->headroom, 0, 0);
}

void SentenceEdit::paintEvent(QPaintEvent* event) {
    QPlainTextEdit::paintEvent(event);
    QPainter painter(viewport());
    for (QTextBlock block = firstVisibleBlock(); layout_->headroom > 0 && block.isValid(); block = block.next()) {
        const QPointF origin = blockBoundingGeometry(block).translated(contentOffset()).topLeft();
        if (origin.y() > height())
            break;
        painter.setTransform(QTransform::fromTranslate(origin.x(), origin.y()));
        bars_.paint(painter, *block.layout(), block.position(), layout_->headroom, lit_);
    }
}

void SentenceEdit::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    fit();
}

void SentenceEdit::decorate() {
    QList<QTextEdit::ExtraSelection> selections;
    const int length = document()->characterCount() - 1;
    const auto add = [&](Span span) -> QTextCharFormat& {
        QTextCursor cursor(document());
        cursor.setPosition(std::clamp(span.start, 0, length));
        cursor.setPosition(std::clamp(span.end, 0, length), QTextCursor::KeepAnchor);
        selections.push_back({cursor, {}});
        return selections.back().format;
    };
    if (current_.length() > 0)
        for (const Span other : {Span{0, current_.start}, Span{current_.end, length}})
            add(other).setForeground(colors().faint);
    for (const Span span : changed_)
        add(span).setBackground(mix(colors().card, colors().accent, 0.18));
    for (const Finding& finding : findings_) {
        QTextCharFormat& format = add(finding.span);
        format.setBackground(mix(colors().warningSoft, colors().warning, 0.1));
        format.setUnderlineStyle(QTextCharFormat::SingleUnderline);
        format.setUnderlineColor(colors().warning);
    }
    for (const Span span : unknown_) {
        QTextCharFormat& format = add(span);
        format.setUnderlineStyle(QTextCharFormat::DotLine);
        format.setForeground(colors().muted);
    }
    add(lit_).setBackground(mix(colors().card, colors().accent, 0.22));
    setExtraSelections(selections);
    viewport()->update(); // the lit bar lies outside its word
}

int SentenceEdit::characterAt(QPoint point) const {
    for (const CoverageBars::Bar& bar : bars_.bars)
        if (bar.span.end < document()->characterCount() && rectOf(bar.span).adjusted(-2, 0, 2, 0).contains(point))
            return bar.span.start;
    const QTextCursor cursor = cursorForPosition(point);
    const QRect caret = cursorRect(cursor);
    if (std::abs(point.x() - caret.x()) > font().pixelSize() || point.y() > caret.bottom())
        return -1;
    return cursor.position() - (point.x() < caret.x() ? 1 : 0);
}

QString SentenceEdit::tipAt(int position) const {
    const auto here = [position](Span span) { return span.contains(position); };
    QStringList lines;
    if (const auto bar = std::ranges::find_if(bars_.bars, here, &CoverageBars::Bar::span); bar != bars_.bars.end())
        lines << tr("Coverage %1").arg(formatNumber(bar->coverage));
    if (std::ranges::any_of(unknown_, here))
        lines << tr("The model cannot read these characters. Translate hides them from it, and puts them back.");
    const auto finding = std::ranges::find_if(findings_, here, &Finding::span);
    if (finding != findings_.end())
        lines << reasonOf(*finding);
    return plainTip(lines.join('\n'), finding == findings_.end() ? QString() : titleOf(*finding));
}

void SentenceEdit::keyPressEvent(QKeyEvent* event) {
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) &&
        !event->modifiers().testFlag(Qt::ShiftModifier)) {
        emit entered();
        return;
    }
    QPlainTextEdit::keyPressEvent(event);
    if (!isReadOnly())
        event->accept(); // Left at the start of the text must not step the search
}

bool SentenceEdit::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::MouseMove)
        emit hovered(characterAt(static_cast<QMouseEvent*>(event)->pos()));
    if (event->type() == QEvent::Leave)
        emit hovered(-1);
    if (event->type() != QEvent::ToolTip)
        return QPlainTextEdit::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), tipAt(characterAt(help->pos())), this);
    return true;
}

} // namespace beamscope
