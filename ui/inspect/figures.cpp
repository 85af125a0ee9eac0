#include "ui/inspect/figures.h"

#include "core/text/language.h"
#include "core/text/words.h"
#include "ui/inspect/beam_drawing.h"
#include "ui/inspect/coverage_bars.h"
#include "ui/inspect/wording.h"
#include "ui/inspect/wrapped_beam.h"
#include "ui/theme.h"

#include <QApplication>
#include <QPainter>
#include <QTextLayout>

namespace beamscope {
namespace {

Figure wrappedFigure(const InspectState& state, int leaders) {
    struct Drawn {
        Typeface typeface;
        Drawing drawing;
    };
    auto drawn = std::make_shared<Drawn>();
    drawn->typeface.setFont(QApplication::font());
    return {QObject::tr("Beam"), wrappedLegend(),
            [drawn, &state, leaders](QSize room) {
                drawn->drawing = WrappedBeam::of(state, drawn->typeface, room, leaders).drawing;
                return drawn->drawing.size.toSize();
            },
            [drawn](QPainter& painter, QSize) { drawn->drawing.paint(painter, drawn->typeface); }};
}

} // namespace

Figure beamFigure(const InspectState& state, std::optional<Arrangement> tree, const BeamDetail& detail) {
    if (!tree)
        return wrappedFigure(state, 2 * detail.leaders);
    auto drawing = std::make_shared<BeamDrawing>(state);
    return {QObject::tr("Beam tree"), treeLegend(),
            [drawing, &state, tree, detail](QSize room) {
                drawing->setLayout(BeamLayout::of(state, detail));
                drawing->measure(scaledFont(QApplication::font(), 1.15), *tree, room);
                return drawing->size().toSize();
            },
            [drawing](QPainter& painter, QSize size) { drawing->paint(painter, QRectF({}, size)); }};
}

Figure coverageFigure(const InspectState& state, const Review* review) {
    QFont font = scaledFont(QApplication::font(), 1.5);
    font.setWordSpacing(5);
    const double headroom = 3.2 * font.pixelSize();
    auto layout = std::make_shared<QTextLayout>(state.inspection()->source.text, font);
    return {QObject::tr("Coverage"),
            coverageLegend() + ' ' +
                QObject::tr("Orange bars have a finding. The translation: %1").arg(state.target().text),
            [layout, headroom](QSize room) {
                flowText(*layout, room.width());
                return QSize(room.width(), qRound(spaceLines(*layout, headroom)));
            },
            [layout, headroom, bars = CoverageBars::of(state, review)](QPainter& painter, QSize) {
                bars.paint(painter, *layout, 0, headroom);
                painter.setPen(colors().text);
                layout->draw(&painter, {});
            }};
}

Export slideExport(Figure figure, const InspectState& state) {
    QString details = settingsText(*state.inspection());
    if (!state.atEnd())
        details += QObject::tr(" · step %1 of %2").arg(state.step() + 1).arg(state.trace().steps.size());
    if (state.mineSelected())
        details += QObject::tr(" · a given translation");
    else if (state.selectedRank() > 0)
        details += QObject::tr(" · hypothesis %1").arg(state.selectedRank() + 1);
    return slideExport(std::move(figure), state.inspection()->source.text, details);
}

bool isLongSentence(const QString& source, const QFont& font, int width) {
    constexpr int kMostShortWords = 20;
    const QString head = source.left(600);
    const int words = std::ssize(findWords(head));
    // The tree runs from left to right, and has a gap after each word.
    return words > kMostShortWords || head.isRightToLeft() ||
           translationGrowth(head) * QFontMetrics(font).horizontalAdvance(head) + words * font.pixelSize() > width;
}

} // namespace beamscope
