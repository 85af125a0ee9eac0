#include "core/analysis/why_not.h"

#include "core/analysis/difference.h"
#include "core/search/decoding.h"

#include <algorithm>
#include <numeric>

namespace beamscope {
namespace {

/// Another system's translation may hold a few characters that this model cannot write. It is scored without them,
/// and they are named in `dropped`. A text that is mostly such is left as it is, to be refused.
QString writablePart(const Model& model, const QString& translation, QStringList& dropped) {
    const SplitText split = model.splitTarget(translation.simplified());
    QString text = split.text;
    for (auto piece = split.pieces.rbegin(); piece != split.pieces.rend(); ++piece) {
        if (piece->unknown) {
            dropped.prepend("“" + piece->span.of(split.text) + "”");
            text.remove(piece->span.start, piece->span.length());
        }
    }
    dropped.removeDuplicates();
    return 2 * text.size() > split.text.size() ? text : translation;
}

/// The same text can be split into pieces in several ways. If the search wrote it, its way counts.
std::vector<Token> tokensOfMine(const Model& model, const Trace& trace, const QString& translation) {
    std::vector<Token> tokens = typedTokens(model, translation);
    tokens.push_back(model.endToken());
    const QString text = model.text(tokens);
    for (const Hypothesis& hypothesis : trace.hypotheses(trace.lastStep()))
        if (hypothesis.finished && model.text(hypothesis.tokens) == text)
            return hypothesis.tokens;
    return tokens;
}

bool atLeastAsGood(const Hypothesis& found, const Hypothesis& mine) {
    return found.finished && found.score.total() >= mine.score.total();
}

/// Follows the user's translation through the beams, to its rank or to the step that dropped it.
void followMine(const Trace& trace, WhyNot& answer) {
    int slot = -1;
    for (int step = 0; step <= trace.lastStep(); ++step) {
        const Entry& mine = answer.forced.steps[std::min(step, answer.forced.lastStep())]->beam.front();
        const std::vector<Entry>& beam = trace.steps[step]->beam;
        const auto found = std::ranges::find_if(
            beam, [&](const Entry& entry) { return entry.parent == slot && entry.token == mine.token; });
        if (found == beam.end()) {
            answer.lostAt = step;
            answer.lostBy = beam.back().score - mine.score;
            return;
        }
        slot = found - beam.begin();
    }
    if (trace.steps.back()->beam[slot].finished) {
        const std::vector<int> ranking = trace.ranking(trace.lastStep());
        answer.rank = std::ranges::find(ranking, slot) - ranking.begin();
    }
}

/// Doubles the beam until it succeeds, then narrows down. A larger beam is not always a better one, so the size is one
/// that works, not always the smallest. Returns the largest size tried.
int findBeam(const Model& model, const Sentence& sentence, SearchOptions options, const Steering& steering,
             const Progress& progress, WhyNot& answer) {
    const int largest = std::min(kMaxBeam, std::max(kLargestTriedBeam, 2 * options.beam));
    for (int failed = options.beam; failed < (answer.beam ? *answer.beam - 1 : largest);) {
        options.beam = answer.beam ? (failed + *answer.beam) / 2 : std::min(largest, 2 * failed);
        const Trace trace = steeredSearch(model, sentence, options, steering, progress);
        if (const Hypothesis winner = trace.winner(); atLeastAsGood(winner, answer.mine)) {
            answer.beam = options.beam;
            answer.beamText = model.text(winner.tokens);
        } else {
            failed = options.beam;
        }
    }
    return largest;
}

std::vector<Preference> preferencesBetween(const Model& model, const Hypothesis& winner, const Hypothesis& mine) {
    const SplitText winnerSplit = model.join(winner.tokens);
    const SplitText mineSplit = model.join(mine.tokens);
    const auto logProbBefore = [](const Hypothesis& hypothesis, const SplitText& split, int word) {
        const auto first = hypothesis.tokenLogProbs.begin();
        return std::accumulate(first, first + (word > 0 ? split.words[word - 1].endPiece : 0), 0.0);
    };
    // A choice of words also changes how likely the shared words after it are, so they count towards it.
    std::vector<Preference> preferences;
    double counted = 0;
    const std::vector<WordChange> changes = diffWords(winnerSplit, mineSplit);
    for (std::size_t i = 0; i < changes.size(); ++i) {
        const double upToNext = i + 1 == changes.size() ? winner.measures.logProb - mine.measures.logProb
                                                        : logProbBefore(winner, winnerSplit, changes[i + 1].firstA) -
                                                              logProbBefore(mine, mineSplit, changes[i + 1].firstB);
        preferences.push_back({changes[i].a, changes[i].b, upToNext - counted});
        counted = upToNext;
    }
    std::ranges::stable_sort(preferences, std::greater(), &Preference::logProb);
    return preferences;
}

QString scoreGap(double value) {
    return QString::number(value, std::abs(value) < 0.1 ? 'g' : 'f', 2);
}

QString whyLower(const WhyNot& answer, const SplitText& source, const QString& subject) {
    const Margin& margin = answer.margin;
    QString text = subject + QString(" scores %1 less, so the search is not to blame. ").arg(scoreGap(margin.lead));
    if (margin.lead - margin.model > margin.model) {
        QStringList words;
        for (const MarginTerm& term : largestTerms(margin, source, 3))
            if (term.word >= 0 && term.value > 0)
                words << "“" + source.wordText(term.word) + "”";
        text +=
            "The other covers the source better" + (words.isEmpty() ? "." : ", above all " + words.join(", ") + '.');
    } else if (answer.winner.measures.logProb < answer.mine.measures.logProb) {
        text += subject + " is likelier, but length normalisation favours the other, which is longer.";
    } else {
        QStringList places;
        for (const Preference& place : answer.preferences) {
            const QString theirs = place.winner.of(answer.winnerText);
            const QString mine = place.mine.of(answer.mineText);
            if (place.logProb <= 0 || places.size() == 2)
                break;
            places << (theirs.isEmpty() ? QString("to leave out “%1”").arg(mine)
                       : mine.isEmpty() ? QString("to add “%1”").arg(theirs)
                                        : QString("“%1” to “%2”").arg(theirs, mine));
        }
        text += QString("The model prefers %1.").arg(places.isEmpty() ? "the other" : places.join(", and "));
    }
    if (margin.swapAlpha)
        text += QString(" The two swap places at α = %1.").arg(*margin.swapAlpha, 0, 'f', 2);
    return text;
}

QString whyLost(const Model& model, const WhyNot& answer, int largestBeam, const QString& subject) {
    if (!answer.lostAt)
        return subject + " was still in the beam when the search reached its length limit. Raise the limit.";
    const int step = *answer.lostAt;
    const SplitText split = model.join(answer.mine.tokens);
    const QString word = split.wordText(split.pieces[std::min<int>(step, split.pieces.size() - 1)].word);
    const QString text =
        subject + QString(" %1, but the search lost it at step %2 (%3), by %4. ")
                      .arg(answer.winner.finished ? "scores " + scoreGap(-answer.margin.lead) + " more" : "is finished",
                           QString::number(step + 1), word.isEmpty() ? "after its last word" : "“" + word + "”",
                           scoreGap(answer.lostBy));
    if (!answer.beam)
        return text + QString("No beam that was tried, up to %1, finds it.").arg(largestBeam);
    if (answer.beamText == answer.mineText)
        return text + QString("Beam %1 finds it.").arg(*answer.beam);
    return text + QString("Beam %1 finds one that scores higher still: “%2”")
                      .arg(QString::number(*answer.beam), answer.beamText);
}

bool breaksSteering(const Model& model, PrefixTree& tree, const std::vector<Token>& tokens, const Steering& steering) {
    const Constraints constraints = constraintsFor(model, steering);
    std::shared_ptr<Prefix> prefix = tree.root();
    for (const Token token : tokens) {
        if (prefix->length < constraints.prefix.size() ? token != constraints.prefix[prefix->length]
                                                       : constraints.forbids && constraints.forbids(*prefix, token))
            return true;
        if (token != model.endToken())
            prefix = tree.child(prefix, token);
    }
    return false;
}

} // namespace

Trace forcedTrace(const Sentence& sentence, const SearchOptions& options, std::vector<Token> tokens,
                  const Progress& progress) {
    Trace trace = search(sentence.tree, options, {.prefix = std::move(tokens)}, progress.stop);
    progress.check();
    return trace;
}

WhyNot whyNot(const Model& model, const Sentence& sentence, const Trace& trace, const QString& translation,
              const Steering& steering, const Progress& progress, const QString& system) {
    const QString subject = system.isEmpty() ? "Yours" : "This translation";
    WhyNot answer;
    QStringList dropped;
    answer.forced = forcedTrace(sentence, trace.options,
                                tokensOfMine(model, trace, writablePart(model, translation, dropped)), progress);
    answer.mine = answer.forced.winner();
    answer.winner = trace.winner();
    answer.mineText = model.join(answer.mine.tokens).text;
    answer.winnerText = model.join(answer.winner.tokens).text;
    answer.margin = marginBetween(answer.winner, answer.mine, trace.options.scoring.final, trace.options,
                                  sentence.source, sentence.attention);
    answer.preferences = preferencesBetween(model, answer.winner, answer.mine);
    followMine(trace, answer);

    if (answer.rank == 0) {
        answer.summary = subject + " is the one that the search chose.";
    } else if (atLeastAsGood(answer.winner, answer.mine)) {
        answer.verdict = WhyNot::Verdict::ScoresLower;
        answer.summary = (answer.rank ? QString("The search found it, as hypothesis %1. ").arg(*answer.rank + 1) : "") +
                         whyLower(answer, sentence.source, subject);
    } else if (breaksSteering(model, *sentence.tree, answer.mine.tokens, steering)) {
        answer.verdict = WhyNot::Verdict::LostInSearch;
        answer.summary = subject + " would win, but the forced prefix or a ban rules it out.";
    } else {
        answer.verdict = WhyNot::Verdict::LostInSearch;
        const int largest = answer.lostAt ? findBeam(model, sentence, trace.options, steering, progress, answer) : 0;
        answer.summary = whyLost(model, answer, largest, subject);
    }
    if (!dropped.isEmpty())
        answer.summary += QString(" This model cannot write %1, so it was scored without.").arg(dropped.join(" or "));
    if (!system.isEmpty())
        answer.summary += QString(" This says nothing about the search of the system that wrote %1.").arg(system);
    return answer;
}

} // namespace beamscope
