#include "ui/inspect/beam_places.h"

#include "core/search/decoding.h"
#include "legibility.h"
#include "tests/support/scripted_model.h"
#include "tests/support/test.h"
#include "ui/inspect/wrapped_beam.h"
#include "ui/theme.h"

#include <QApplication>

namespace beamscope::beam_layout_test {

/// A search over a random tree. Every third token continues a word.
std::shared_ptr<const Inspection> randomSearch(unsigned seed, const SearchOptions& options) {
    Inspection inspection{
        .source = SplitText::from("a b c d e", {{1, {0, 1}}, {2, {2, 3}}, {3, {4, 5}}, {4, {6, 7}}, {5, {8, 9}}}),
        .trace = search(test::randomTree(seed), options),
        .endToken = test::kScriptedEnd};
    for (Token token = 1; token < 40; ++token)
        inspection.pieces[token] = QString(token % 3 == 0 ? "" : " ") + QString(1 + token % 7, 'w');
    return std::make_shared<const Inspection>(std::move(inspection));
}

std::vector<Token> tokensOf(const BeamLayout& layout, int node) {
    std::vector<Token> tokens;
    for (; node > 0; node = layout.nodes[node].parent)
        tokens.insert(tokens.begin(), layout.nodes[node].token);
    return tokens;
}

double widthOf(const QString& label, bool bold) {
    return (bold ? 8.0 : 7.0) * label.size();
}

/// No two labels overlap, and no edge drops through a label or a line.
void verifyPlanar(const BeamLayout& layout, const BeamPlaces& places) {
    for (int a = 1; a < layout.nodes.size(); ++a) {
        const NodeBox& box = places.boxes[a];
        const NodeBox& parent = places.boxes[layout.nodes[a].parent];
        for (int b = 1; b < layout.nodes.size() && box.row >= 0; ++b) {
            const NodeBox& other = places.boxes[b];
            const NodeBox& before = places.boxes[layout.nodes[b].parent];
            if (a != b && other.row == box.row)
                QVERIFY(other.right <= box.left || box.right <= other.left);
            if (other.row > parent.row && other.row < box.row)
                QVERIFY(box.fork < (before.row == other.row ? before.left : other.left) || box.fork > other.right);
        }
        QVERIFY(box.row < 0 ? !layout.nodes[a].pinned : box.row >= parent.row && parent.row >= 0);
    }
}

class BeamLayoutTest : public QObject {
    Q_OBJECT
private slots:
    void theWrappedBeamSpellsAnySelectedHypothesisAndNothingOverlaps() {
        Typeface typeface;
        typeface.setFont(scaledFont(QApplication::font(), 1));
        for (unsigned seed = 0; seed < 40; ++seed) {
            InspectState state;
            state.show(
                randomSearch(seed, {.scoring = kScorings[seed % 9], .beam = 1 + static_cast<int>(seed * 7 % 30)}));
            const QSizeF room(220 + 20 * seed, 80 + 37 * (seed % 10));
            for (const int step : {0, static_cast<int>(seed % 7), state.trace().lastStep()}) {
                state.setStep(step);
                state.selectRank(seed % state.rows().size());
                const Drawing drawing = WrappedBeam::of(state, typeface, room).drawing;
                std::vector<QRectF> labels;
                std::map<int, QString> selected;
                for (const Drawing::Text& text : drawing.texts) {
                    labels.push_back(text.rect);
                    QVERIFY(QRectF({}, drawing.size).adjusted(-1, -1, 1, 1).contains(text.rect));
                    if (text.firstWord < text.endWord)
                        selected[text.firstWord] = text.text;
                }
                QVERIFY(!test::anyOverlap(labels));
                QString spelled;
                for (const auto& [word, text] : selected)
                    spelled += (spelled.isEmpty() ? "" : " ") + text;
                if (state.hypothesis().finished && !spelled.contains("…"))
                    QCOMPARE(spelled, state.target().text);
            }
        }
    }

    void drawsTheLeadersWithoutOverlapOrCrossing() {
        for (unsigned seed = 0; seed < 60; ++seed) {
            InspectState state;
            state.show(
                randomSearch(seed, {.scoring = kScorings[seed % 9], .beam = 1 + static_cast<int>(seed * 7 % 40)}));
            const Trace& trace = state.trace();
            const BeamLayout layout = BeamLayout::of(state, {.leaders = 4});

            for (const Arrangement arrangement : {Arrangement::Steps, Arrangement::Words}) {
                const BeamPlaces places = BeamPlaces::of(
                    layout, {.arrangement = arrangement, .width = widthOf, .mostRows = static_cast<int>(seed % 3 * 4)});
                verifyPlanar(layout, places);
                QCOMPARE(places.boxes[layout.nodeAt(state.selected())].row, 0);
            }
            for (int step = 0; step <= trace.lastStep(); ++step) {
                const std::vector<int> ranking = trace.ranking(step);
                for (int rank = 0; rank < std::min<int>(4, ranking.size()); ++rank)
                    QCOMPARE(tokensOf(layout, layout.nodeAt({step, ranking[rank]})), trace.tokens(step, ranking[rank]));
            }
        }
    }

    void prunedBranchesGiveWayWhenRoomIsShort() {
        InspectState state;
        state.show(randomSearch(3, {.beam = 12}));
        const BeamLayout layout = BeamLayout::of(state, {.leaders = 5});
        const BeamPlaces all = BeamPlaces::of(layout, {Arrangement::Words, widthOf});
        const BeamPlaces few =
            BeamPlaces::of(layout, {.arrangement = Arrangement::Words, .width = widthOf, .mostRows = 4});
        QVERIFY(few.rows < all.rows);
        for (int node = 0; node < layout.nodes.size(); ++node) {
            const std::vector<int>& children = layout.nodes[node].children;
            const auto hidden = std::ranges::count_if(children, [&](int child) { return few.boxes[child].row < 0; });
            if (few.boxes[node].row >= 0)
                QCOMPARE(few.boxes[node].folded, layout.nodes[node].folded + hidden);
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
