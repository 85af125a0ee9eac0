// Prints the evidence that the risks of words are computed from, for fit_findings.py.
//
//   evidence_benchmark MODEL SOURCE TARGET
//       one JSON object for each line of the two files

#include "core/analysis/file_check.h"
#include "core/analysis/model_evidence.h"
#include "core/analysis/sentence_pairs.h"
#include "core/translation/engine.h"

#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonDocument>

#include <cmath>
#include <cstdio>

namespace beamscope::evidence_benchmark {

QJsonArray rounded(const Features& features) {
    QJsonArray array;
    for (const float value : features)
        array << std::round(value * 1e3) / 1e3;
    return array;
}

QJsonObject wordAt(Span span, const QString& line) {
    const auto codePoints = [&line](int end) { return line.left(end).toUcs4().size(); };
    return {{"start", codePoints(span.start)}, {"end", codePoints(span.end)}};
}

/// What a Quick review would have found: its doubt is the first of a Thorough one's.
Scrutinised asQuick(Scrutinised scrutinised) {
    scrutinised.doubts.resize(findDoubts(scrutinised.aligned, ReviewDepth::Quick).size());
    scrutinised.intended = {};
    return scrutinised;
}

struct Line {
    QJsonArray source;
    QJsonArray target;

    void add(const TextPair& pair, const SpanPair& place, const Scrutinised& scrutinised) {
        const Aligned& aligned = scrutinised.aligned;
        const qsizetype before = source.size();
        const std::vector<Features> thorough = omissionEvidence(scrutinised);
        const std::vector<Features> quick = omissionEvidence(asQuick(scrutinised));
        for (int i = 0; i < aligned.words.sources; ++i) {
            QJsonObject word = wordAt(aligned.source.words[i].span.moved(place.source.start), pair.source);
            word["thorough"] = rounded(thorough[i]);
            word["quick"] = rounded(quick[i]);
            word["coverage"] = aligned.words.coverage(i);
            source << word;
        }
        const std::vector<Features> added = additionEvidence(scrutinised);
        for (int j = 0; j + 1 < aligned.words.targets && aligned.words.sources > 0; ++j) {
            QJsonObject word = wordAt(aligned.target.words[j].span.moved(place.target.start), pair.target);
            word["thorough"] = rounded(added[j]);
            word["link"] = before + aligned.words.sourceOf(j);
            word["weight"] = aligned.words.at(aligned.words.sourceOf(j), j);
            target << word;
        }
    }
};

void run(const QStringList& arguments) {
    if (arguments.size() != 4)
        throw UsageError("See the top of evidence_benchmark.cpp for the arguments.");
    const Engine engine = Engine::open(arguments[1]);
    const auto files = ParallelFiles::read(arguments[2], {arguments[3]});
    std::vector<TextPair> pairs;
    for (qsizetype line = 0; line < files.source.size(); ++line)
        pairs.push_back({files.source[line], files.targets.front()[line]});
    constexpr std::size_t linesAtOnce = 32;
    for (std::size_t first = 0; first < pairs.size(); first += linesAtOnce) {
        const auto some = std::span(pairs).subspan(first, std::min(linesAtOnce, pairs.size() - first));
        std::vector<std::vector<SpanPair>> places;
        std::vector<TextPair> parts;
        for (const TextPair& pair : some)
            for (const SpanPair& place : places.emplace_back(pairSentences(*engine.model, pair.source, pair.target)))
                parts.push_back({place.source.of(pair.source), place.target.of(pair.target)});
        const auto scrutinised =
            scrutiniseGiven(*engine.model, engine.settings.attention, parts, ReviewDepth::Thorough);
        auto next = scrutinised.begin();
        for (std::size_t i = 0; i < some.size(); ++i) {
            Line line;
            for (const SpanPair& place : places[i])
                line.add(some[i], place, *next++);
            const QJsonObject object{{"source", line.source}, {"target", line.target}};
            std::puts(QJsonDocument(object).toJson(QJsonDocument::Compact).constData());
        }
    }
}

} // namespace beamscope::evidence_benchmark

int main(int argc, char** argv) try {
    const QCoreApplication application(argc, argv);
    beamscope::evidence_benchmark::run(QCoreApplication::arguments());
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
