#include "ui/lessons/sentence_card.h"

#include "ui/common/text.h"
#include "ui/theme.h"

#include <QApplication>

namespace beamscope {

SentenceCard::SentenceCard() : Card({}) {
    words_->setTextFormat(Qt::RichText);
    auto* right = new QVBoxLayout;
    right->setSpacing(2);
    for (Label* label : {state_, translation_, meaning_}) {
        label->setWordWrap(true);
        right->addWidget(label);
    }
    translation_->setObjectName("lessonTranslation");
    auto* row = new QHBoxLayout;
    row->setSpacing(24);
    row->addWidget(words_);
    row->addLayout(right, 1);
    body()->setSpacing(0);
    body()->addLayout(row);
    connect(&Theme::instance(), &Theme::changed, this, &SentenceCard::refresh);
    setTypeScale(1);
}

void SentenceCard::setSentence(const LessonSentence& sentence) {
    sentence_ = sentence;
    meaning_->setText(sentence.meaning.isEmpty() ? QString() : tr("The source means: %1").arg(sentence.meaning));
    words_->setAccessibleName(sentence.text);
    refresh();
}

void SentenceCard::setTranslation(const QString& caption, const QString& text) {
    constexpr int longest = 110; // a search that runs away must not push the views off the screen
    state_->setText(caption);
    translation_->setText(shortened(text, longest));
}

void SentenceCard::setTypeScale(double scale) {
    scale_ = scale;
    setFont(scaledFont(QApplication::font(), scale));
    meaning_->setFont(font());
    state_->setFont(scaledFont(font(), 1, QFont::DemiBold));
    translation_->setFont(scaledFont(font(), 1.35));
    refresh();
}

QString glossedHtml(const LessonSentence& sentence, double scale) {
    const auto row = [&](QString Gloss::*part, double size, const QColor& color) {
        const int pixels = qRound(QFontInfo(QApplication::font()).pixelSize() * scale * size);
        QString html = "<tr>";
        for (const Gloss& gloss : sentence.words.empty() ? std::vector<Gloss>{{sentence.text}} : sentence.words)
            html += QString("<td align=center style='padding: 0 5px; font-size: %1px; color: %2'>%3</td>")
                        .arg(QString::number(pixels), color.name(), (gloss.*part).toHtmlEscaped());
        return html + "</tr>";
    };
    return "<table cellspacing=0>" + row(&Gloss::reading, 0.95, colors().muted) +
           row(&Gloss::word, 1.6, colors().text) + row(&Gloss::meaning, 0.95, colors().text) + "</table>";
}

void SentenceCard::refresh() {
    words_->setWordWrap(sentence_.words.empty() || sentence_.words.size() > 12);
    words_->setText(glossedHtml(sentence_, scale_));
}

} // namespace beamscope
