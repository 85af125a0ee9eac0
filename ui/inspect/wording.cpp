#include "ui/inspect/wording.h"

#include "core/evaluation/run_spec.h"
#include "core/translation/engine.h"
#include "ui/common/text.h"

namespace beamscope {
namespace {

struct ScoringWords {
    const char* title;
    const char* help;
};

/// In the order of kScorings.
constexpr std::array<ScoringWords, kScorings.size()> kScoringWords{{
    {"Probability only (base)", "Ranks by log P alone. Every token lowers it, so short translations are favoured."},
    {"Length norm (LN)", "Divides log P by a measure of length. It rewards any extra word, translated or invented."},
    {"Coverage penalty (CP)", "Searches by log P, then punishes source words with less than 1 in the last beam."},
    {"CP at every step", "Applies the coverage penalty while searching, so it also decides what is pruned."},
    {"Coverage score (CS)", "Rewards attention on every source word at every step, with a floor and no ceiling."},
    {"CS as reranking",
     "Searches by log P and uses the coverage score only on the last beam. What was pruned is lost."},
    {"LN + CP", "Length normalisation while searching, and the coverage penalty on the last beam."},
    {"LN + CS", "Length normalisation and the coverage score, both at every step."},
    {"LN + CP + CS", "Length normalisation and the coverage score at every step, and the penalty on the last beam."},
}};

const ScoringWords& wordsOfScoring(const Scoring& scoring) {
    return kScoringWords[std::ranges::find(kScorings, scoring) - kScorings.begin()];
}

QString nearestLosers(const Inspection& inspection, int step) {
    const Step& at = *inspection.trace.steps[step];
    QString lines = at.losers.empty() ? QString() : QObject::tr("\n\nNearest losers at this step, and their margin:");
    for (const Entry& loser : at.losers) {
        std::vector<Token> tokens = step == 0 ? std::vector<Token>() : inspection.trace.tokens(step - 1, loser.parent);
        if (loser.length > step)
            tokens.push_back(loser.token);
        const QString text = inspection.text(tokens) + (loser.finished ? " ■" : "");
        lines += QString("\n%1   %2")
                     .arg(formatNumber(loser.score - at.beam.back().score, 3),
                          text.size() > 40 ? "…" + text.right(39) : text);
    }
    return lines;
}

} // namespace

QString scoringTitle(const Scoring& scoring) {
    return wordsOfScoring(scoring).title;
}

QString scoringHelp(const Scoring& scoring) {
    return wordsOfScoring(scoring).help;
}

QString scoreFormula(const SearchOptions& options) {
    const Terms terms = options.scoring.final;
    QString formula = terms.ln ? "log P / LN" : "log P";
    if (terms.cs)
        formula = QString("%1·%2 + %3·c").arg(formatNumber(1 - options.alpha), formula, formatNumber(options.alpha));
    if (terms.cp)
        formula += QString(" +\u00A0%1·CP").arg(formatNumber(options.cpWeight));
    return "s = " + formula;
}

QString formulaLegend(const SearchOptions& options, bool weighted) {
    const Scoring& scoring = options.scoring;
    QStringList lines;
    if (scoring.final.cs)
        lines << QString("c = Σ %1log max(coverage, %2)").arg(weighted ? "weight · " : "", formatNumber(options.beta));
    if (scoring.final.ln)
        lines << QString("LN = ((%1 + length) / %2)%3")
                     .arg(options.lnOffset)
                     .arg(options.lnOffset + 1)
                     .arg(options.lnWeight == 1 ? QString() : "^" + QString::number(options.lnWeight));
    if (scoring.final.cp)
        lines << "CP = Σ log min(coverage, 1)";
    if (scoring.final != scoring.step)
        lines << QObject::tr("%1 ranks the last beam only").arg(scoring.final.cs != scoring.step.cs ? "c" : "CP");
    return lines.isEmpty() ? QObject::tr("The model's probability alone") : lines.join('\n');
}

QString nodeTip(const InspectState& state, const BeamNode& node) {
    const Inspection& inspection = node.slot < 0 ? state.mine()->inspection : *state.inspection();
    const int step = node.column - 1;
    const QString title =
        QObject::tr("%1   (probability %2)")
            .arg(node.text.isEmpty() ? QObject::tr("a space") : node.text, formatPercent(node.probability));
    if (inspection.imported)
        return inspection.hasTokenScores() ? plainTip({}, title) : QString();
    const Entry& entry = inspection.trace.steps[step]->beam[std::max(0, node.slot)];
    QString text = QObject::tr("Step %1: score %2, log P %3.")
                       .arg(QString::number(step + 1), formatNumber(entry.score), formatNumber(entry.measures.logProb));
    if (node.slot < 0)
        return plainTip(text + QObject::tr("\nYour translation. The search never held this prefix."), title);
    text +=
        QObject::tr("\nPlace %1 of %2 in the beam.").arg(node.slot + 1).arg(inspection.trace.steps[step]->beam.size());
    if (node.guided)
        text += QObject::tr(" Put here by the glossary.");
    if (node.lastAlive < inspection.trace.lastStep())
        text += QObject::tr(" The last of its line is pruned at step %1.").arg(node.lastAlive + 2);
    return plainTip(text + nearestLosers(inspection, step), title);
}

QString treeLegend() {
    return QObject::tr("Blue leads, dark is in the beam and faded was pruned (×); ■ has finished. A percentage is a "
                       "token's probability, and a thicker line is likelier. +2 stands for two folded branches. Orange "
                       "is a given translation.");
}

QString wrappedLegend() {
    return QObject::tr("The winner runs along the line. Another hypothesis leaves it where it differs, and rejoins it "
                       "where the words agree again. Its bold number is its rank, and a percentage is the probability "
                       "of the first word. Blue is the selected one; ■ has finished, and × was pruned.");
}

QString coverageLegend() {
    return QObject::tr("Each bar is the attention that its word has had. The solid line is 1, about one target word's "
                       "worth, and the dashed one the floor β.");
}

QString settingsText(const Inspection& inspection) {
    const SearchOptions& options = inspection.trace.options;
    QStringList parts{inspection.model == kTeachingModel ? QObject::tr("teaching model") : inspection.model,
                      scoringTitle(options.scoring), weightsText(options).trimmed()};
    if (inspection.imported)
        parts << QObject::tr("%1 imported hypotheses, reranked").arg(options.beam);
    else
        parts << QObject::tr("beam %1").arg(options.beam)
              << QObject::tr("attention %1").arg(inspection.attention.toString());
    parts.removeAll(QString());
    return parts.join(" · ");
}

} // namespace beamscope
