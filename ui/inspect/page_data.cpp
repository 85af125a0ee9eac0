#include "ui/inspect/page_data.h"

#include "core/analysis/coverage_table.h"
#include "core/common/error.h"
#include "core/common/files.h"
#include "ui/common/text.h"
#include "ui/inspect/contrast.h"
#include "ui/inspect/coverage_bars.h"
#include "ui/inspect/wording.h"
#include "ui/inspect/wrapped_beam.h"
#include "ui/theme.h"

#include <QApplication>
#include <QJsonDocument>

#include <algorithm>
#include <cmath>

namespace beamscope {
namespace {

constexpr QSizeF kPageBeamRoom(860, 330);
constexpr int kPageRows = 6;
constexpr int kWholeRowWords = 16; ///< a longer hypothesis is listed by how it differs
constexpr double kLeastPageWeight = 0.03;

double inTenths(double value) {
    return std::round(10 * value) / 10;
}

QJsonArray pageWords(const SplitText& source) {
    QJsonArray words;
    for (int word = 0; word < source.words.size(); ++word)
        words.append(QJsonArray{source.wordText(word),
                                word > 0 && source.words[word - 1].span.end < source.words[word].span.start});
    return words;
}

/// Runs of text, each with 0 if it is plain, 1 if it differs from the leader and 2 if only the leader has it.
QJsonArray runsOf(const Contrast& contrast) {
    QByteArray kinds(contrast.text.size(), 0);
    for (const Span span : contrast.changed)
        std::fill_n(kinds.begin() + span.start, span.length(), 1);
    for (const Span span : contrast.lacking)
        std::fill_n(kinds.begin() + span.start, span.length(), 2);
    QJsonArray runs;
    for (int start = 0, end = 0; start < kinds.size(); start = end) {
        while (end < kinds.size() && kinds[end] == kinds[start])
            ++end;
        runs.append(QJsonArray{contrast.text.mid(start, end - start), kinds[start]});
    }
    return runs;
}

/// The colours of both themes as variables of CSS, in the order of Ink.
QString pageColors() {
    const auto variables = [](bool dark) {
        QString css;
        Theme::instance().withColors(dark, [&] {
            for (int ink = 1; ink <= static_cast<int>(Ink::WarningSoft); ++ink)
                css += QString("--ink%1:%2;").arg(ink).arg(colorOf(static_cast<Ink>(ink)).name());
            css += QString("--window:%1;--border:%2;--bar:%3;--good:%4;")
                       .arg(colors().window.name(), colors().border.name(), colors().bar.name(), colors().good.name());
        });
        return ":root{" + css + '}';
    };
    return variables(false) + "@media (prefers-color-scheme:dark){" + variables(true) + "}\n";
}

} // namespace

PageData::PageData() {
    typeface_.setFont(scaledFont(QApplication::font(), 1));
}

int PageData::pooled(const QJsonValue& value) {
    if (const auto found = places_.constFind(value); found != places_.constEnd())
        return *found;
    pool_.append(value);
    return *places_.insert(value, static_cast<int>(pool_.size()) - 1);
}

QJsonArray PageData::marksOf(const Drawing& drawing) {
    QJsonArray marks;
    const auto add = [&](const char* kind, const QRectF& rect, Ink ink, const QJsonArray& more) {
        marks << pooled(QJsonArray{kind, inTenths(rect.x()), inTenths(rect.y()), inTenths(rect.width()),
                                   inTenths(rect.height()), static_cast<int>(ink), more});
    };
    for (const Drawing::Stroke& stroke : drawing.strokes)
        add("s", {stroke.from, stroke.to}, stroke.ink, {inTenths(stroke.width)});
    for (const Drawing::Box& box : drawing.boxes)
        add("b", box.rect, box.fill, {inTenths(box.radius), static_cast<int>(box.outline)});
    for (const Drawing::Text& text : drawing.texts)
        add("t", text.rect, text.ink, {text.text, text.size, text.bold ? 1 : 0, text.firstWord, text.endWord});
    return marks;
}

QJsonArray PageData::rowsOf(const InspectState& state) {
    const Inspection& inspection = *state.inspection();
    const SplitText leader = inspection.join(state.trace().tokens(state.step(), state.rows().front().slot));
    QJsonArray rows;
    for (int rank = 0; rank < std::min<int>(kPageRows, state.rows().size()); ++rank) {
        const Hypothesis hypothesis = state.trace().hypothesis(state.step(), state.rows()[rank].slot);
        const SplitText text = inspection.join(hypothesis.tokens);
        rows.append(QJsonArray{pooled(runsOf(contrast(text, leader, text.words.size() > kWholeRowWords ? 1 : -1))),
                               formatNumber(hypothesis.measures.logProb),
                               formatNumber(hypothesis.measures.coverageScore),
                               formatNumber(hypothesis.score.total())});
    }
    return rows;
}

int PageData::frameOf(const InspectState& state, int rows) {
    const Inspection& inspection = *state.inspection();
    const CoverageTable table = coverageTable(inspection.source, state.target(), state.hypothesis(),
                                              inspection.attention, inspection.trace.options);
    QJsonArray bars;
    for (const CoverageTable::Row& row : table.rows)
        bars << pooled(
            QJsonArray{qRound(100 * barHeightOf(row.coverage)), formatNumber(row.coverage), qRound(100 * row.weight)});
    QJsonArray columns;
    for (int column = 0; column < table.columns.size(); ++column) {
        QJsonArray cells; // a source word, and the percentage of attention on it
        for (int row = 0; row < table.rows.size(); ++row)
            if (const double weight = table.weights.at(row, column); weight >= kLeastPageWeight)
                cells.append(QJsonArray{row, qRound(100 * weight)});
        columns << pooled(
            QJsonArray{table.columns[column].end ? QObject::tr("end") : table.columns[column].text, cells});
    }
    const Drawing drawing = WrappedBeam::of(state, typeface_, kPageBeamRoom).drawing;
    return pooled(QJsonObject{{"size", QJsonArray{drawing.size.width(), std::ceil(drawing.size.height())}},
                              {"turned", drawing.mirrored},
                              {"marks", pooled(marksOf(drawing))},
                              {"rows", rows},
                              {"bars", pooled(bars)},
                              {"columns", pooled(columns)}});
}

QJsonObject PageData::addSearch(const std::shared_ptr<const Inspection>& inspection, int also,
                                std::shared_ptr<const Mine> mine) {
    if (inspection->source.pieces.size() > kMostPieces)
        throw Error(QObject::tr("A page holds a source of up to %1 pieces, and this one has %2.")
                        .arg(kMostPieces)
                        .arg(inspection->source.pieces.size()));
    InspectState state;
    state.show(inspection);
    state.setMine(std::move(mine));
    const int last = state.trace().lastStep();
    QJsonArray steps;
    for (int step = inspection->imported ? last : 0; step <= last; ++step) {
        state.setStep(step);
        const int rows = pooled(rowsOf(state));
        QJsonArray frames;
        for (int rank = 0; rank < (step == last || step == also ? std::min<int>(kPageRows, state.rows().size()) : 1);
             ++rank) {
            state.selectRank(rank);
            frames << frameOf(state, rows);
        }
        state.selectRank(0);
        steps << frames;
    }
    const SearchOptions& options = inspection->trace.options;
    return {{"source", inspection->source.text},
            {"words", pooled(pageWords(inspection->source))},
            {"settings", settingsText(*inspection)},
            {"formula", scoreFormula(options)},
            {"alpha", options.scoring.final.cs ? formatNumber(options.alpha) : QString()},
            {"one", qRound(100 * barHeightOf(1))},
            {"floor", options.scoring.final.cs ? qRound(100 * barHeightOf(options.beta)) : -1},
            {"steps", steps}};
}

QByteArray PageData::html(const QString& title, const QJsonArray& sections) const {
    const QJsonObject data{{"title", title},
                           {"sections", sections},
                           {"pool", pool_},
                           {"legends", QJsonArray{wrappedLegend(), coverageLegend()}}};
    // All text goes in as data, and with no < in it, none can end its element.
    return readFile(":/page/page.html")
        .replace("/*STYLE*/", pageColors().toUtf8() + readFile(":/page/page.css"))
        .replace("/*SCRIPT*/", readFile(":/page/page.js"))
        .replace("/*DATA*/", QJsonDocument(data).toJson(QJsonDocument::Compact).replace('<', "\\u003c"));
}

} // namespace beamscope
