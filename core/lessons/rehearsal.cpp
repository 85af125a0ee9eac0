#include "core/lessons/rehearsal.h"

#include "core/analysis/steering.h"
#include "core/search/decoding.h"

namespace beamscope {

Facts decodeLesson(const Lesson& lesson, const Engine& engine, const Progress& progress) {
    const Model& model = *engine.model;
    std::map<QString, Sentence> sentences; // by name and attention
    Facts facts;
    for (const auto& [name, wanted] : lesson.searches) {
        const AttentionChoice attention =
            wanted.attention.value_or(lesson.attention.value_or(engine.settings.attention));
        Sentence& sentence = sentences[wanted.sentence + ' ' + attention.toString()];
        if (!sentence.tree)
            sentence = model.prepare(lesson.sentences.at(wanted.sentence).text, attention);
        Constraints constraints;
        if (!wanted.translation.isEmpty()) {
            constraints.prefix = typedTokens(model, wanted.translation);
            constraints.prefix.push_back(model.endToken());
        }
        BeamSearch search(sentence.tree, wanted.options, constraints);
        while (advance({&search, 1}))
            progress.report("Decoding the lesson", std::ssize(facts.searches), std::ssize(lesson.searches));
        auto inspection = std::make_shared<Inspection>(Inspection::of(model, sentence, search.trace()));
        inspection->model = engine.name;
        facts.searches[name] = std::move(inspection);
    }
    return facts;
}

Facts withScene(Facts facts, const Scene& scene) {
    const std::shared_ptr<const Inspection> shown = facts.searches.at(scene.search);
    facts.searches["now"] = shown;
    facts.shownStep = scene.step > 0 ? scene.step : static_cast<int>(shown->trace.steps.size());
    facts.shownRank = scene.rank;
    return facts;
}

RehearsedStep rehearse(const LessonStep& step, const Facts& facts) {
    const LessonTask& task = step.task;
    const Facts before = withScene(facts, step.scene);
    const Facts after = withScene(facts, task.outcome);
    RehearsedStep result;
    const auto say = [&result](const QString& lead, const Prose& prose, const Facts& known) {
        const Narration narration = prose.render(known);
        result.script += lead + narration.plainText() + '\n';
        result.claims += narration.claims;
        result.faults += narration.faults;
    };

    say({}, step.text, before);
    say("> ", task.prompt, before);
    int answers = 0;
    for (const LessonChoice& choice : task.choices) {
        const bool right = choice.right.holds(after);
        answers += right ? 1 : 0;
        say(right ? "  [x] " : "  [ ] ", choice.text, before);
    }
    say({}, task.explanation, after);

    if (task.until && task.until->holds(before))
        result.faults << "The task is solved before the learner does anything.";
    if (task.until && !task.until->holds(after))
        result.faults << "The outcome does not solve the task: " + task.until->source;
    if (!task.until && answers != 1)
        result.faults << QString("The question has %1 right answers, not one.").arg(answers);
    for (const Scene& scene : {step.scene, task.outcome}) {
        try {
            Subject::in(*facts.searches.at(scene.search), scene.rank, scene.step);
        } catch (const Error& error) {
            result.faults << QString("\"%1\" cannot be shown so. %2").arg(scene.search, error.what());
        }
    }
    return result;
}

} // namespace beamscope
