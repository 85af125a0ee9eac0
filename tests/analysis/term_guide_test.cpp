#include "core/analysis/term_guide.h"
#include "core/search/decoding.h"
#include "spelling_model.h"
#include "tests/support/test.h"

namespace beamscope::term_guide_test {

/// Translates word for word, and much prefers "the cat sat on a mat". Its attention says which word it is at.
class GuideTest : public QObject {
    Q_OBJECT
    test::SpellingModel model_{1};

    Sentence sentence(bool later) const {
        const std::vector<Token> liked = model_.splitTarget("the cat sat on a mat").tokens();
        const auto script = [this, liked, later](const std::vector<Token>& prefix) {
            const auto words =
                std::ranges::count_if(prefix, [this](Token token) { return model_.pieceText(token).startsWith(' '); });
            test::Script answer{.attention = std::vector<float>(liked.size())};
            if (const auto at = words - (later ? 1 : 0); at >= 0 && at < liked.size())
                answer.attention[at] = 1;
            const Token best = words < liked.size() ? liked[words] : test::kScriptedEnd;
            for (Token token = 0; token < model_.unknownTarget(); ++token)
                answer.next.push_back({token, token == best ? -0.1F : -9.0F - 0.1F * static_cast<float>(token)});
            return answer;
        };
        return {model_.splitSource("the dog sat at a dog"), {.later = later}, test::scriptedTree(6, script)};
    }

    Trace guided(const std::vector<Term>& terms, bool later, int beam, std::vector<Token> prefix = {}) const {
        const Sentence source = sentence(later);
        return search(source.tree, {.scoring = scoringNamed("base"), .beam = beam},
                      {.prefix = std::move(prefix), .guide = termGuide(model_, source, terms)});
    }

    QString textOf(const Trace& trace) const { return model_.text(trace.winner().tokens); }

private slots:
    void aTermStandsWhereItsSourceIsTranslated_data() {
        QTest::addColumn<bool>("later");
        QTest::addColumn<int>("beam");
        for (const bool later : {false, true})
            for (const int beam : {1, 2, 5})
                QTest::addRow("later %d, beam %d", later ? 1 : 0, beam) << later << beam;
    }
    void aTermStandsWhereItsSourceIsTranslated() {
        QFETCH(bool, later);
        QFETCH(int, beam);
        QCOMPARE(textOf(guided({{"sat", "dogs"}}, later, beam)), "the cat dogs on a mat");
        QCOMPARE(textOf(guided({{"dog", "dog"}, {"at", "at"}}, later, beam)), "the dog sat at a dog");
        for (const auto& step : guided({{"dog", "dog"}}, later, beam).steps)
            QVERIFY(step->beam.size() <= beam && std::ranges::is_sorted(step->beam, std::greater(), &Entry::score));
    }

    void theTraceSaysWhereATermActed() {
        const Trace trace = guided({{"sat", "dog"}}, true, 1);
        for (int step = 0; step <= trace.lastStep(); ++step)
            QCOMPARE(trace.steps[step]->beam.front().guided, step == 2);
        QCOMPARE(model_.pieceText(trace.steps[2]->losers.front().token), " sat");
    }

    void aTermThatTheModelUsesAnywayChangesNothing() {
        const Trace trace = guided({{"at", "on"}, {"at", "dog"}}, true, 4);
        QCOMPARE(trace.winner().tokens, guided({}, true, 4).winner().tokens);
        QCOMPARE(trace.winner().score.total(), guided({}, true, 4).winner().score.total());
    }

    void whatWasTypedComesFirst() {
        QCOMPARE(textOf(guided({{"dog", "dog"}}, true, 3, model_.splitTarget("the cat").tokens())),
                 "the cat sat on a dog");
    }

    void aTermThatTheModelCannotSpellIsLeftToTheCheck() {
        QVERIFY(!termGuide(model_, sentence(true), {{"dog", "Hund"}}));
    }
};

BEAMSCOPE_TEST(GuideTest)

} // namespace beamscope::term_guide_test

#include "term_guide_test.moc"
