#include "explain_report.h"

#include "core/analysis/difference.h"
#include "core/evaluation/run_spec.h"
#include "core/evaluation/summary_text.h"
#include "core/model/model_settings.h"
#include "core/text/columns.h"
#include "core/wording/findings.h"
#include "core/wording/mends.h"
#include "core/wording/review_json.h"

#include <cmath>

namespace beamscope {
namespace {

constexpr int kListedHypotheses = 10;
constexpr int kListedMarginWords = 5;

QString fixed(double value, int decimals = 2) {
    return QString::asprintf("%.*f", decimals, value);
}

QString searchText(const SearchOptions& options) {
    const QString weights = weightsText(options);
    return QString("%1, beam %2").arg(nameOf(options.scoring)).arg(options.beam) +
           (weights.isEmpty() ? "" : ", " + weights);
}

QJsonValue countedFromOne(const std::optional<int>& index) {
    return index ? QJsonValue(*index + 1) : QJsonValue();
}

QString findingLine(const Review& review, const Finding& finding) {
    return QString("  %1: “%2” (confidence %3). %4\n")
        .arg(titleOf(finding), review.textOf(finding), fixed(finding.confidence), reasonOf(finding));
}

QJsonObject repairJson(const Repair& repair) {
    static const QStringList kinds{"hypothesis", "search", "split"};
    return {{"kind", kinds[static_cast<int>(repair.kind)]},
            {"title", titleOf(repair)},
            {"translation", repair.review.target},
            {"settings", toJson(repair.options)},
            {"bans", QJsonArray::fromStringList(repair.steering.bans)},
            {"no_repeats", repair.steering.noRepeats}};
}

QString mapLetter(int cell) {
    static const QString letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    if (cell < 0)
        return "·";
    return letters[cell % letters.size()] +
           (cell < letters.size() ? QString() : QString::number(cell / letters.size()));
}

} // namespace

ExplainReport::ExplainReport(const Model& model, const Sentence& sentence, const Trace& trace, const Review& review)
    : model_(model), sentence_(sentence), trace_(trace), review_(review), json_(toJson(review)) {
    json_["settings"] = toJson(trace.options);
    json_["hypotheses"] = hypothesesJson(trace, model);
    text_ =
        columnsText({{"Source", review.source}, {"Translation", review.target}, {"Search", searchText(trace.options)}});

    std::vector<QStringList> rows{{"", "score", "log P", "c", ""}};
    for (const Hypothesis& hypothesis : trace.hypotheses(trace.lastStep()))
        if (rows.size() <= kListedHypotheses)
            rows.push_back({QString::number(rows.size()), fixed(hypothesis.score.total(), 3),
                            fixed(hypothesis.measures.logProb), fixed(hypothesis.measures.coverageScore),
                            model.text(hypothesis.tokens) + (hypothesis.finished ? "" : " (unfinished)")});
    text_ += "\nHypotheses\n" + columnsText(rows, 2, {0, 1, 2, 3});
}

void ExplainReport::addFindings(const std::vector<std::vector<Repair>>& repairs) {
    text_ += review_.findings.empty() ? "\nNo findings. Checked: " + listOf(review_.checked) + ".\n" : "\nFindings\n";
    QJsonArray findings = json_["findings"].toArray();
    for (std::size_t i = 0; i < review_.findings.size(); ++i) {
        text_ += findingLine(review_, review_.findings[i]);
        if (repairs.empty())
            continue;
        QJsonArray offered;
        for (const Repair& repair : repairs[i]) {
            text_ += QString("    %1: %2\n").arg(titleOf(repair), repair.review.target);
            offered << repairJson(repair);
        }
        if (offered.isEmpty())
            text_ += "    None of the repairs that were tried removes it.\n";
        QJsonObject finding = findings[i].toObject();
        finding["repairs"] = offered;
        findings[i] = finding;
    }
    json_["findings"] = findings;
}

QString ExplainReport::marginText(const Margin& margin) const {
    std::vector<QStringList> rows;
    for (const MarginTerm& term : largestTerms(margin, sentence_.source, kListedMarginWords))
        rows.push_back({signedText(term.value, 3), term.label});
    rows.push_back({signedText(margin.lead, 3), "Lead"});
    return columnsText(rows, 2, {0});
}

QJsonObject ExplainReport::marginJson(const Margin& margin) const {
    QJsonArray words;
    for (int word = 0; word < margin.coverage.size(); ++word)
        words << QJsonObject{{"text", sentence_.source.wordText(word)},
                             {"coverage", margin.coverage[word]},
                             {"penalty", margin.penalty[word]}};
    return {{"model", margin.model},
            {"words", words},
            {"lead", margin.lead},
            {"swap_alpha", margin.swapAlpha ? QJsonValue(*margin.swapAlpha) : QJsonValue()}};
}

void ExplainReport::addMargin(int rankA, int rankB, const Margin& margin) {
    text_ += QString(rankA < rankB ? "\nWhy %1 beats %2\n" : "\nWhy %1 loses to %2\n").arg(rankA).arg(rankB);
    text_ += marginText(margin);
    if (margin.lead != 0 && (margin.lead < 0) == (rankA < rankB))
        text_ += "  A finished hypothesis ranks above an unfinished one, whatever their scores.\n";
    if (margin.swapAlpha)
        text_ += QString("  They swap places at α = %1.\n").arg(fixed(*margin.swapAlpha, 3));
    QJsonObject object = marginJson(margin);
    object["between"] = QJsonArray{rankA, rankB};
    json_["margin"] = object;
}

void ExplainReport::addWhyNot(const WhyNot& answer, const Review& ofMine, const QString& modelName) {
    text_ += "\nWhy not mine\n  " + answer.summary + '\n';
    text_ += QString("  This is the search of %1. If another system wrote your translation, it says nothing about that "
                     "system's search.\n")
                 .arg(modelName);
    QJsonArray places;
    std::vector<QStringList> rows{{"log P", "the winner's", "yours"}};
    for (const Preference& place : answer.preferences) {
        rows.push_back(
            {signedText(place.logProb, 2), place.winner.of(answer.winnerText), place.mine.of(answer.mineText)});
        places << QJsonObject{{"winner", rows.back()[1]}, {"mine", rows.back()[2]}, {"log_prob", place.logProb}};
    }
    if (answer.verdict != WhyNot::Verdict::Wins) {
        text_ += "\nThe winner's lead over mine\n" + marginText(answer.margin) + '\n' + columnsText(rows, 2, {0});
        text_ += ofMine.findings.empty() ? "\nNo findings in mine.\n" : "\nFindings in mine\n";
        for (const Finding& finding : ofMine.findings)
            text_ += findingLine(ofMine, finding);
    }
    static const QStringList verdicts{"wins", "scores-lower", "lost-in-search"};
    json_["mine"] = QJsonObject{{"verdict", verdicts[static_cast<int>(answer.verdict)]},
                                {"summary", answer.summary},
                                {"search_by", modelName},
                                {"hypothesis", toJson(answer.mine, model_)},
                                {"findings", toJson(ofMine)["findings"]},
                                {"rank", countedFromOne(answer.rank)},
                                {"lost_at_step", countedFromOne(answer.lostAt)},
                                {"lost_by", answer.lostAt ? QJsonValue(answer.lostBy) : QJsonValue()},
                                {"beam", answer.beam ? QJsonValue(*answer.beam) : QJsonValue()},
                                {"beam_translation", answer.beam ? QJsonValue(answer.beamText) : QJsonValue()},
                                {"margin", marginJson(answer.margin)},
                                {"preferences", places}};
}

void ExplainReport::addNextWords(const std::vector<Alternative>& words) {
    QJsonArray list;
    std::vector<QStringList> rows;
    for (const Alternative& word : words) {
        rows.push_back({fixed(100 * std::exp(word.logProb), 1) + '%', word.text.isEmpty()         ? "(the end)"
                                                                      : word.text.startsWith(' ') ? word.text.mid(1)
                                                                                                  : "…" + word.text});
        list << QJsonObject{{"text", word.text}, {"log_prob", word.logProb}};
    }
    text_ += "\nNext words\n" + columnsText(rows, 2, {0});
    json_["next"] = list;
}

void ExplainReport::addMap(const WinnerMap& map) {
    QJsonArray alphas;
    QJsonArray betas;
    QJsonArray cells;
    std::vector<QStringList> rows{{"β \\ α"}};
    for (const double alpha : map.alphas) {
        alphas << alpha;
        rows.front() << QString::number(alpha);
    }
    for (int row = 0; row < map.betas.size(); ++row) {
        QStringList letters{QString::number(map.betas[row])};
        QJsonArray indices;
        for (int column = 0; column < map.alphas.size(); ++column) {
            letters << mapLetter(map.at(column, row));
            indices << (map.at(column, row) < 0 ? QJsonValue() : QJsonValue(map.at(column, row)));
        }
        rows.insert(rows.begin() + 1, letters); // β rises upwards, as in the window
        betas << map.betas[row];
        cells.append(indices);
    }
    QJsonArray winners;
    std::vector<QStringList> legend;
    for (const std::vector<Token>& tokens : map.winners) {
        legend.push_back({mapLetter(winners.size()), model_.text(tokens)});
        winners << legend.back()[1];
    }
    if (std::ranges::count(map.cells, WinnerMap::kRunaway) > 0)
        legend.push_back({mapLetter(WinnerMap::kRunaway), "The search ran on, and was given up."});
    const QString scoring = nameOf(map.options.scoring);
    text_ += "\nWhich translation wins, by " + scoring + '\n' + columnsText(rows, 2) + '\n' + columnsText(legend, 2);
    json_["map"] =
        QJsonObject{{"scoring", scoring}, {"alphas", alphas}, {"betas", betas}, {"cells", cells}, {"winners", winners}};
}

void ExplainReport::addComparison(const Model& otherModel, const Trace& otherTrace, const Review& otherReview) {
    const QString& ours = review_.target;
    const QString& theirs = otherReview.target;
    QJsonArray changes;
    QString marked; // as wdiff writes it
    int copied = 0;
    for (const WordChange& change :
         diffWords(model_.join(trace_.winner().tokens), otherModel.join(otherTrace.winner().tokens))) {
        const QString gone = change.a.of(ours);
        const QString come = change.b.of(theirs);
        marked += Span{copied, change.a.start}.of(ours) + (gone.isEmpty() ? " " : "[-" + gone + "-]") +
                  (come.isEmpty() ? "" : "{+" + come + "+}");
        copied = change.a.end;
        changes << QJsonObject{{"from", gone}, {"to", come}};
    }
    const Parting parting = partingOf(trace_, model_, otherTrace, otherModel);
    text_ += "\nVersus\n" + columnsText({{"Search", searchText(otherTrace.options)},
                                         {"Translation", theirs},
                                         {"Changes", changes.isEmpty() ? "none" : marked + ours.mid(copied)},
                                         {"Parting", describe(parting)}},
                                        2);
    for (const Finding& finding : otherReview.findings)
        text_ += findingLine(otherReview, finding);

    QJsonObject object = toJson(otherReview);
    object["settings"] = toJson(otherTrace.options);
    object["changes"] = changes;
    object["beams_part_at_step"] = countedFromOne(parting.beams);
    object["leaders_part_at_step"] = countedFromOne(parting.leaders);
    object["winners_part_at_step"] = countedFromOne(parting.winners);
    json_["versus"] = object;
}

} // namespace beamscope
