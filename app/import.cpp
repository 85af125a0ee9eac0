#include "command_line.h"
#include "commands.h"
#include "core/storage/n_best_file.h"
#include "core/translation/case_file.h"
#include "core/translation/reader_alignment.h"
#include "core/translation/second_reader.h"
#include "terminal.h"

namespace beamscope {
namespace {

constexpr int kMostImportedSentences = 1000;

void runImport(const QStringList& arguments) {
    CommandLine line(arguments,
                     "Reranks another toolkit's n-best lists, and prints each sentence's winner. With --output "
                     "they go into a case file, for the window and for export.");
    line.addPositional("FILE", "An n-best list of Moses, Marian or fairseq, or JSON.");
    line.addValue("source", "FILE", "The text that Moses or Marian translated, in the tokens that it aligned.");
    line.addValue("output", "CASE", "A .beamscope file to write.");
    line.addValue("first", "N", "The first sentence to take.", "1");
    line.addValue("count", "N", "How many to take. Default: all.");
    line.addFlag("no-reader",
                 "Leave a list that has no attention without coverage, instead of aligning it with the second reader.");
    line.addSearchOptions();
    line.parse();
    if (line.positionals().isEmpty())
        throw UsageError("Give the file to import. See \"beamscope import --help\".");
    const QString output = line.value("output");
    if (line.has("output") && !output.endsWith('.' + kCaseSuffix, Qt::CaseInsensitive))
        throw UsageError(QString("--output must end in .%1.").arg(kCaseSuffix));
    SearchOptions options = rerankingOptions();
    if (line.has("scoring"))
        options.scoring = scoringNamed(line.value("scoring").toStdString());
    options = line.withSearchFlags(options);

    const NBestFile file(line.positionals().front(), line.value("source"));
    const int first = line.integer("first", 1, file.count()) - 1;
    const int end =
        line.has("count") ? std::min(file.count(), first + line.integer("count", 1, 1 << 30)) : file.count();
    std::shared_ptr<const Reader> reader;
    Case work;
    qint64 weights = 0;
    for (int index = first; index < end; ++index) {
        NBest read = file.sentence(index);
        if (!read.aligned() && !line.has("no-reader")) {
            reader = reader ? reader : openReader({}, terminalProgress());
            read = alignedByReader(std::move(read), *reader);
        }
        const auto list = std::make_shared<const NBest>(std::move(read));
        const auto ranked = std::make_shared<const Inspection>(rerank(list, options));
        print(ranked->text(ranked->trace.winner().tokens).simplified() + '\n');
        if (!line.has("output"))
            continue;
        if ((weights += list->weights()) > NBest::kMostWeights || index - first == kMostImportedSentences)
            throw Error(QString("Only %1 of these sentences fit into one case. Choose them with --first and --count, "
                                "or open the list itself in the window.")
                            .arg(index - first));
        work.inspections.push_back(ranked);
    }
    if (line.has("output"))
        writeCase(output, work);
}

const Command kImportCommand("import", "Rerank another toolkit's hypotheses, and keep them as a case", runImport);

} // namespace
} // namespace beamscope
