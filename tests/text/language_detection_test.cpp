#include "core/text/language_detection.h"
#include "tests/support/test.h"

namespace beamscope::language_detection_test {

class LanguageDetectionTest : public QObject {
    Q_OBJECT

private slots:
    void detectsASentence() {
        QCOMPARE(detectLanguage("Leider können wir die Lieferung am Montag nicht annehmen."), "de");
        QCOMPARE(detectLanguage("Nous ne pouvons pas accepter la livraison lundi.\x01\x7f 😀"), "fr");
        QCOMPARE(detectLanguage("我們星期一不能收貨，請改天再來。"), "zh");
        QCOMPARE(detectLanguage("אנחנו לא יכולים לקבל את המשלוח ביום שני."), "he");
    }

    void doesNotGuessFromAWordOrTwo() {
        for (const char* text : {"", "12 345 678", "Kindergarten", "Guten Morgen!", "Спасибо большое", "東京"})
            QVERIFY2(!detectLanguage(text), text);
    }

    void tellsASentenceInAnotherLanguage() {
        const QString german = "Wir kommen am Freitag nicht, weil unser Sohn krank ist.";
        QVERIFY(isInLanguage(german, "de", "en"));
        QVERIFY(!isInLanguage(german, "fr", "en"));
        QCOMPARE(otherLanguage(german, "en"), "de");
        QCOMPARE(otherLanguage("我想喝一杯咖啡。", "en"), "zh");
        QVERIFY(!otherLanguage("He went ballistic.", "en") && !otherLanguage("Tommy ist ein netter Mann.", "de"));
        QVERIFY(!otherLanguage(german, "de"));
        QVERIFY(!isInLanguage("Angela Merkel visited the Bundestag in Berlin.", "de", "en"));
    }
};

BEAMSCOPE_TEST(LanguageDetectionTest)

} // namespace beamscope::language_detection_test

#include "language_detection_test.moc"
