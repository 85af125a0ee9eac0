#include "command_line.h"
#include "commands.h"
#include "core/lessons/rehearsal.h"
#include "terminal.h"

namespace beamscope {
namespace {

void runLessons(const QStringList& arguments) {
    CommandLine line(arguments, "Decodes a lesson, prints it with its answers and checks each of its claims.");
    line.addPositional("FILE", "A lesson. Without one, all that the Lessons page lists.");
    line.addValue("precision", "int8|fp32", "The window uses int8.", "int8");
    line.parse();
    const ModelOptions options{.precision = line.precision(), .reader = false};

    std::map<QString, Engine> engines;
    int claims = 0;
    QStringList faults;
    for (const QString& path : line.positionals().isEmpty() ? lessonPaths() : line.positionals()) {
        const Lesson lesson = Lesson::read(path);
        if (line.positionals().isEmpty() && !Engine::isAtHand(lesson.model)) {
            printNote(
                QString("Left out “%1”, whose model %2 is not on this computer.").arg(lesson.title, lesson.model));
            continue;
        }
        if (!engines.contains(lesson.model))
            engines[lesson.model] = Engine::open(lesson.model, options, terminalProgress());
        const Facts facts = decodeLesson(lesson, engines[lesson.model], terminalProgress());
        print(QString("# %1\n\n").arg(lesson.title));
        for (std::size_t index = 0; index < lesson.steps.size(); ++index) {
            const LessonStep& step = lesson.steps[index];
            const LessonSentence& sentence = lesson.sentenceOf(step.scene);
            const RehearsedStep rehearsed = rehearse(step, facts);
            const QString number = QString::number(index + 1);
            print(QString("## %1. %2\n%3 %4\n\n%5\n")
                      .arg(number, step.title, sentence.text, sentence.meaning, rehearsed.script));
            claims += rehearsed.claims;
            for (const QString& fault : rehearsed.faults)
                faults << QString("%1, step %2: %3").arg(path, number, fault);
        }
    }
    if (!faults.isEmpty())
        throw Error("Not everything holds for what was decoded:\n" + faults.join('\n'));
    printNote(QString("All %1 claims hold, and every task can be solved.").arg(claims));
}

const Command kLessons("lessons", "Print a lesson with its answers, and check its claims", runLessons);

} // namespace
} // namespace beamscope
