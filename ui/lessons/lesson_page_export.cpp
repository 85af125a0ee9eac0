#include "ui/lessons/lesson_export.h"

#include "core/lessons/rehearsal.h"
#include "ui/inspect/page_data.h"
#include "ui/lessons/scene.h"

namespace beamscope {
namespace {

/// Runs of text, each with its class in the page's style sheet.
QJsonArray narrationJson(const Prose& prose, const Facts& facts) {
    constexpr std::array kClasses{"", "strong", "strong", "quote", "aside"}; // as Narration::Style
    QJsonArray parts;
    for (const Narration::Part& part : prose.render(facts).parts)
        parts.append(QJsonArray{part.text, part.untrue ? "untrue" : kClasses.at(static_cast<int>(part.style))});
    return parts;
}

QJsonObject sectionOf(const Lesson& lesson, int index, const Facts& facts, PageData& data) {
    const LessonStep& step = lesson.steps[index];
    const LessonTask& task = step.task;
    const Facts before = withScene(facts, step.scene);
    const Facts after = withScene(facts, task.outcome);
    const LessonSentence& sentence = lesson.sentenceOf(step.scene);
    const bool twoSearches = task.outcome.search != step.scene.search;
    const auto search = [&](const Scene& scene) {
        return data.addSearch(facts.searches.at(scene.search), scene.step - 1, besideIn(scene, facts));
    };
    const auto sceneJson = [](const Scene& scene, int stop) {
        return QJsonObject{{"search", stop}, {"step", scene.step}, {"rank", scene.rank}};
    };
    QJsonArray choices;
    for (const LessonChoice& choice : task.choices)
        choices << QJsonObject{{"text", narrationJson(choice.text, before)}, {"right", choice.right.holds(after)}};
    QJsonObject section{
        {"title", QString("%1. %2").arg(QString::number(index + 1), step.title)},
        {"meaning", sentence.meaning.isEmpty() ? QString() : QObject::tr("The source means: %1").arg(sentence.meaning)},
        {"text", narrationJson(step.text, before)},
        {"prompt", narrationJson(task.prompt, before)},
        {"choices", choices},
        {"explanation", narrationJson(task.explanation, after)},
        {"searches",
         twoSearches ? QJsonArray{search(step.scene), search(task.outcome)} : QJsonArray{search(task.outcome)}},
        {"stops", QJsonArray{QObject::tr("Before the change"), QObject::tr("After the change")}},
        {"scene", sceneJson(step.scene, 0)},
        {"outcome", sceneJson(task.outcome, twoSearches ? 1 : 0)},
        {"attention", step.views.contains("attention")}};
    QJsonObject glosses;
    for (const Gloss& gloss : sentence.words)
        glosses[gloss.word] = QJsonArray{gloss.reading, gloss.meaning};
    if (!glosses.isEmpty())
        section["glosses"] = glosses;
    return section;
}

} // namespace

Export lessonPage(const std::shared_ptr<const Lesson>& lesson, const Facts& facts) {
    return {QObject::tr("Lesson as a page"), {"html"}, [lesson, facts](const QString&) {
                PageData data;
                QJsonArray sections;
                for (int index = 0; index < lesson->steps.size(); ++index)
                    sections << sectionOf(*lesson, index, facts, data);
                return data.html(lesson->title, sections);
            }};
}

} // namespace beamscope
