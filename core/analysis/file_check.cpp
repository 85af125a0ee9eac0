#include "core/analysis/file_check.h"

#include "core/analysis/checks/stretches.h"
#include "core/common/files.h"
#include "core/model/reader/reader.h"
#include "core/text/language_detection.h"
#include "core/text/text_file.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace beamscope {
namespace {

/// Text reviewed together: enough to fill the batches, little enough to deliver results steadily.
constexpr int kCharactersAtOnce = 8000;
constexpr int kFarthestSlip = 3;

qsizetype linesWithoutBlankEnd(const QStringList& lines) {
    qsizetype count = lines.size();
    while (count > 0 && lines[count - 1].trimmed().isEmpty())
        --count;
    return count;
}

/// The line from which the lengths of two files' lines agree better if the files are counted from their ends, or 0 if
/// the files are too short to tell.
qsizetype partingLine(const QStringList& a, const QStringList& b) {
    const qsizetype count = std::min(a.size(), b.size());
    const double ratio = std::log((a.join(' ').size() + 1.0) * b.size() / (b.join(' ').size() + 1.0) / a.size());
    const auto misfit = [&](qsizetype i, qsizetype j) {
        return std::abs(std::log((a[i].size() + 5.0) / (b[j].size() + 5.0)) - ratio);
    };
    qsizetype best = 0;
    double sum = 0;
    double least = 0;
    for (qsizetype i = 0; i < count; ++i) {
        sum += misfit(i, i) - misfit(i + a.size() - count, i + b.size() - count);
        if (sum < least) {
            least = sum;
            best = i + 1;
        }
    }
    constexpr double clearGain = 2;
    return -least > clearGain || sum - least > clearGain ? best + 1 : 0;
}

std::optional<QString> languageOfMost(const QStringList& lines) {
    constexpr qsizetype sampled = 30;
    QStringList sample;
    for (qsizetype i = 0; i < lines.size(); i += lines.size() / sampled + 1)
        sample << lines[i].left(120);
    return detectLanguage(sample.join('\n'));
}

/// If a doubtful translation is much closer to the source of a line nearby, that explains all else.
void lookForSlip(const Reader& reader, const QStringList& sources, int line, std::map<int, Reading>& readings,
                 Review& review) {
    const auto readingOf = [&](int at) -> const Reading& {
        if (!readings.contains(at))
            readings[at] = std::move(reader.read({&sources[at], 1}).front());
        return readings[at];
    };
    const Reading target = std::move(reader.read({&review.target, 1}).front());
    double closest = std::max(0.6, similarity(readingOf(line), target) + 0.2);
    for (int at = std::max(0, line - kFarthestSlip); at <= line + kFarthestSlip && at < sources.size(); ++at) {
        if (const double here = similarity(readingOf(at), target); here > closest) {
            closest = here;
            review.findings = {{FindingKind::Slip,
                                false,
                                spanOver(lexicalTargetWords(review)),
                                {"slipped", {QString::number(at + 1), QString::number(at - line)}},
                                0.98}};
        }
    }
}

} // namespace

ParallelFiles ParallelFiles::read(const QString& sourcePath, const QStringList& targetPaths, const QString& encoding) {
    ParallelFiles files{readLines(sourcePath, encoding, kMaxCheckedCharacters)};
    qsizetype shortest = files.source.size();
    for (const QString& path : targetPaths) {
        const QStringList& target = files.targets.emplace_back(readLines(path, encoding, kMaxCheckedCharacters));
        const qsizetype sources = linesWithoutBlankEnd(files.source);
        const qsizetype targets = linesWithoutBlankEnd(target);
        if (sources > target.size() || targets > files.source.size()) {
            const qsizetype parting = partingLine(files.source.first(sources), target.first(targets));
            throw Error(QString("%1 has %2 lines and %3 has %4. They must match line for line%5.")
                            .arg(nameOfFile(sourcePath), QString::number(sources), nameOfFile(path),
                                 QString::number(targets),
                                 parting == 0 ? QString() : QString(", and seem to part near line %1").arg(parting)));
        }
        shortest = std::min(shortest, target.size());
    }
    qsizetype count = shortest;
    for (const QStringList& target : files.targets)
        count = std::max(count, linesWithoutBlankEnd(target));
    files.source.resize(count);
    for (QStringList& target : files.targets)
        target.resize(count);
    return files;
}

LanguagePair ParallelFiles::languages(LanguagePair given) const {
    if (given.from.isEmpty())
        given.from = languageOfMost(source).value_or(QString());
    // A file in the source's language is not translated, and says nothing of the language that was wanted.
    for (const QStringList& target : targets)
        if (given.to.isEmpty())
            if (const std::optional<QString> found = languageOfMost(target); found && found != given.from)
                given.to = *found;
    return given;
}

void checkFiles(const Checker& checker, const ParallelFiles& files,
                const std::function<void(int, std::vector<Review>)>& deliver, const Progress& progress) {
    constexpr double slipDoubt = 0.2;
    // With the second reader beside it, the model's further tests add little but time.
    const ReviewDepth depth = checker.reads() ? ReviewDepth::Quick : ReviewDepth::Thorough;
    const auto lines = static_cast<int>(files.source.size());
    for (int line = 0; line < lines;) {
        progress.report("Checking", line, lines);
        std::vector<TextPair> pairs;
        int end = line;
        for (qsizetype characters = 0; end < lines && characters < kCharactersAtOnce; ++end) {
            for (const QStringList& target : files.targets) {
                pairs.push_back({files.source[end], target[end]});
                characters += std::max(files.source[end].size(), target[end].size()) + 10;
            }
        }
        std::vector<Review> reviews = review(checker, pairs, depth, progress);
        std::map<int, Reading> readings;
        for (auto next = reviews.begin(); line < end; ++line) {
            std::vector<Review> own;
            while (own.size() < files.targets.size()) {
                Review& review = own.emplace_back(std::move(*next++));
                if (!checker.reads() || lines == 1)
                    continue;
                review.checked.add(FindingKind::Slip);
                if (!review.findings.empty() && review.doubt > slipDoubt)
                    lookForSlip(*checker.reader, files.source, line, readings, review);
            }
            progress.check();
            deliver(line, std::move(own));
        }
    }
    progress.report("Checking", lines, lines);
}

} // namespace beamscope
