#include "ui/inspect/beam_layout.h"

#include "core/search/decoding.h"
#include "tests/support/scripted_model.h"
#include "tests/support/test.h"

#include <set>

namespace beamscope::beam_layout_test {

/// A search over a random tree, in which token n is the word "wn".
std::shared_ptr<const Inspection> randomSearch(unsigned seed, const SearchOptions& options) {
    Inspection inspection{
        .source = SplitText::from("a b c d e", {{1, {0, 1}}, {2, {2, 3}}, {3, {4, 5}}, {4, {6, 7}}, {5, {8, 9}}}),
        .trace = search(test::randomTree(seed), options),
        .endToken = test::kScriptedEnd};
    for (Token token = 1; token < 40; ++token)
        inspection.pieces[token] = QString(" w%1").arg(token);
    return std::make_shared<const Inspection>(std::move(inspection));
}

std::vector<Token> tokensOf(const BeamLayout& layout, int node) {
    std::vector<Token> tokens;
    for (; node > 0; node = layout.nodes[node].parent)
        tokens.insert(tokens.begin(), layout.nodes[node].token);
    return tokens;
}

class BeamLayoutTest : public QObject {
    Q_OBJECT
private slots:
    void drawsTheLeadersWithoutOverlapOrCrossing() {
        for (unsigned seed = 0; seed < 60; ++seed) {
            InspectState state;
            state.show(
                randomSearch(seed, {.scoring = kScorings[seed % 9], .beam = 1 + static_cast<int>(seed * 7 % 40)}));
            const Trace& trace = state.trace();
            const BeamLayout layout = BeamLayout::of(state, {.leaders = 4});

            std::set<std::pair<int, int>> taken;
            for (const BeamNode& a : layout.nodes) {
                QVERIFY(taken.insert({a.column, a.row}).second);
                for (const BeamNode& b : layout.nodes)
                    if (a.column == b.column && a.row < b.row)
                        QVERIFY(layout.nodes[a.parent].row <= layout.nodes[b.parent].row);
            }
            for (int step = 0; step <= trace.lastStep(); ++step) {
                const std::vector<int> ranking = trace.ranking(step);
                for (int rank = 0; rank < std::min<int>(4, ranking.size()); ++rank)
                    QCOMPARE(tokensOf(layout, layout.nodeAt({step, ranking[rank]})), trace.tokens(step, ranking[rank]));
            }
            QCOMPARE(layout.nodes[layout.nodeAt(state.selected())].row, 0);
        }
    }

    void foldsWeakBranchesAndUnfoldsThem() {
        InspectState state;
        state.show(randomSearch(3, {.beam = 30}));
        const BeamLayout folded = BeamLayout::of(state, {.leaders = 2});
        const auto firstWords = std::ranges::count(folded.nodes, 1, &BeamNode::column);
        QCOMPARE(firstWords + folded.nodes[0].folded, 30);
        QCOMPARE(BeamLayout::of(state, {.leaders = 2, .unfolded = {{0, 4}}}).nodes[0].folded,
                 folded.nodes[0].folded - 4);

        state.selectRank(29);
        const BeamLayout withSelection = BeamLayout::of(state, {.leaders = 2});
        QCOMPARE(tokensOf(withSelection, withSelection.nodeAt(state.selected())), state.hypothesis().tokens);
    }

    void marksChangesOfRankAndKeepsTheSelection() {
        InspectState state;
        state.show(randomSearch(5, {.scoring = scoringNamed("cs-rerank"), .beam = 12, .alpha = 0}));
        const std::vector<RankedRow> before = state.rows();
        state.selectRank(3);
        const std::vector<Token> selected = state.hypothesis().tokens;

        const auto reranked = randomSearch(5, {.scoring = scoringNamed("cs-rerank"), .beam = 12, .alpha = 0.9});
        for (int repeat = 0; repeat < 2; ++repeat) { // the same order again keeps the marks
            state.show(reranked);
            QVERIFY(std::ranges::count(state.rows(), 0, &RankedRow::rise) < 12);
            for (int rank = 0; rank < 12; ++rank)
                QCOMPARE(before.at(rank + state.rows()[rank].rise).key, state.rows()[rank].key);
            QCOMPARE(state.hypothesis().tokens, selected);
        }
        state.setStep(0);
        QCOMPARE(state.hypothesis().tokens, std::vector{selected.front()});
    }
};

BEAMSCOPE_TEST(BeamLayoutTest)

} // namespace beamscope::beam_layout_test

#include "beam_layout_test.moc"
