#include "ui/translate/document_exports.h"

#include "core/text/csv.h"
#include "core/translation/document_file.h"
#include "core/translation/target_editing.h"
#include "core/wording/findings.h"
#include "core/wording/review_json.h"
#include "ui/theme.h"

#include <QFileInfo>
#include <QJsonDocument>
#include <QJsonObject>
#include <QPainter>

namespace beamscope {
namespace {

constexpr int kFigureColumn = 440;
constexpr int kFigureMargin = 14;
constexpr int kFigureWrap = Qt::TextWordWrap | Qt::AlignTop;

QString stateNameOf(const Item& item) {
    if (item.outOfDate())
        return "out of date";
    return QStringList{"machine", "edited", "confirmed"}.at(static_cast<int>(item.state()));
}

/// An item's translation without the findings that were dismissed. An edit that was never checked has none.
Translation reportOn(const Item& item) {
    Translation report =
        item.translation() != nullptr ? *item.translation() : Translation{{item.segment.source, item.text()}};
    std::erase_if(report.review.findings,
                  [&](const Finding& finding) { return isDismissed(item, report.review, finding); });
    return report;
}

QByteArray sentenceTable(const Document& document, const QString& suffix) {
    requireTranslated(document);
    QJsonArray objects;
    std::vector<QVariantList> rows{{"source", "translation", "findings", "state"}};
    for (const Item& item : document.items()) {
        const Translation report = reportOn(item);
        QStringList findings;
        for (const Finding& finding : report.review.findings)
            findings << titleOf(finding) + ": " + report.review.textOf(finding);
        rows.push_back({report.source(), report.text(), findings.join("; "), stateNameOf(item)});
        QJsonObject object = toJson(report);
        object.remove("hypotheses"); // the page keeps no beams
        object["state"] = stateNameOf(item);
        objects << object;
    }
    return suffix == "json" ? QJsonDocument(objects).toJson() : csvBytes(rows);
}

/// Sentences beside their translations. Returns the height, and draws only if there is a painter.
int drawSideBySide(const Document& document, Span visible, const QFont& font, QPainter* painter) {
    const QFontMetrics metrics(font);
    int top = 0;
    const int first = std::max(0, document.itemAt(visible.start, true));
    for (int i = first; i <= document.itemAt(visible.end, true); ++i) {
        const Item& item = document.items()[i];
        const QStringList cells{item.segment.source, item.pending() ? QString() : item.text()};
        if (painter != nullptr && i > first) {
            painter->setPen(colors().border);
            painter->drawLine(kFigureMargin, top, 2 * (kFigureColumn + kFigureMargin), top);
        }
        int height = 0;
        for (int column = 0; column < 2; ++column) {
            const QRect cell(kFigureMargin + column * (kFigureColumn + kFigureMargin), top + kFigureMargin,
                             kFigureColumn, 1 << 16);
            height = std::max(height, metrics.boundingRect(cell, kFigureWrap, cells[column]).height());
            if (painter != nullptr) {
                painter->setFont(font);
                painter->setPen(column == 0 ? colors().muted : colors().text);
                painter->drawText(cell, kFigureWrap | Qt::TextDontClip, cells[column]);
            }
        }
        top += height + 2 * kFigureMargin;
    }
    return top;
}

} // namespace

std::vector<Export> documentExports(const Document& document, Span visible, const QFont& font) {
    if (document.items().empty())
        return {};
    const QStringList suffixes = document.original() != nullptr
                                     ? QStringList{QFileInfo(translatedFileName(document)).suffix().toLower()}
                                     : QStringList{"txt", "md"};
    const auto text = [&document](const QString&) { return translatedFile(document); };
    return {{QObject::tr("Translation"), suffixes, text},
            {QObject::tr("Sentences"),
             {"csv", "json"},
             [&document](const QString& suffix) { return sentenceTable(document, suffix); }},
            figureExport(
                QObject::tr("Side by side"),
                [&document, visible, font] {
                    return QSize(2 * kFigureColumn + 3 * kFigureMargin,
                                 drawSideBySide(document, visible, font, nullptr));
                },
                [&document, visible, font](QPainter& painter, QSize) {
                    drawSideBySide(document, visible, font, &painter);
                })};
}

} // namespace beamscope
