#include "core/lessons/lesson.h"
#include "core/search/decoding.h"
#include "core/translation/case_file.h"
#include "core/translation/document_file.h"
#include "core/translation/target_editing.h"
#include "readers.h"
#include "tests/support/model_copy.h"
#include "tests/support/test.h"

namespace beamscope::fuzz {
namespace {

std::shared_ptr<const Inspection> smallSearch() {
    const auto model = Model::load(test::tinyModel("marian"), {.threads = 1});
    const Sentence sentence = model->prepare("old dog.", {});
    return std::make_shared<Inspection>(Inspection::of(*model, sentence, search(sentence.tree, {.beam = 2})));
}

QByteArrayList caseSeeds() {
    const Translation translation{{"old dog.",
                                   "alt Hund.",
                                   {{{0, 3}, {0, 3}, 1, 0.1F}, {{4, 7}, {4, 8}, 0.2F, 0.9F}},
                                   {{{0, 3}, {0, 3}, 0.1F}},
                                   {{FindingKind::Cut, true, {4, 7}, {"length-limit", {"4"}}, 0.5}}},
                                  {{{0, 8}, {0, 9}}},
                                  {{{4, 8}, {"stored", {"Another."}}}}};
    Document document;
    document.setSource("Title\n\nGone.\n\nold dog.");
    document.deliver({translation});
    WorkChange work = typedInto(document, {{{0, 12}, "Titel\n\nFort."}});
    document.apply(work);
    document.setSource("Title\n\nold dog.");
    const QString path = fileHolding({});
    writeCase(path, {document, {smallSearch()}});
    return {readFile(path), readFile(test::fixture("cases/version-1-choices.beamscope"))};
}

/// Shows and edits it as the window does.
void workOn(Document document) {
    QString shown = document.target();
    require(shown.size() == document.targetLength(), "the target is as long as its segments say");
    translatedText(document);
    WorkChange work = typedInto(document, {{{0, document.targetLength() / 2}, "typed"}});
    shown = Rewrite(shown, document.apply(work)).text();
    shown = Rewrite(shown, document.setSource(document.source().mid(1) + " More.")).text();
    require(shown == document.target(), "edits keep a pane up to date");
}

/// Walks each stored search as the views do.
void readCaseFile(const QByteArray& input) {
    const QString path = fileHolding(input);
    const Case work = readCase(path);
    workOn(work.document);
    for (const auto& inspection : work.inspections)
        for (int step = 0; step <= inspection->trace.lastStep(); ++step)
            for (const Hypothesis& hypothesis : inspection->trace.hypotheses(step)) {
                alignWords(alignPieces(hypothesis, inspection->attention), inspection->source,
                           inspection->join(hypothesis.tokens));
                sumByWord(hypothesis.coverage(), inspection->source, inspection->attention);
                require(std::isfinite(hypothesis.score.total()), "scores are finite");
            }
    writeCase(path, work);
    try {
        readCase(path);
    } catch (const Error&) {
        require(false, "what was opened can be saved and opened again");
    }
}

QByteArrayList lessonSeeds() {
    QByteArrayList seeds;
    for (const QString& path : lessonPaths())
        seeds << readFile(path);
    return seeds;
}

/// Renders all its prose and conditions, with one search standing in for each of the lesson's.
void readLesson(const QByteArray& input) {
    static const auto stored = smallSearch();
    const Lesson lesson = Lesson::read(fileHolding(input));
    Facts facts{.searches = {{"now", stored}}, .shownStep = 1, .shownRank = 1};
    for (const auto& [name, wanted] : lesson.searches)
        facts.searches[name] = stored;
    for (const LessonStep& step : lesson.steps) {
        lesson.sentenceOf(step.scene);
        for (const Prose* prose : {&step.text, &step.task.prompt, &step.task.explanation})
            prose->render(facts);
        if (step.task.until)
            step.task.until->holds(facts);
        for (const LessonChoice& choice : step.task.choices) {
            choice.text.render(facts);
            choice.right.holds(facts);
        }
    }
}

} // namespace

Reader caseReader() {
    return {caseSeeds, readCaseFile};
}

Reader lessonReader() {
    return {lessonSeeds, readLesson};
}

} // namespace beamscope::fuzz
