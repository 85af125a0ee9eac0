// Turns each rule and strategy of the text pipeline off in turn, and measures what that changes.
//
//   rules_benchmark MODEL EVERY SOURCE REFERENCE [RULE...]
//
// It takes every EVERY-th line of the two files. Rules for what such files seldom hold are measured on text made from
// them: wrapped paragraphs, words in capitals, soft hyphens, addresses, no final stop, the names in them, and the
// references as sources. For each rule it prints how many lines change, and their chrF and how many have a wrong
// quantity or a lost code, with and without it.

#include "core/evaluation/metrics.h"
#include "core/text/inline_codes.h"
#include "core/text/matching.h"
#include "core/text/quantities.h"
#include "core/text/text_file.h"
#include "core/translation/strategies.h"
#include "core/translation/text_translation.h"

#include <QCoreApplication>

#include <cstdio>

namespace beamscope {
namespace {

using Corpus = std::vector<TextPair>;

struct Setup {
    Translator translator;
    LayoutOptions layout;
    bool codes = true;
};

struct Outcome {
    Layout layout;
    QString text;
    bool mended = false;
    bool bare = true; ///< the model read the source as it is, and what it wrote stands
};

Layout layoutOf(const Setup& setup, const QString& source) {
    Layout layout = findLayout(source, setup.layout);
    for (Segment& segment : layout.segments)
        if (!setup.codes)
            segment.codes.clear();
    return layout;
}

std::vector<Outcome> translateAll(const Setup& setup, const Corpus& corpus) {
    std::vector<Outcome> outcomes;
    std::vector<Segment> segments;
    std::vector<std::size_t> owners;
    for (const TextPair& pair : corpus) {
        std::ranges::copy(outcomes.emplace_back(Outcome{layoutOf(setup, pair.source)}).layout.segments,
                          std::back_inserter(segments));
        owners.resize(segments.size(), outcomes.size() - 1);
    }
    translateSegments(setup.translator, segments, [&](int index, const Translation& translation) {
        Outcome& outcome = outcomes[owners[index]];
        const auto isBare = [&](const Passage& one) {
            return one.modelSource == translation.source() && one.modelTarget == translation.text();
        };
        static const QRegularExpression separator(
            R"(\d[.,]\d|[ÄÖÀÊÎëï])"); // what is put right before the output is kept
        outcome.text += segments[index].gap + (segments[index].gap.isEmpty() ? " " : "") + translation.text();
        outcome.mended = outcome.mended || !translation.mends.empty();
        outcome.bare = outcome.bare && std::ranges::any_of(translation.passages, isBare) &&
                       !translation.text().contains(separator);
    });
    for (Outcome& outcome : outcomes)
        outcome.text = (outcome.text + outcome.layout.tail).simplified();
    return outcomes;
}

Corpus asGiven(const Corpus& lines) {
    return lines;
}

/// Paragraphs of four lines, wrapped at 72 columns.
Corpus asDocuments(const Corpus& lines) {
    Corpus paragraphs;
    for (std::size_t first = 0; first + 4 <= lines.size() / 3; first += 4) {
        TextPair& paragraph = paragraphs.emplace_back();
        LayoutWriter writer;
        for (std::size_t i = first; i < first + 4; ++i) {
            paragraph.source += writer.add(i == first ? "" : " ", lines[i].source, {72, "\n"});
            paragraph.target += lines[i].target + ' ';
        }
    }
    return paragraphs;
}

/// Every fourth line that has a match, with the first one changed.
Corpus edited(const Corpus& lines, const char* pattern, const std::function<TextPair(const TextPair&, Span)>& edit) {
    const QRegularExpression wanted(pattern);
    Corpus corpus;
    for (std::size_t i = 0; i < lines.size(); i += 4)
        if (const QRegularExpressionMatch match = wanted.match(lines[i].source); match.hasMatch())
            corpus.push_back(edit(lines[i], spanOf(match)));
    return corpus;
}

Corpus withCapitals(const Corpus& lines) {
    return edited(lines, R"(\b[a-z]{5,}\b)", [](TextPair pair, Span word) {
        pair.source.replace(word.start, word.length(), word.of(pair.source).toUpper());
        return pair;
    });
}

Corpus withSoftHyphens(const Corpus& lines) {
    return edited(lines, R"(\b[a-z]{7,}\b)", [](TextPair pair, Span word) {
        pair.source.insert(word.start + 3, QChar::SoftHyphen);
        return pair;
    });
}

Corpus withAddresses(const Corpus& lines) {
    return edited(lines, R"(\b[a-z]{5,}(?=\.$))", [](const TextPair& pair, Span word) {
        const QString address = QString(" (https://example.org/the-%1?page=news).").arg(word.of(pair.source));
        return TextPair{pair.source.chopped(1) + address, pair.target.chopped(1) + address};
    });
}

Corpus withoutStops(const Corpus& lines) {
    return edited(lines, R"(\.$)", [](const TextPair& pair, Span) {
        return TextPair{pair.source.chopped(1), pair.target.chopped(1)};
    });
}

/// The pairs of capitalised words that a reference keeps, each alone.
Corpus namesAlone(const Corpus& lines) {
    static const QRegularExpression name(R"((?<=[a-z,] )[A-Z][a-z]+ [A-Z][a-z]+)");
    Corpus corpus;
    for (const TextPair& pair : lines)
        for (const QRegularExpressionMatch& match : name.globalMatch(pair.source))
            if (pair.target.contains(match.captured()))
                corpus.push_back({match.captured(), match.captured()});
    return corpus;
}

Corpus alreadyTranslated(const Corpus& lines) {
    return edited(lines, "^", [](const TextPair& pair, Span) { return TextPair{pair.target, pair.target}; });
}

struct Rule {
    QString name;
    Corpus (*corpus)(const Corpus&) = asGiven;
    void (*turnOff)(Setup&) = nullptr; ///< if the translator does not know it by name
    bool mendsOnly = false;
};

std::vector<Rule> allRules() {
    std::vector<Rule> rules{
        {"unwrapping", asDocuments, [](Setup& s) { s.layout.breaks = LineBreaks::Keep; }},
        {"abbreviations", asGiven, [](Setup& s) { s.layout.language.clear(); }},
        {"codes", withAddresses, [](Setup& s) { s.codes = false; }},
        {"capitals", withCapitals},
        {"invisibles", withSoftHyphens},
        {"names", namesAlone},
        {"other-languages", alreadyTranslated},
        {"unknown-words"},
        {"number-format"},
        {"final-stop", withoutStops},
        {"unknown-letters", asGiven, [](Setup& s) { s.translator.engine.settings.quirks.unknownLetters.clear(); }},
        {"reliable-length", asGiven, [](Setup& s) { s.translator.engine.settings.quirks.reliableLength = 400; }},
        {"clause-by-clause", asGiven, [](Setup& s) { s.translator.engine.settings.quirks.clauseByClause = false; }},
        {"next-hypothesis", asGiven, nullptr, true},
        {"uncovered", asGiven, nullptr, true}};
    for (const Strategy& strategy : strategies())
        if ((strategy.use & Strategy::Translating) != 0)
            rules.push_back({strategy.name, asGiven, nullptr, true});
    return rules;
}

void measure(const Rule& rule, const Setup& with, const Corpus& corpus, const std::vector<Outcome>& outcomes) {
    Setup without = with;
    without.translator.without << rule.name;
    if (rule.turnOff != nullptr)
        rule.turnOff(without);
    // Only lines on which something acted can change.
    const bool ofLayout = without.layout != with.layout || !without.codes;
    Corpus touched;
    QStringList before;
    for (std::size_t i = 0; i < corpus.size(); ++i) {
        const Outcome& outcome = outcomes[i];
        if (ofLayout ? layoutOf(without, corpus[i].source) != outcome.layout
                     : outcome.mended || (!rule.mendsOnly && !outcome.bare)) {
            touched.push_back(corpus[i]);
            before << outcome.text;
        }
    }
    const std::vector<Outcome> after = translateAll(without, touched);
    const Engine& engine = with.translator.engine;
    std::array<MetricCounts, 2> counts;
    std::array<int, 2> wrong{};
    for (std::size_t i = 0; i < touched.size(); ++i) {
        for (int side = 0; side < 2 && before[i] != after[i].text; ++side) {
            const QString& text = side == 0 ? before[i] : after[i].text;
            counts[side] += Reference(touched[i].target.toLower(), BleuTokenizer::Standard).score(text.toLower());
            const auto mismatches =
                compareQuantities(findQuantities(touched[i].source, engine.from()), findQuantities(text, engine.to()));
            const Segment whole = segmentAt(touched[i].source, spanOf(touched[i].source), engine.from());
            const bool lostCode = locateCodes(whole, text).size() < whole.codes.size();
            wrong[side] += lostCode || std::ranges::any_of(mismatches, &QuantityMismatch::certain) ? 1 : 0;
        }
    }
    std::printf("%-18s %6zu %8d %8.1f %8.1f %6d %8d\n", qPrintable(rule.name), corpus.size(), counts[0].sentences,
                counts[0].chrf(), counts[1].chrf(), wrong[0], wrong[1]);
    std::fflush(stdout);
}

void run(const QStringList& arguments) {
    if (arguments.size() < 5)
        throw UsageError("Usage: rules_benchmark MODEL EVERY SOURCE REFERENCE [RULE...]");
    const Engine engine = Engine::open(arguments[1], {.threads = 1});
    const Setup setup{{engine, engine.settings.attention, engine.settings.defaults()}, {engine.from()}};
    const QStringList sources = readLines(arguments[3]);
    const QStringList references = readLines(arguments[4]);
    Corpus lines;
    for (qsizetype i = 0; i < std::min(sources.size(), references.size()); i += std::max(1, arguments[2].toInt()))
        lines.push_back({sources[i], references[i]});

    std::printf("%-18s %6s %8s %8s %8s %6s %8s\n", "rule", "lines", "changed", "chrF", "without", "wrong", "without");
    std::optional<std::vector<Outcome>> given;
    for (const Rule& rule : allRules()) {
        if (arguments.size() > 5 && !arguments.mid(5).contains(rule.name))
            continue;
        if (rule.corpus == asGiven && !given)
            given = translateAll(setup, lines);
        const Corpus corpus = rule.corpus(lines);
        measure(rule, setup, corpus, rule.corpus == asGiven && given ? *given : translateAll(setup, corpus));
    }
}

} // namespace
} // namespace beamscope

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    try {
        beamscope::run(QCoreApplication::arguments());
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
