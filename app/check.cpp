#include "command_line.h"
#include "commands.h"
#include "terminal.h"

#include "core/analysis/file_check.h"
#include "core/formats/format.h"
#include "core/terms/glossary.h"
#include "core/terms/glossary_files.h"
#include "core/text/columns.h"
#include "core/text/language_code.h"
#include "core/wording/file_check.h"
#include "core/wording/findings.h"
#include "core/wording/review_json.h"

#include <numeric>

namespace beamscope {
namespace {

void parseCheck(CommandLine& line) {
    line.addPositional("FILE", "A PO or XLIFF file, in place of --source and --target.");
    line.addValue("source", "FILE", "The source, a sentence or paragraph on each line.");
    line.addValue("target", "FILE", "The translations, line for line. Give it several times to compare systems.");
    line.addValue("kind", "KIND,...", "Keep only these kinds of finding, such as omission,number.");
    line.addValue("min-confidence", "P", "Keep only findings that are at least this sure, from 0 to 1.", "0");
    line.addValue("fail-above", "PERCENT", "Fail if more than this share of any file's lines has a finding.", "100");
    line.addValue("glossary", "FILE", "Terms that the translations must use: TBX, CSV or TSV.");
    line.addFlag("no-model", "Use no translation model, even if one for these languages is at hand. It is quicker.");
    line.addFlag("json", "Print one object for each line, with every word's risk.");
    line.addValue("encoding", "NAME", "The files' encoding, if it is not Unicode.");
    line.addModelOptions();
    line.parse();
    if (line.has("model") && line.has("no-model"))
        throw UsageError("--model and --no-model cannot go together.");
    if (!line.positionals().isEmpty() && (line.has("source") || line.has("target")))
        throw UsageError("Give either one bilingual file, or --source and --target.");
}

double numberUpTo(const CommandLine& line, const QString& name, double highest) {
    const double value = line.number(name);
    if (value < 0 || value > highest)
        throw UsageError(QString("--%1 must be from 0 to %2.").arg(name).arg(highest));
    return value;
}

FindingFilter filterOf(const CommandLine& line) {
    FindingFilter filter{.leastConfidence = numberUpTo(line, "min-confidence", 1)};
    for (const QString& name : line.values("kind").join(',').split(',', Qt::SkipEmptyParts)) {
        const std::optional<FindingKind> kind = findingKindNamed(name.trimmed());
        if (!kind) {
            QStringList known;
            for (int i = 0; i < kFindingKinds; ++i)
                known << nameOf(static_cast<FindingKind>(i));
            throw UsageError(QString("\"%1\" is no kind of finding. They are: %2.").arg(name, known.join(", ")));
        }
        filter.kinds.add(*kind);
    }
    return filter;
}

/// What a command line asks to have checked.
struct CheckInput {
    ParallelFiles files;
    QStringList paths;        ///< of the translations
    std::vector<int> numbers; ///< each pair's line in its file
    LanguagePair languages;   ///< as far as the user or the file names them

    explicit CheckInput(const CommandLine& line) : languages{line.modelOptions().from, line.modelOptions().to} {
        if (!line.positionals().isEmpty()) {
            readBilingual(openSourceFile(line.positionals().front(), {.encoding = line.value("encoding")}));
            return;
        }
        const QString source = line.required("source");
        line.required("target");
        paths = line.values("target");
        files = ParallelFiles::read(source, paths, line.value("encoding"));
        numbers.resize(files.source.size());
        std::iota(numbers.begin(), numbers.end(), 1);
    }

    void readBilingual(const SourceFile& file) {
        if (formatOf(file).kind != Format::Bilingual)
            throw UsageError(QString("%1 holds one language only. Use --source and --target.").arg(file.name));
        const FileProse prose = readProse(file);
        paths = {file.name};
        files.targets.emplace_back();
        for (const TranslatedPair& pair : prose.translated) {
            if (std::max(pair.source.size(), pair.target.size()) > kMaxCheckedCharacters)
                throw Error(
                    QString("Line %1 has a text of over %2 characters.").arg(pair.line).arg(kMaxCheckedCharacters));
            files.source << pair.source;
            files.targets.front() << pair.target;
            numbers.push_back(pair.line);
        }
        languages = {languages.from.isEmpty() ? normalLanguageCode(prose.from) : languages.from,
                     languages.to.isEmpty() ? normalLanguageCode(prose.to) : languages.to};
    }
};

Judges judgesFor(CommandLine& line, const CheckInput& input) {
    const LanguagePair languages = input.files.languages(input.languages);
    const ModelOptions options = line.modelOptions();
    line.needReader(false); // the judges open it, whichever model there is
    std::optional<Engine> engine;
    if (line.has("model")) {
        engine = line.openEngine(input.files.source.mid(0, 100).join('\n'));
    } else if (const QString name = line.has("no-model") ? QString() : modelAtHand(languages); !name.isEmpty()) {
        ModelOptions forPair = line.modelOptions();
        forPair.from = languages.from;
        forPair.to = languages.to;
        engine = Engine::open(name, forPair, terminalProgress());
    }
    if (engine)
        engine->settings.attention = line.attention(engine->settings);
    Judges judges =
        Judges::gather(languages, engine ? std::make_shared<Engine>(*engine) : nullptr, options, terminalProgress());
    if (engine && !judges.engine)
        printNote(QString("%1 is not used: it translates other languages than these files have.").arg(engine->name));
    if (const QString limits = limitsOf(judges); !limits.isEmpty())
        printNote(limits);
    return judges;
}

std::optional<Glossary> glossaryOf(const CommandLine& line, const LanguagePair& languages) {
    std::vector<Term> terms;
    for (const QString& path : line.values("glossary"))
        std::ranges::move(readGlossary(path, languages.from, languages.to), std::back_inserter(terms));
    return terms.empty() ? std::nullopt : std::optional(Glossary(std::move(terms), languages.from, languages.to));
}

void printFindings(const QString& place, const Review& review) {
    for (const Finding& finding : review.findings)
        print(QString("%1: %2 (%3): “%4”. %5\n")
                  .arg(place, titleOf(finding), QString::number(finding.confidence, 'f', 2),
                       review.textOf(finding).simplified(), reasonOf(finding)));
}

void printSummary(const Judges& judges, const QStringList& systems, const std::vector<Tally>& tallies,
                  const KindSet& checked) {
    printNote(QString("%1. Checked: %2.").arg(describeJudges(judges), listOf(checked)));
    if (tallies.size() == 1)
        return printNote(
            QString("Lines with findings: %1 of %2.").arg(tallies.front().flagged).arg(tallies.front().lines));
    QList<int> numberColumns(systems.size());
    std::iota(numberColumns.begin(), numberColumns.end(), 1);
    print('\n' + columnsText(tallyTable(systems, tallies), 0, numberColumns));
}

void runCheck(const QStringList& arguments) {
    CommandLine line(arguments, "Finds what any system's translations leave out, repeat, invent or change.");
    parseCheck(line);
    const FindingFilter filter = filterOf(line);
    const double allowed = numberUpTo(line, "fail-above", 100);
    const CheckInput input(line);
    const Judges judges = judgesFor(line, input);

    const std::optional<Glossary> glossary = glossaryOf(line, judges.languages);
    Checker checker = judges.checker();
    checker.glossary = glossary ? &*glossary : nullptr;

    const QStringList systems = systemNames(input.paths);
    std::vector<Tally> tallies(systems.size());
    KindSet checked;
    const auto deliver = [&](int index, std::vector<Review> reviews) {
        for (int system = 0; Review & review : reviews) {
            std::erase_if(review.findings, [&filter](const Finding& finding) { return !filter.passes(finding); });
            tallies[system].addLine(review.findings);
            checked = review.checked;
            if (line.has("json")) {
                QJsonObject object = toJson(review);
                object["line"] = input.numbers[index];
                object["file"] = input.paths[system];
                printJson(object);
            } else {
                printFindings((systems.size() > 1 ? systems[system] + ':' : "") + QString::number(input.numbers[index]),
                              review);
            }
            ++system;
        }
    };
    checkFiles(checker, input.files, deliver, terminalProgress());
    if (!line.has("json"))
        printSummary(judges, systems, tallies, checked);

    // A job that asked for a verdict must not pass because less was checked than it meant.
    if (line.has("fail-above") && !judges.readerProblem.isEmpty())
        throw Error("The check is incomplete without the second reader. Pass --no-reader to accept that.");
    for (int system = 0; system < systems.size(); ++system)
        if (tallies[system].percentFlagged() > allowed)
            throw Error(QString("%1 has findings on %2% of its lines, and --fail-above allows %3%.")
                            .arg(systems[system], QString::number(tallies[system].percentFlagged(), 'f', 1),
                                 QString::number(allowed)));
}

const Command checkCommand("check", "Find what given translations leave out, invent or change", runCheck);

} // namespace
} // namespace beamscope
