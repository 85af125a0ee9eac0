#include "ui/lessons/passage_label.h"

#include "ui/theme.h"

namespace beamscope {
namespace {

QString passageStyle(const Passage::Part& part) {
    if (part.untrue)
        return "text-decoration: line-through; color: " + colors().warning.name();
    switch (part.style) {
    case Passage::Style::Strong:
    case Passage::Style::Number:
        return "font-weight: 600";
    case Passage::Style::Quote:
        return "font-weight: 500; color: " + colors().accent.name();
    case Passage::Style::Aside:
        return "color: " + colors().muted.name();
    default:
        return {};
    }
}

} // namespace

PassageLabel::PassageLabel() {
    setTextFormat(Qt::RichText);
    setWordWrap(true);
    connect(&Theme::instance(), &Theme::changed, this, &PassageLabel::refresh);
}

void PassageLabel::setPassage(Passage passage) {
    passage_ = std::move(passage);
    refresh();
}

void PassageLabel::refresh() {
    const QString paragraph = "<p style='margin: %1px 0 0 0; line-height: 112%'>";
    QString html = paragraph.arg(0);
    for (const Passage::Part& part : passage_.parts) {
        QStringList pieces = part.text.split('\n');
        for (QString& piece : pieces)
            piece = QString("<span style='%1'>%2</span>").arg(passageStyle(part), piece.toHtmlEscaped());
        html += pieces.join(paragraph.arg(9));
    }
    if (!passage_.faults.isEmpty())
        html += paragraph.arg(9) +
                QString("<span style='color: %1'>%2</span>")
                    .arg(colors().warning.name(), tr("What is struck out does not hold for what was decoded here."));
    setText(html);
    setAccessibleName(passage_.plainText());
}

} // namespace beamscope
