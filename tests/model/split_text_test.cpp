#include "core/model/split_text.h"
#include "tests/support/test.h"

#include <numeric>

namespace beamscope::split_text_test {

SplitText joined(const QStringList& texts) {
    std::vector<Token> tokens(texts.size());
    std::iota(tokens.begin(), tokens.end(), 0);
    std::vector<Piece> pieces;
    QString text = joinPieces(
        tokens, [&texts](Token token) { return texts[token]; }, tokens.back(), &pieces);
    return SplitText::from(text, pieces);
}

class SplitTextTest : public QObject {
    Q_OBJECT
private slots:
    void bytesBecomeTheirCharacterAndStayInTheirWord() {
        const SplitText split =
            joined({" Die", " Stra", "<0xC3>", "<0x9F>", "e", " ", "<0xF0>", "<0x9F>", "<0x90>", "<0x88>", ""});
        QCOMPARE(split.text, "Die Straße 🐈");
        QCOMPARE(split.words.size(), 4);
        QCOMPARE(split.wordText(1), "Straße");
        QCOMPARE(split.wordText(2), "🐈");
        QVERIFY(std::ranges::none_of(split.pieces, &Piece::unknown));
    }

    void bytesThatAreNoTextWriteNothing() {
        QCOMPARE(joined({" a", "<0xE4>", "<0xB8>", " b", "<0x80>", "<0x0A>", "c", "<0xE4>"}).text, "a bc");
        QVERIFY(joined({" a", "<0x0A>", ""}).pieces[1].unknown);
    }
};

BEAMSCOPE_TEST(SplitTextTest)

} // namespace beamscope::split_text_test

#include "split_text_test.moc"
