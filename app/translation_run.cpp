#include "translation_run.h"

#include "terminal.h"

#include "core/terms/glossary.h"
#include "core/terms/glossary_files.h"
#include "core/terms/memory_files.h"
#include "core/wording/findings.h"
#include "core/wording/review_json.h"

#include <QSet>

namespace beamscope {
namespace {

constexpr int kListedFindings = 10;

std::shared_ptr<const Glossary> glossaryFor(const CommandLine& line, const QString& from, const QString& to) {
    std::vector<Term> terms;
    for (const QString& path : line.values("glossary"))
        std::ranges::move(readGlossary(path, from, to), std::back_inserter(terms));
    QSet<QString> named;
    for (const Term& term : terms)
        named << term.source.toCaseFolded();
    for (Term& term : line.has("no-saved") ? std::vector<Term>() : savedTerms(from, to))
        if (!named.contains(term.source.toCaseFolded()))
            terms.push_back(std::move(term));
    return terms.empty() ? nullptr : std::make_shared<Glossary>(std::move(terms), from, to);
}

/// One with no file, so that what --memory names is not kept.
std::shared_ptr<const Memory> memoryFor(const CommandLine& line, const QString& from, const QString& to) {
    auto saved = std::make_shared<Memory>(line.has("no-saved") ? QString() : Memory::savedPath());
    if (!line.has("memory"))
        return saved;
    auto memory = std::make_shared<Memory>();
    memory->remember(saved->entries());
    for (const QString& path : line.values("memory"))
        memory->remember(readMemoryFile(path, from, to));
    return memory;
}

} // namespace

Translator openTranslator(const CommandLine& line, const QString& sample) {
    const Engine engine = line.openRoute(sample);
    return {.engine = engine,
            .attention = line.attention(engine.settings),
            .options = line.searchOptions(engine.settings),
            .batch = line.integer("batch", 0, 1024),
            .detailed = line.has("json"),
            .glossary = glossaryFor(line, engine.from(), engine.to()),
            .memory = memoryFor(line, engine.from(), engine.to())};
}

void printSegment(const Translation& translation, qsizetype line, const QString& before, const QString& file) {
    QJsonObject object = toJson(translation);
    object["line"] = line;
    object["before"] = before;
    if (translation.remembered)
        object["remembered"] = true;
    if (!file.isEmpty())
        object["file"] = file;
    printJson(object);
}

qsizetype lineEndsIn(QStringView text) {
    return text.count(u'\n') + text.count(u'\r') - text.count(u"\r\n");
}

void Summary::add(const Translation& translation, const QString& place) {
    mends_ += std::ssize(translation.mends);
    remembered_ += translation.remembered ? 1 : 0;
    for (const Finding& finding : translation.review.findings)
        if (findings_++ < kListedFindings)
            listed_
                << QString("%1: %2: “%3”").arg(place, titleOf(finding), translation.review.textOf(finding).left(80));
}

void Summary::printFindings() {
    for (const QString& finding : std::exchange(listed_, {}))
        printNote(finding);
}

void Summary::printCounts() const {
    if (remembered_ > 0)
        printNote(QString("Segments from the memory: %1.").arg(remembered_));
    if (mends_ > 0 || findings_ > kListedFindings)
        printNote(QString("Places mended: %1. Still doubtful: %2. --json shows each.").arg(mends_).arg(findings_));
}

} // namespace beamscope
