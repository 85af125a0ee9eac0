#include "core/common/files.h"
#include "core/evaluation/metrics.h"
#include "tests/support/test.h"

#include <QJsonArray>

#include <random>

namespace beamscope::metrics_test {

class MetricsTest : public QObject {
    Q_OBJECT

    static bool agrees(const MetricCounts& counts, const QJsonValue& recorded) {
        return std::abs(counts.bleu() - recorded["bleu"].toDouble()) < 1e-5 &&
               std::abs(counts.chrf() - recorded["chrf"].toDouble()) < 1e-5;
    }

private slots:
    void equalsSacreBleu() {
        const QJsonArray corpora = readJson(test::fixture("metrics/sacrebleu.json"))["corpora"].toArray();
        QCOMPARE(corpora.size(), 2);
        for (const QJsonValue corpus : corpora) {
            const BleuTokenizer tokenizer = bleuTokenizerNamed(corpus["tokenizer"].toString());
            MetricCounts total;
            for (const QJsonValue line : corpus["lines"].toArray()) {
                const QString output = line["output"].toString();
                QCOMPARE(bleuWords(output, tokenizer).join(' '), line["words"].toString());
                const MetricCounts counts = Reference(line["reference"].toString(), tokenizer).score(output);
                QVERIFY2(agrees(counts, line), qPrintable(output));
                total += counts;
            }
            QVERIFY(agrees(total, corpus));
        }
    }

    void countsLengths() {
        MetricCounts total = Reference("a b c d", BleuTokenizer::Standard).score("a b");
        total += Reference("a b c d", BleuTokenizer::Standard).score("a b c d e");
        QCOMPARE(total.meanLength(), 3.5);
        QCOMPARE(total.meanReferenceLength(), 4.0);
        QCOMPARE(total.meanLengthDifference(), 1.5);
        QCOMPARE(total.lengthRatio(), 0.875);
    }

    void matchesAreClippedCounts() {
        std::mt19937 random(1);
        const auto text = [&random] {
            QString result(random() % 14, ' ');
            for (QChar& character : result)
                character = QChar('a' + static_cast<int>(random() % 2));
            return result;
        };
        for (int round = 0; round < 300; ++round) {
            const QString reference = text();
            const QString output = text();
            const MetricCounts counts = Reference(reference, BleuTokenizer::Standard).score(output);
            for (int order = 1; order <= 6; ++order) {
                QStringList unused;
                for (int start = 0; start + order <= reference.size(); ++start)
                    unused << reference.mid(start, order);
                int matches = 0;
                for (int start = 0; start + order <= output.size(); ++start)
                    matches += unused.removeOne(output.mid(start, order)) ? 1 : 0;
                QCOMPARE(counts.characters[order - 1].matches, matches);
            }
        }
    }
};

BEAMSCOPE_TEST(MetricsTest)

} // namespace beamscope::metrics_test

#include "metrics_test.moc"
