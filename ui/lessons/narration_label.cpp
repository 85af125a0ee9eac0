#include "ui/lessons/narration_label.h"

#include "ui/theme.h"

namespace beamscope {
namespace {

QString narrationStyle(const Narration::Part& part) {
    if (part.untrue)
        return "text-decoration: line-through; color: " + colors().warning.name();
    switch (part.style) {
    case Narration::Style::Strong:
    case Narration::Style::Number:
        return "font-weight: 600";
    case Narration::Style::Quote:
        return "font-weight: 500; color: " + colors().accent.name();
    case Narration::Style::Aside:
        return "color: " + colors().muted.name();
    default:
        return {};
    }
}

} // namespace

NarrationLabel::NarrationLabel() {
    setTextFormat(Qt::RichText);
    setWordWrap(true);
    connect(&Theme::instance(), &Theme::changed, this, &NarrationLabel::refresh);
}

void NarrationLabel::setNarration(Narration narration) {
    narration_ = std::move(narration);
    refresh();
}

QString narrationHtml(const Narration& narration) {
    const QString paragraph = "<p style='margin: %1px 0 0 0; line-height: 112%'>";
    QString html = paragraph.arg(0);
    for (const Narration::Part& part : narration.parts) {
        QStringList pieces = part.text.split('\n');
        for (QString& piece : pieces)
            piece = QString("<span style='%1'>%2</span>").arg(narrationStyle(part), piece.toHtmlEscaped());
        html += pieces.join(paragraph.arg(9));
    }
    if (!narration.faults.isEmpty())
        html += paragraph.arg(9) + QString("<span style='color: %1'>%2</span>")
                                       .arg(colors().warning.name(),
                                            QObject::tr("What is struck out does not hold for what was decoded here."));
    return html;
}

void NarrationLabel::refresh() {
    setText(narrationHtml(narration_));
    setAccessibleName(narration_.plainText());
}

} // namespace beamscope
