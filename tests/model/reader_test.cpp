#include "core/common/files.h"
#include "core/text/words.h"
#include "tests/support/second_reader.h"
#include "tests/support/test.h"

#include <QJsonArray>

namespace beamscope::reader_test {

Reading readOne(const Reader& reader, const QString& text) {
    return reader.read({&text, 1}).front();
}

double largestError(std::span<const float> vector, const QJsonArray& expected, int every) {
    double error = 0;
    for (int i = 0; i < expected.size(); ++i)
        error = std::max(error, std::abs(vector[i * every] - expected[i].toDouble()));
    return error;
}

class ReaderTest : public QObject {
    Q_OBJECT

private slots:
    void init() { REQUIRE_SECOND_READER(); }

    void equalsTransformersInFp32AndNearlyInInt8() {
        const std::shared_ptr<const Reader> exact = openReader({.precision = Precision::Fp32});
        const QJsonObject recorded = readJson(test::fixture("models/reader.expected.json"));
        const int every = recorded["every"].toInt();
        QCOMPARE(recorded["cases"].toArray().size(), 4);
        for (const QJsonValue expected : recorded["cases"].toArray()) {
            const Reading reading = readOne(*exact, expected["text"].toString());
            QJsonArray ids;
            for (const Piece& piece : reading.pieces)
                ids << piece.id;
            QCOMPARE(ids, expected["ids"].toArray());
            for (int layer = 0; const Vectors& vectors : reading.pieceVectors)
                QVERIFY(largestError(vectors[vectors.rows() - 1], expected["last_piece"][layer++].toArray(), every) <
                        2e-5);
            QVERIFY(largestError(reading.sentenceVectors[0], expected["sentence"].toArray(), every) < 2e-5);
            QVERIFY(similarity(reading, readOne(*test::secondReader(), expected["text"].toString())) > 0.995);
        }
    }

    void readsATextTheSameInAnyBatch() {
        const std::vector<QString> texts{"One. Two and three.", "", QString("very ").repeated(700), " \t",
                                         "最后一句。"};
        const std::vector<Reading> together = test::secondReader()->read(texts);
        for (std::size_t i = 0; i < texts.size(); ++i) {
            const Reading alone = readOne(*test::secondReader(), texts[i]);
            QCOMPARE(together[i].pieceVectors[1].values, alone.pieceVectors[1].values);
            QCOMPARE(together[i].sentenceVectors.values, alone.sentenceVectors.values);
        }
        QCOMPARE(together[0].sentences.size(), 2);
        QCOMPARE(together[2].pieces.size(), 700);
        QCOMPARE(similarity(together[0], together[1]), 0.0);
    }

    void linksWordsAcrossLanguages() {
        const QString source = "Yesterday my sister bought a red bicycle.";
        const QString target = "Ma sœur a acheté un vélo rouge hier.";
        const std::vector<Span> from = findWords(source);
        const std::vector<Span> to = findWords(target);
        const Alignment links =
            linkWords(readOne(*test::secondReader(), source), from, readOne(*test::secondReader(), target), to);
        for (const auto& [word, expected] : {std::pair(0, "hier"), {2, "sœur"}, {5, "rouge"}, {6, "vélo"}}) {
            QCOMPARE(to[links.targetOf(word)].of(target), expected);
            QVERIFY(links.at(word, links.targetOf(word)) > kLinked);
        }
    }
};

BEAMSCOPE_TEST(ReaderTest)

} // namespace beamscope::reader_test

#include "reader_test.moc"
