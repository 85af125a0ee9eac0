#include "core/common/files.h"
#include "core/lessons/rehearsal.h"
#include "core/search/decoding.h"
#include "tests/support/models.h"
#include "tests/support/scripted_model.h"
#include "tests/support/test.h"

#include <QJsonDocument>

#include <cmath>
#include <random>

namespace beamscope::lesson_test {

const QByteArray kLesson =
    R"json({"title": "Pets", "sentences": {"pets": {"text": "猫 狗", "words": [["狗", "gǒu", "dog"]]}},
  "searches": {"plain": {"sentence": "pets", "settings": "base@2"},
               "covered": {"sentence": "pets", "settings": "cs@2:alpha=0.5,beta=0.1"}},
  "steps": [{"title": "Look", "text": "[[It drops <<狗>>|not plain.has('dog')]].", "show": "plain",
             "views": ["beam"], "watch": "beam", "do": "Mend it.", "until": "now.has('dog')",
             "outcome": {"search": "covered", "step": 3}, "then": "Now it is {now.text}."},
            {"title": "Guess", "text": ["One.", "Two."], "show": "plain", "views": ["beam"], "watch": "beam",
             "ask": "Which is likelier?", "then": "So it is.",
             "choices": [{"text": "{plain.text}", "if": "plain.p > covered.p"},
                         {"text": "{covered.text}", "if": "plain.p < covered.p"}]}]})json";

/// "cat" has probability 0.6 and "cat dog" 0.4.
Facts petFacts(const Lesson& lesson) {
    const auto tree = test::scriptedTree(2, [](const std::vector<Token>& prefix) -> test::Script {
        if (prefix.empty())
            return {{{1, 0}}, {1, 0}};
        if (prefix.size() == 1)
            return {{{test::kScriptedEnd, std::log(0.6F)}, {2, std::log(0.4F)}}, {1, 0}};
        return {{{test::kScriptedEnd, 0}}, {0, 1}};
    });
    Facts facts;
    for (const auto& [name, wanted] : lesson.searches)
        facts.searches[name] =
            std::make_shared<Inspection>(Inspection{.source = SplitText::from("猫 狗", {{1, {0, 1}}, {2, {2, 3}}}),
                                                    .trace = search(tree, wanted.options),
                                                    .endToken = test::kScriptedEnd,
                                                    .pieces = {{1, " Cat"}, {2, " dog"}}});
    return facts;
}

Lesson lessonFrom(const QByteArray& json) {
    return Lesson::fromJson(QJsonDocument::fromJson(json).object(), "pets.json");
}

class LessonTest : public QObject {
    Q_OBJECT

    static Narration rendered(const QString& text) {
        const Lesson lesson = lessonFrom(kLesson);
        return Prose::parse(text, {"plain", "covered"}, lesson.sentences.at("pets").words).render(petFacts(lesson));
    }

private slots:
    void fillsInValues() {
        QCOMPARE(rendered("{plain.text} {plain.p:%} {plain#2.p} {plain.logP:1} {covered.length} {1 - 2 * -3 / 4}")
                     .plainText(),
                 "“Cat” 60% 0.40 −0.5 3 2.50");
        QCOMPARE(
            rendered("{plain.coverage('猫')} {plain.term('狗'):1} {covered.looksAt} {covered#2@2.token}").plainText(),
            "2 −1.6 “狗” “dog”");
        QCOMPARE(rendered("{plain.rankOf(covered.text)} {0.00042:%} **b** <<狗>>").plainText(),
                 "2 0.042% b 狗 (gǒu, dog)");
    }

    void reportsWhatDoesNotHold() {
        QVERIFY(rendered("[[Yes|plain.has('CAT') and not plain.has('at') or 1 > 2]]").faults.isEmpty());
        const Narration narration =
            rendered("A [[lie|plain.p < 0.5]], a [[ghost|not plain#3.finished]] and {plain@9.p}.");
        QCOMPARE(narration.claims, 2);
        QCOMPARE(narration.faults.size(), 3);
        QCOMPARE(std::ranges::count(narration.parts, true, &Narration::Part::untrue), 3);
    }

    void rehearsalFindsBrokenTasks() {
        const auto faults = [](const QByteArray& from, const QByteArray& to) {
            const Lesson lesson = lessonFrom(QByteArray(kLesson).replace(from, to));
            const Facts facts = petFacts(lesson);
            return (rehearse(lesson.steps[0], facts).faults + rehearse(lesson.steps[1], facts).faults).join('\n');
        };
        QCOMPARE(faults("Pets", "Pets"), "");
        QVERIFY(faults("now.has('dog')", "now.has('cat')").contains("solved before"));
        QVERIFY(faults("now.has('dog')", "now.has('fish')").contains("does not solve"));
        QCOMPARE(faults("now.has('dog')", "shown.length == 3"), "");
        QVERIFY(faults("plain.p < covered.p", "plain.p > 0").contains("2 right answers"));
        QVERIFY(faults("\"step\": 3", "\"step\": 4").contains("has 3 steps"));
    }

    void namesTheFault_data() {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("message");
        const auto add = [](const char* from, const QString& to, const char* message) {
            QTest::newRow(message) << QString(from) << to << QString(message);
        };
        add("\"title\": \"Guess\"", "\"titel\": \"Guess\"", "step 2: \"titel\" is not one of the keys");
        add("base@2", "best@2", "search plain: There is no scoring");
        add("plain.has('dog')", "plane.has('dog')", "there is no search \"plane\"");
        add("{now.text}", "{now.txet}", "there is no field \"txet\"");
        add("{now.text}", "{now.text", "opens or closes nothing");
        add("now.has('dog')", "now.p + 1", "needs a condition, not a number");
        add("now.has('dog')", "now.text > 1", "needs a number, not text");
        add("now.has('dog')", QString(3000, '('), "longer than 500");
        add("<<狗>>", "<<猫>>", "is not among the \"words\"");
        add("\"watch\": \"beam\"", "\"watch\": \"map\"", "There is no shown view \"map\"");
        add("\"do\"", "\"ask\"", "either \"do\" with \"until\"");
        add("\"covered\": {", "\"now\": {", "is reserved");
    }

    void namesTheFault() {
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(QString, message);
        try {
            lessonFrom(QString(kLesson).replace(from, to).toUtf8());
            QFAIL("It was accepted.");
        } catch (const Error& error) {
            QVERIFY2(QString(error.what()).startsWith("pets.json") && QString(error.what()).contains(message),
                     error.what());
        }
    }

    void damagedLessonsAreRefusedOrPlayed() {
        std::mt19937 random(3);
        const QByteArray marks = "{}[]|<>*#@.()'- 09az";
        int played = 0;
        for (int round = 0; round < 2000; ++round) {
            QByteArray json = kLesson;
            json.replace(random() % json.size(), random() % 3, marks.mid(random() % marks.size(), random() % 2));
            try {
                const Lesson lesson = lessonFrom(json);
                for (const LessonStep& step : lesson.steps)
                    QVERIFY(!rehearse(step, petFacts(lesson)).script.isEmpty());
                ++played;
            } catch (const Error&) {
                continue;
            }
        }
        QVERIFY(played > 200 && played < 1500);
    }

    /// The window's test plays them in int8.
    void shippedLessonsAlsoHoldInFullPrecision() {
        QCOMPARE(lessonPaths().size(), 8);
        std::map<QString, int> rightPlaces;
        for (const QString& path : lessonPaths()) {
            const Lesson lesson = Lesson::read(path);
            if (lesson.model != kTeachingModel) {
                REQUIRE_HUB_MODEL();
            }
            const Facts facts = decodeLesson(lesson, *test::engineNamed(lesson.model, Precision::Fp32));
            for (const LessonStep& step : lesson.steps) {
                QCOMPARE(rehearse(step, facts).faults.join('\n'), "");
                const std::vector<LessonChoice>& choices = step.task.choices;
                for (const LessonChoice& choice : choices)
                    if (choice.right.holds(withScene(facts, step.task.outcome)))
                        ++rightPlaces[&choice == &choices.front()  ? "first"
                                      : &choice == &choices.back() ? "last"
                                                                   : "between"];

                // A learner who is told to change the scoring must see nothing else move.
                const SearchOptions& before = lesson.searches.at(step.scene.search).options;
                const SearchOptions& after = lesson.searches.at(step.task.outcome.search).options;
                if (step.task.until && before.scoring != after.scoring)
                    QVERIFY2(before.alpha == after.alpha && before.beta == after.beta && before.beam == after.beam,
                             qPrintable(step.title));
            }
        }
        QVERIFY2(std::abs(rightPlaces["first"] - rightPlaces["last"]) <= 2 && rightPlaces["between"] > 1,
                 "The place of the right answer must not give it away.");
    }
};

BEAMSCOPE_TEST(LessonTest)

} // namespace beamscope::lesson_test

#include "lesson_test.moc"
