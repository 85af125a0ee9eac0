#include "command_line.h"
#include "commands.h"
#include "terminal.h"

#include "core/analysis/checks.h"
#include "core/analysis/file_check.h"
#include "core/wording/findings.h"
#include "core/wording/review_json.h"

namespace beamscope {
namespace {

void printFindings(std::size_t index, const Review& review) {
    for (const Finding& finding : review.findings) {
        const QString words = review.textOf(finding);
        print(QString("%1: %2 (%3): “%4”. %5\n")
                  .arg(QString::number(index + 1), titleOf(finding.kind), QString::number(finding.confidence, 'f', 2),
                       words, reasonOf(finding)));
    }
}

void runCheck(const QStringList& arguments) {
    CommandLine line(arguments, "Finds what any system's translations leave out, repeat, invent or change.");
    line.addValue("source", "FILE", "The source, a sentence or paragraph on each line.");
    line.addValue("target", "FILE", "The translations, line for line.");
    line.addFlag("json", "Print one object for each line, with every word's risk.");
    line.addValue("encoding", "NAME", "The files' encoding, if it is not Unicode.");
    line.addModelOptions();
    line.parse();

    const auto files = ParallelFiles::read(line.required("source"), {line.required("target")}, line.value("encoding"));
    const Engine engine = line.openEngine();
    int flagged = 0;
    const auto deliver = [&](int index, const std::vector<Review>& reviews) {
        const Review& review = reviews.front();
        flagged += review.findings.empty() ? 0 : 1;
        if (line.has("json"))
            printJson(toJson(review));
        else
            printFindings(index, review);
    };
    const ModelInfo& info = engine.model->info();
    checkFiles({engine.model.get(), nullptr, {info.from, info.to}, line.attention(engine.settings)}, files, deliver,
               terminalProgress());
    if (!line.has("json"))
        printNote(QString("Lines with findings: %1 of %2.").arg(flagged).arg(files.source.size()));
}

const Command checkCommand("check", "Find omissions and repetitions in given translations", runCheck);

} // namespace
} // namespace beamscope
