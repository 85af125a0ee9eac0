// Writes the evidence that the second reader's risks are computed from, for fit_reader.py.
//
//   reader_benchmark PAIRS FEATURES [MODEL]
//       PAIRS has two language codes, a source and a translation on each line, parted by tabs. For each it prints a
//       JSON object with the words, and appends their features to FEATURES as float32: the source's words, the
//       translation's, then the whole pair. With a MODEL the words are the model's, and carry its risks.

#include "core/analysis/evidence.h"
#include "core/text/text_file.h"
#include "core/translation/engine.h"
#include "core/translation/second_reader.h"

#include <QCoreApplication>
#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>

#include <cstdio>

namespace beamscope::reader_benchmark {

/// Start and end in code points, then the given values.
QJsonArray wordAt(Span span, const QString& text, double link, double weight, double risk) {
    const auto codePoints = [&text](int end) {
        return static_cast<int>(std::ranges::count_if(text.left(end), [](QChar c) { return !c.isLowSurrogate(); }));
    };
    return {codePoints(span.start), codePoints(span.end), link, weight, risk};
}

void write(const Evidence& evidence, QFile& file) {
    const Review& review = evidence.review;
    const ReaderEvidence& reader = evidence.reader.value();
    const Alignment& links = reader.links;
    QJsonArray source;
    for (int i = 0; const SourceWord& word : review.sourceWords) {
        const int j = links.targetOf(i);
        source << wordAt(word.span, review.source, j, links.targets > 0 ? links.at(i, j) : 0, word.omissionRisk);
        ++i;
    }
    QJsonArray target;
    for (int j = 0; const TargetWord& word : review.targetWords) {
        const int i = links.sourceOf(j);
        target << wordAt(word.span, review.target, i, links.sources > 0 ? links.at(i, j) : 0, word.additionRisk);
        ++j;
    }
    for (const std::vector<Features>& rows : {reader.sourceWords, reader.targetWords, {reader.whole}})
        for (const Features& row : rows)
            file.write(reinterpret_cast<const char*>(row.data()), std::ssize(row) * sizeof(float));
    const QJsonObject line{{"source", source},
                           {"target", target},
                           {"width", static_cast<int>(reader.sourceWords.at(0).size())},
                           {"whole", static_cast<int>(reader.whole.size())}};
    std::puts(QJsonDocument(line).toJson(QJsonDocument::Compact).constData());
}

void run(const QStringList& arguments) {
    if (arguments.size() < 3)
        throw UsageError("See the top of reader_benchmark.cpp for the arguments.");
    const QStringList lines = readLines(arguments[1]);
    QFile features(arguments[2]);
    if (!features.open(QIODevice::WriteOnly))
        throw Error(features.errorString());
    const std::shared_ptr<const Reader> reader = openReader({.threads = 1});
    const Engine engine = arguments.size() > 3 ? Engine::open(arguments[3], {.threads = 1}) : Engine();

    constexpr int linesAtOnce = 64;
    for (qsizetype first = 0; first < lines.size(); first += linesAtOnce) {
        std::vector<TextPair> pairs;
        std::vector<LanguagePair> languages;
        for (const QString& line : lines.mid(first, linesAtOnce)) {
            const QStringList fields = line.split('\t');
            languages.push_back({fields.value(0), fields.value(1)});
            pairs.push_back({fields.value(2), fields.value(3)});
        }
        const Checker checker{.model = engine.model.get(), .attention = engine.settings.attention};
        std::vector<Evidence> all = evidenceOf(checker, pairs, ReviewDepth::Quick, {});
        for (std::size_t i = 0; i < all.size(); ++i)
            all[i].languages = languages[i];
        addReadings(*reader, all, {});
        for (const Evidence& evidence : all)
            write(evidence, features);
    }
}

} // namespace beamscope::reader_benchmark

int main(int argc, char** argv) try {
    const QCoreApplication application(argc, argv);
    beamscope::reader_benchmark::run(QCoreApplication::arguments());
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
