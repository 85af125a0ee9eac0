#include "core/lessons/rehearsal.h"
#include "ui/inspect/attention_card.h"
#include "ui/inspect/figures.h"
#include "ui/inspect/hypothesis_list.h"
#include "ui/inspect/wording.h"
#include "ui/lessons/lesson_export.h"
#include "ui/lessons/narration_label.h"
#include "ui/lessons/scene.h"
#include "ui/lessons/sentence_card.h"
#include "ui/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QApplication>
#include <QBuffer>
#include <QPdfWriter>
#include <QTextDocument>

#include <qcustomplot.h>

namespace beamscope {
namespace {

constexpr double kHandoutFigureHeight = 250;
constexpr double kHandoutGap = 10;

/// Puts texts and figures one under the other, on as many pages as they take.
class HandoutWriter {
public:
    explicit HandoutWriter(QPdfWriter& pdf) : pdf_(pdf), painter_(&pdf) {
        painter_.setModes(QCPPainter::pmVectorized | QCPPainter::pmNoCaching | QCPPainter::pmNonCosmetic);
        painter_.setRenderHint(QPainter::Antialiasing);
    }

    /// Turns the page unless so much of it is left.
    void need(double height) {
        if (y_ > 0 && y_ + height > pdf_.height()) {
            pdf_.newPage();
            y_ = 0;
        }
    }

    void skip(double height) { y_ += height; }

    void write(const QString& html) {
        QTextDocument text;
        text.setDefaultFont(QApplication::font());
        text.setDocumentMargin(0);
        text.setHtml(html);
        text.setTextWidth(pdf_.width());
        need(text.size().height());
        QAbstractTextDocumentLayout::PaintContext context;
        context.palette.setColor(QPalette::Text, colors().text);
        painter_.save();
        painter_.translate(0, y_);
        text.documentLayout()->draw(&painter_, context);
        painter_.restore();
        y_ += text.size().height() + kHandoutGap;
    }

    void write(const QString& plain, const QString& style) {
        write(QString("<p style='%1'>%2</p>").arg(style, plain.toHtmlEscaped()));
    }

    void draw(const Figure& figure) {
        need(kHandoutFigureHeight + 40);
        y_ += figure.paintInto(painter_, {0, y_, static_cast<double>(pdf_.width()), kHandoutFigureHeight}, 0.85) +
              kHandoutGap;
    }

    /// What the step would have the learner watch, as far as paper can show it.
    void drawScene(const LessonStep& step, const Scene& scene, const Facts& facts) {
        InspectState state;
        HypothesisList list(state);
        AttentionCard attention(state);
        state.show(facts.searches.at(scene.search));
        applyScene(state, scene, facts);
        const auto shows = [&step](const QString& view) {
            return step.watch == view || (step.views.contains(view) && step.watch != "beam" &&
                                          step.watch != "attention" && step.watch != "hypotheses");
        };
        const Figure figure =
            shows("attention") ? attention.plot()->figure()
            : shows("beam") ? beamFigure(state, state.trace().options.beam <= BeamDetail().leaders ? Arrangement::Steps
                                                                                                   : Arrangement::Words)
                            : list.figure();
        draw(figure);
        write(QObject::tr("%1, step %2. %3")
                  .arg(settingsText(*state.inspection()), QString::number(state.step() + 1), figure.legend),
              "font-size: 10px; color: " + colors().muted.name());
    }

private:
    QPdfWriter& pdf_;
    QCPPainter painter_;
    double y_ = 0;
};

void writeStep(HandoutWriter& writer, const Lesson& lesson, int index, const Facts& facts, bool answers) {
    const LessonStep& step = lesson.steps[index];
    const LessonTask& task = step.task;
    const Facts before = withScene(facts, step.scene);
    const Facts after = withScene(facts, task.outcome);
    const LessonSentence& sentence = lesson.sentenceOf(step.scene);
    writer.need(1.5 * kHandoutFigureHeight);
    writer.write(QString("%1. %2").arg(QString::number(index + 1), step.title), "font-size: 17px; font-weight: 600");
    writer.write(glossedHtml(sentence, 0.9));
    if (!sentence.meaning.isEmpty())
        writer.write(QObject::tr("The source means: %1").arg(sentence.meaning), "color: " + colors().muted.name());
    writer.write(narrationHtml(step.text.render(before)));
    writer.drawScene(step, step.scene, facts);

    Narration prompt = task.prompt.render(before);
    prompt.parts.insert(
        prompt.parts.begin(),
        {task.until ? QObject::tr("Try it in Beamscope. ") : QObject::tr("Your answer. "), Narration::Style::Strong});
    for (const LessonChoice& choice : task.choices) {
        prompt.parts.push_back({answers && choice.right.holds(after) ? "\n● " : "\n○ "});
        std::ranges::copy(choice.text.render(before).parts, std::back_inserter(prompt.parts));
    }
    writer.write(narrationHtml(prompt));
    if (answers) {
        Narration explanation = task.explanation.render(after);
        explanation.parts.insert(explanation.parts.begin(), {QObject::tr("Answer. "), Narration::Style::Strong});
        writer.write(narrationHtml(explanation));
        if (task.outcome != step.scene)
            writer.drawScene(step, task.outcome, facts);
    }
    writer.skip(answers ? 16 : 60);
}

} // namespace

Export lessonHandout(const std::shared_ptr<const Lesson>& lesson, const Facts& facts, bool answers) {
    return {answers ? QObject::tr("Hand-out with answers") : QObject::tr("Hand-out"), {"pdf"}, [=](const QString&) {
                QBuffer buffer;
                buffer.open(QIODevice::WriteOnly);
                Theme::instance().withColors(false, [&] {
                    QPdfWriter pdf(&buffer);
                    pdf.setResolution(96);
                    pdf.setPageSize(QPageSize::A4);
                    pdf.setPageMargins({18, 16, 18, 16}, QPageLayout::Millimeter);
                    pdf.setTitle(lesson->title);
                    pdf.setCreator("Beamscope");
                    HandoutWriter writer(pdf);
                    writer.write(lesson->title, "font-size: 24px; font-weight: 600");
                    writer.write((lesson->summary + ' ' + lesson->credit).trimmed(), "color: " + colors().muted.name());
                    for (int index = 0; index < lesson->steps.size(); ++index)
                        writeStep(writer, *lesson, index, facts, answers);
                });
                return buffer.data();
            }};
}

} // namespace beamscope
