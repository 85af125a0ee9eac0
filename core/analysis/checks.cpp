#include "core/analysis/evidence.h"

#include "core/analysis/risk_model.h"
#include "core/model/reader/reader.h"
#include "core/text/language_detection.h"
#include "core/text/words.h"

#include <algorithm>
#include <map>

namespace beamscope {
namespace {

template <typename Word>
std::vector<Span> spansOf(const std::vector<Word>& words) {
    std::vector<Span> spans(words.size());
    std::ranges::transform(words, spans.begin(), &Word::span);
    return spans;
}

/// Where no attention has, the reader's links say which words go together, and how much of each is covered.
void takeLinks(Review& review, const Alignment& links) {
    for (int i = 0; i < links.sources; ++i) {
        review.sourceWords[i].coverage = static_cast<float>(links.coverage(i));
        if (links.targets > 0)
            review.sourceWords[i].target = review.targetWords[links.targetOf(i)].span;
    }
    for (int j = 0; j < links.targets && links.sources > 0; ++j)
        review.targetWords[j].source = review.sourceWords[links.sourceOf(j)].span;
}

/// Turns the reader's evidence into risks, and weighs the model's in where there are any.
void weighReading(Evidence& evidence) {
    static const RiskModel omission("reader-omission");
    static const RiskModel addition("reader-addition");
    static const RiskModel meaning("reader-meaning");
    static const RiskModel jointOmission("joint-omission");
    static const RiskModel jointAddition("joint-addition");
    const auto jointly = [&evidence](const RiskModel& joint, double readers, double models) {
        return static_cast<float>(evidence.model ? joint({logOdds(readers), logOdds(models)}) : readers);
    };
    Review& review = evidence.review;
    ReaderEvidence& reader = *evidence.reader;
    if (!evidence.model)
        takeLinks(review, reader.links);
    for (int i = 0; SourceWord & word : review.sourceWords)
        word.omissionRisk = jointly(jointOmission, omission(reader.sourceWords[i++]), word.omissionRisk);
    for (int j = 0; TargetWord & word : review.targetWords) {
        const Features& features = reader.targetWords[j++];
        word.additionRisk = jointly(jointAddition, addition(features), word.additionRisk);
        reader.meaningRisks.push_back(meaning(features));
        word.doubt = std::max(word.doubt, static_cast<float>(reader.meaningRisks.back()));
    }
}

/// The mean of three measures: the share of each side's letters that is at risk, and how far apart their meanings lie.
double doubtOf(const Evidence& evidence) {
    const auto shareAtRisk = [](const auto& words, auto risk) {
        double atRisk = 0;
        double letters = 1;
        for (const auto& word : words) {
            atRisk += word.span.length() * (word.*risk);
            letters += word.span.length();
        }
        return atRisk / letters;
    };
    const double shares = shareAtRisk(evidence.review.sourceWords, &SourceWord::omissionRisk) +
                          shareAtRisk(evidence.review.targetWords, &TargetWord::doubt);
    return evidence.reader ? (shares + std::clamp(1 - evidence.reader->similarity, 0.0, 1.0)) / 3 : shares / 2;
}

std::vector<Review> finishReviews(const Checker& checker, std::vector<Evidence> all, const Progress& progress) {
    if (checker.reads())
        addReadings(*checker.reader, all, progress);
    std::vector<Review> reviews;
    for (Evidence& evidence : all) {
        progress.check();
        if (evidence.reader)
            weighReading(evidence);
        for (TargetWord& word : evidence.review.targetWords)
            word.doubt = std::max(word.doubt, word.additionRisk);
        evidence.glossary = checker.glossary;
        evidence.review.doubt = doubtOf(evidence);
        reviews.push_back(conclude(std::move(evidence)));
    }
    return reviews;
}

} // namespace

bool readerKnows(const LanguagePair& languages) {
    const auto mayKnow = [](const QString& language) { return language.isEmpty() || Reader::knows(language); };
    return mayKnow(languages.from) && mayKnow(languages.to);
}

Evidence textEvidence(const QString& source, const QString& target, const LanguagePair& languages) {
    Evidence evidence{{source, target}, languages};
    for (const Span word : findWords(source))
        evidence.review.sourceWords.push_back({word});
    for (const Span word : findWords(target))
        evidence.review.targetWords.push_back({word});
    return evidence;
}

void addReadings(const Reader& reader, std::span<Evidence> all, const Progress& progress) {
    std::map<std::pair<QString, QString>, std::size_t> places; // several translations of one source are common
    std::vector<QString> texts;
    QStringList languages;
    const auto placeOf = [&](const QString& text, const QString& language) {
        const auto [entry, added] = places.try_emplace({text, language}, texts.size());
        if (added) {
            texts.push_back(text);
            languages << language;
        }
        return entry->second;
    };
    std::vector<std::pair<std::size_t, std::size_t>> sides;
    for (const Evidence& evidence : all)
        sides.emplace_back(placeOf(evidence.review.source, evidence.languages.from),
                           placeOf(evidence.review.target, evidence.languages.to));
    const std::vector<Reading> readings = reader.read(texts, progress, languages);
    for (auto side = sides.begin(); Evidence & evidence : all) {
        progress.check();
        const Review& review = evidence.review;
        evidence.reader = compareReadings({review.source, evidence.languages.from, spansOf(review.sourceWords),
                                           readings[side->first], reader.toneAxes()},
                                          {review.target, evidence.languages.to, spansOf(review.targetWords),
                                           readings[side->second], reader.toneAxes()});
        ++side;
    }
}

Review checkText(const QString& source, const QString& target, const LanguagePair& languages, Author author) {
    Evidence evidence = textEvidence(source, target, languages);
    evidence.author = author;
    return conclude(std::move(evidence));
}

std::vector<Review> review(const Checker& checker, std::span<const Translated> translations, ReviewDepth depth,
                           const Progress& progress) {
    return finishReviews(checker, evidenceOf(checker, translations, depth, progress), progress);
}

std::vector<Review> review(const Checker& checker, std::span<const TextPair> pairs, ReviewDepth depth,
                           const Progress& progress) {
    return finishReviews(checker, evidenceOf(checker, pairs, depth, progress), progress);
}

Review reviewWithoutModel(const QString& source, const QString& target, const Reader* reader,
                          const Progress& progress) {
    const LanguagePair languages{detectLanguage(source).value_or(QString()),
                                 detectLanguage(target).value_or(QString())};
    const TextPair pair{source, target};
    return review({nullptr, reader, languages}, std::span(&pair, 1), ReviewDepth::Thorough, progress).front();
}

} // namespace beamscope
