#include "core/common/error.h"
#include "core/common/files.h"
#include "core/storage/inspection_json.h"
#include "core/storage/n_best_file.h"
#include "tests/support/test.h"

#include <QJsonDocument>
#include <QTemporaryDir>

#include <cmath>
#include <numeric>

namespace beamscope::n_best_test {

using Rows = std::vector<std::vector<double>>;

/// A hypothesis as its file has it, read here without the importer.
struct Printed {
    double logProb = 0;
    Rows attention; ///< the last column is the source's end token
};

/// Equations 2 and 3 of the paper, with each row renormalised over the source's text.
double paperScore(const Printed& printed, double alpha, double beta) {
    double score = (1 - alpha) * printed.logProb;
    for (std::size_t source = 0; source + 1 < printed.attention.front().size(); ++source) {
        double coverage = 0;
        for (const std::vector<double>& row : printed.attention)
            coverage += row[source] / std::accumulate(row.begin(), row.end() - 1, 0.0);
        score += alpha * std::log(std::max(coverage, beta));
    }
    return score;
}

std::vector<Printed> printedByMarian() {
    std::vector<Printed> all;
    for (const QString& line : QString(readFile(test::fixture("n_best/marian-soft.nbest"))).split('\n').mid(0, 4)) {
        all.push_back({line.section("F0= ", 1).section(' ', 0, 0).toDouble()});
        for (const QString& row : line.section(" ||| ", 2, 2).split(' ')) {
            all.back().attention.emplace_back();
            for (const QString& weight : row.split(','))
                all.back().attention.back().push_back(weight.toDouble());
        }
    }
    return all;
}

std::vector<Printed> printedByTransformers() {
    std::vector<Printed> all;
    for (const QJsonValue item :
         QJsonDocument::fromJson(readFile(test::fixture("n_best/transformers.json")))["n_best"][0]["hypotheses"]
             .toArray()) {
        all.emplace_back();
        for (const QJsonValue logProb : item["log_probs"].toArray())
            all.back().logProb += logProb.toDouble();
        for (const QJsonValue row : item["attention"].toArray()) {
            all.back().attention.emplace_back();
            for (const QJsonValue weight : row.toArray())
                all.back().attention.back().push_back(weight.toDouble());
        }
    }
    return all;
}

Inspection ranked(const NBest& list, double alpha = 0.3, double beta = 0.2) {
    return rerank(std::make_shared<const NBest>(list),
                  {.scoring = scoringNamed("cs-rerank"), .alpha = alpha, .beta = beta});
}

QString winnerOf(const Inspection& list) {
    return list.text(list.trace.winner().tokens);
}

NBest marian(const QString& name, int sentence = 0) {
    return NBestFile(test::fixture("n_best/" + name), test::fixture("n_best/marian.source")).sentence(sentence);
}

class NBestTest : public QObject {
    Q_OBJECT
    QTemporaryDir folder_;

    NBestFile fileOf(const QByteArray& list, const QByteArray& source = {}) const {
        writeFile(folder_.filePath("list"), list);
        writeFile(folder_.filePath("source"), source);
        return NBestFile(folder_.filePath("list"), source.isEmpty() ? QString() : folder_.filePath("source"));
    }

private slots:
    void realOutputReranksAsTheFormulaSays() {
        for (const auto& [list, printed] :
             {std::pair(marian("marian-soft.nbest"), printedByMarian()),
              {NBestFile(test::fixture("n_best/transformers.json")).sentence(0), printedByTransformers()}}) {
            QSet<QString> winners;
            for (const double alpha : {0.0, 0.3, 0.6, 0.95}) {
                for (const double beta : {0.01, 0.2, 0.7}) {
                    std::vector<std::pair<double, double>> expected;
                    for (const Printed& each : printed)
                        expected.emplace_back(paperScore(each, alpha, beta), each.logProb);
                    std::ranges::sort(expected, std::greater());
                    const Inspection inspection = ranked(list, alpha, beta);
                    const std::vector<Hypothesis> order = inspection.trace.hypotheses(inspection.trace.lastStep());
                    QCOMPARE(order.size(), expected.size());
                    for (std::size_t rank = 0; rank < order.size(); ++rank) {
                        QVERIFY(std::abs(order[rank].score.total() - expected[rank].first) < 1e-3);
                        QVERIFY(std::abs(order[rank].measures.logProb - expected[rank].second) < 1e-3);
                    }
                    winners << winnerOf(inspection);
                }
            }
            QVERIFY(winners.size() > 1);
        }
    }

    void marianIsReadWithHardLinksOrNone() {
        const Inspection hard = ranked(marian("marian-hard.nbest"), 0);
        QCOMPARE(hard.source.text, "my neighbour waits at the station every morning .");
        QCOMPARE(winnerOf(hard), "mein Nachbar wartet jeden Morgen .");
        QCOMPARE(hard.trace.winner().coverage(), (std::vector<double>{3, 0, 0, 1, 1, 0, 1, 0, 1, 1}));
        QVERIFY(!hard.hasTokenScores() && ranked(marian("marian-soft.nbest")).hasTokenScores());
        const NBest plain = marian("marian-plain.nbest", 1);
        QVERIFY(!plain.aligned() && plain.items[2].tokens.isEmpty());
        QCOMPARE(ranked(plain).trace.winner().measures.logProb, -0.00927397);
    }

    void mosesGivesItsTotalAndItsLinks() {
        const NBestFile file =
            fileOf("\xEF\xBB\xBF"
                   "1 ||| the house  ||| LM0= -9 WordPenalty0= -2 ||| -1.5 ||| 0-1=0-1 ||| 0-0 1-1 \r\n"
                   "1 ||| the small house  ||| d: 0 lm: -12 w: -3 ||| -2 ||| 0-2=0-2 ||| 0-0 2-1 1-2 \r\n",
                   "nichts\r\ndas haus klein\r\n");
        QCOMPARE(file.count(), 1);
        QCOMPARE(winnerOf(ranked(file.sentence(0), 0.2)), "the house");
        QCOMPARE(winnerOf(ranked(file.sentence(0), 0.3)), "the small house"); // 0.7 · 0.5 < 0.3 · −log 0.2
        QVERIFY(!fileOf("0 ||| a ||| LM0= -9 ||| -1.5 ||| 0-1=0\n", "b c\n").sentence(0).aligned());
    }

    void fairseqIsReadInBaseTwoAndInTheOrderOfItsInput() {
        const NBestFile file = fileOf("2024-01-01 | INFO | fairseq_cli.generate | loading\n"
                                      "S-7\tb\nT-7\tx\nH-7\t-1.0\ty\nD-7\t-1.0\ty\nP-7\t-1.5 -0.5\nA-7\t0-0\n"
                                      "S-2\t▁a ▁b\nH-2\t-1.0\t▁x y\nD-2\t-1.0\txy\nP-2\t-1 -1 -1\n"
                                      "A-2\t0.5,0.25,0.25 0.1,0.4,0.5 0,0,1\n");
        const Inspection first = ranked(file.sentence(0));
        QCOMPARE(winnerOf(first), "xy");
        QCOMPARE(std::exp(first.trace.winner().measures.logProb), 0.125);
        QVERIFY(std::abs(first.trace.winner().coverage()[0] - (2.0 / 3 + 0.2)) < 1e-6);
        QCOMPARE(winnerOf(ranked(file.sentence(1))), "y");
    }

    void aStoredListComesBackTheSame() {
        for (const char* name : {"marian-soft.nbest", "marian-hard.nbest", "marian-plain.nbest"}) {
            const Inspection before = ranked(marian(name, 1), 0.6);
            const Inspection after = inspectionFromJson(CheckedJson(toJson(before)));
            QCOMPARE(after.source, before.source);
            QCOMPARE(after.model, "Marian");
            for (int slot = 0; slot < 4; ++slot)
                QCOMPARE(after.trace.steps.back()->beam[slot].measures, before.trace.steps.back()->beam[slot].measures);
        }
    }

    void faultsAreNamed_data() {
        QTest::addColumn<QByteArray>("list");
        QTest::addColumn<QByteArray>("source");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* list, const char* source, const char* cause) {
            QTest::newRow(cause) << QByteArray(list) << QByteArray(source) << cause;
        };
        row("Just a text.\n", "", "no n-best list");
        row("0 ||| a ||| F0= -1 ||| -1\n", "", "Name the file");
        row("3 ||| a ||| F0= -1 ||| -1\n", "b\n", "has only 1");
        row("0 ||| a ||| F0= -1 ||| -1\n0 ||| a b", "b\n", "line 2");
        row("0 ||| a ||| F0= nan ||| -1\n", "b\n", "where a number");
        row("0 ||| a ||| 1,0 1,0 1,0 ||| F0= -1 ||| -1\n", "b\n", "--no-spm-decode");
        row("0 ||| a ||| 1,0,0,0 1,0,0,0 ||| F0= -1 ||| -1\n", "b\n", "4 columns");
        row("0 ||| a ||| 5-0 ||| F0= -1 ||| -1\n", "b\n", "no link");
        row("0 ||| a ||| F0= -1 ||| -1\n", "\nb\n", "1 to 500 tokens");
        row("S-0\ta\nH-0\t-1\tb\n", "", "P-");
        row(R"({"n_best": [{"source": "a", "hypotheses": [{"tokens": "b", "logprob": -1}]}]})", "", "logprob");
        row(R"({"n_best": [{"source": "a", "hypotheses": [{"tokens": "b"}]}]})", "", "log_prob");
    }

    void faultsAreNamed() {
        QFETCH(QByteArray, list);
        QFETCH(QByteArray, source);
        QFETCH(QString, cause);
        QString message;
        try {
            fileOf(list, source).sentence(0);
        } catch (const std::exception& error) {
            message = error.what();
        }
        QVERIFY2(message.contains(cause), qPrintable(message));
    }
};

BEAMSCOPE_TEST(NBestTest)

} // namespace beamscope::n_best_test

#include "n_best_test.moc"
