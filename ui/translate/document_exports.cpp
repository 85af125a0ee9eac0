#include "ui/translate/document_exports.h"

#include "core/common/error.h"
#include "core/text/csv.h"
#include "core/wording/findings.h"
#include "core/wording/review_json.h"
#include "ui/theme.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QPainter>

namespace beamscope {
namespace {

constexpr int kFigureColumn = 440;
constexpr int kFigureMargin = 14;
constexpr int kFigureWrap = Qt::TextWordWrap | Qt::AlignTop;

/// A file with untranslated sentences in it would pass for a whole translation.
void requireTranslated(const Document& document) {
    if (const int pending = document.pendingCount(); pending > 0)
        throw Error(QObject::tr("The translation is not complete yet: %1 of %2 sentences are missing.")
                        .arg(pending)
                        .arg(document.items().size()));
}

QByteArray sentenceTable(const Document& document, const QString& suffix) {
    requireTranslated(document);
    QJsonArray objects;
    std::vector<QVariantList> rows{{"source", "translation", "findings"}};
    for (const Document::Item& item : document.items()) {
        const Review& whole = item.translation->review;
        QStringList findings;
        for (const Finding& finding : whole.findings)
            findings << titleOf(finding.kind) + ": " + whole.textOf(finding);
        rows.push_back({whole.source, whole.target, findings.join("; ")});
        QJsonObject object = toJson(*item.translation);
        object.remove("hypotheses"); // the page keeps no beams
        objects << object;
    }
    return suffix == "json" ? QJsonDocument(objects).toJson() : (QChar(QChar::ByteOrderMark) + csvText(rows)).toUtf8();
}

/// Sentences beside their translations. Returns the height, and draws only if there is a painter.
int drawSideBySide(const Document& document, Span visible, const QFont& font, QPainter* painter) {
    const QFontMetrics metrics(font);
    int top = 0;
    const int first = std::max(0, document.itemAt(visible.start, true));
    for (int i = first; i <= document.itemAt(visible.end, true); ++i) {
        const Document::Item& item = document.items()[i];
        const QStringList cells{item.segment.source, item.pending ? QString() : item.translation->text()};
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
    const auto text = [&document](const QString&) {
        requireTranslated(document);
        return document.target().toUtf8();
    };
    return {{QObject::tr("Translation"), {"txt", "md"}, text},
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
