#include "core/text/quantities.h"
#include "tests/support/test.h"

#include <QRandomGenerator>

namespace beamscope::quantities_test {

/// Rows are written "de: text".
QString languageOf(const QString& row) {
    return row.left(2);
}

QString textOf(const QString& row) {
    return row.mid(4);
}

std::vector<Quantity> sureIn(const QString& row) {
    std::vector<Quantity> found = findQuantities(textOf(row), languageOf(row));
    std::erase_if(found, [](const Quantity& quantity) { return quantity.doubtful; });
    return found;
}

/// "changed unit: 300 feet > 300 Meter"
QString differences(const QString& source, const QString& target) {
    QStringList lines;
    for (const QuantityMismatch& mismatch : compareQuantities(findQuantities(textOf(source), languageOf(source)),
                                                              findQuantities(textOf(target), languageOf(target))))
        lines << QString("%1 %2: %3 > %4")
                     .arg(QStringList{"changed", "lost", "invented"}[static_cast<int>(mismatch.kind)],
                          QStringList{"value", "unit", "format"}[static_cast<int>(mismatch.aspect)],
                          mismatch.source ? mismatch.source->span.of(textOf(source)) : "",
                          mismatch.target ? mismatch.target->span.of(textOf(target)) : "");
    return lines.join("; ");
}

class QuantitiesTest : public QObject {
    Q_OBJECT

private slots:
    void readsNumbers_data() {
        QTest::addColumn<double>("value");
        const auto row = [](const char* text, double value) { QTest::newRow(text) << value; };
        row("en: eighty-four", 84);
        row("en: EIGHTY FOUR", 84);
        row("en: two thousand three hundred and five", 2305);
        row("en: a hundred and one", 101);
        row("en: two and a half million", 2.5e6);
        row("en: nineteen eighty-four", 1984);
        row("en: three point one four", 3.14);
        row("en: .5", 0.5);
        row("en: half a million", 5e5);
        row("en: forty-two thousand, five hundred", 42500);
        row("en: two dozen", 24);
        row("en: twenty-third", 23);
        row("en: 21st", 21);
        row("en: $1.2bn", 1.2e9);
        row("en: £5m", 5e6);
        row("en: −1,234.5", -1234.5);
        row("en: minus seven", -7);
        row("en: 12,34,567", 1234567);
        row("de: vierundachtzig", 84);
        row("de: zweitausenddreihundertfünf", 2305);
        row("de: zweieinhalb Millionen", 2.5e6);
        row("de: 1,5 Mio.", 1.5e6);
        row("de: 1.200,50", 1200.5);
        row("de: 1'200", 1200);
        row("fr: quatre-vingt-quatre", 84);
        row("fr: six cent soixante et onze", 671);
        row("fr: 1\u202F200,5", 1200.5);
        row("es: dos mil millones", 2e9);
        row("es: quinientas treinta y dos", 532);
        row("it: duemilacentottanta", 2180);
        row("ru: двадцати пяти тысячах", 25000);
        row("sv: åttiofyra", 84);
        row("hi: ५ लाख", 5e5);
        row("zh: 八十四", 84);
        row("zh: 八八八八", 8888);
        row("zh: 一千零五", 1005);
        row("zh: 3万5000", 35000);
        row("zh: 百分之三点五", 3.5);
        row("ja: １億２０００万", 1.2e8);
    }
    void readsNumbers() {
        QFETCH(double, value);
        const QString row = QTest::currentDataTag();
        const std::vector<Quantity> found = sureIn(row);
        QCOMPARE(found.size(), 1);
        QCOMPARE(found[0].span.length(), textOf(row).size() - (row.endsWith('.') ? 1 : 0)); // it ends the sentence
        QCOMPARE(found[0].value, value);
    }

    void findsNothingSureInOrdinaryWords() {
        for (const char* row : {"en: May I ask a tenant for one second? The sun sat.", "de: Achtung, ein Mann ist so.",
                                "fr: Mais il a un vélo neuf.", "zh: 四川的三明治十分好吃。", "xx: ?"})
            QVERIFY2(sureIn(row).empty(), row);
    }

    void compares_data() {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QString>("expected");
        int rows = 0;
        const auto row = [&rows](const char* source, const char* target, const char* expected = "") {
            QTest::addRow("%s|%d", source, ++rows) << target << expected;
        };
        row("en: They sold eighty-four cars.", "de: Sie verkauften 84 Autos.");
        row("en: They sold eighty-four cars.", "de: Sie verkauften 48 Autos.", "changed value: eighty-four > 48");
        row("en: 108 birds", "de: hunderte acht Vögel", "lost value: 108 > ");
        row("en: Hundreds came.", "de: Hunderte kamen.");
        row("en: at 3:30 a.m. sharp", "fr: à 30 h 30", "lost value: 3:30 a.m. > ");
        row("en: at 3:30 a.m. sharp", "de: um 3 herum", "lost value: 3:30 a.m. > ");
        row("en: They won 2:10.", "de: Sie gewannen 2 zu 10.");
        row("en: 1.5 million", "de: 15 Millionen", "changed value: 1.5 million > 15 Millionen");
        row("en: 1.1 billion", "zh: 11亿");
        row("en: 2 billion", "de: 2 Billionen", "changed value: 2 billion > 2 Billionen");
        row("en: It is -5 today.", "de: Heute sind es 5.", "changed value: -5 > 5");
        row("en: 3 cats and 5 dogs", "de: 3 Katzen und Hunde", "lost value: 5 > ");
        row("en: Some cats", "de: Sieben Katzen", "invented value:  > Sieben");
        row("en: between one hundred and two hundred", "de: zwischen 100 und 200");
        row("en: 3 to 4 million", "zh: 300万至400万");

        row("en: 300 feet", "de: 300 Meter", "changed unit: 300 feet > 300 Meter");
        row("en: a 300-yard walk", "de: 300 m zu Fuß", "changed unit: 300-yard > 300 m");
        row("en: 300 feet", "de: 91 Meter");
        row("en: 300 feet", "de: 70 Meter", "changed value: 300 feet > 70 Meter");
        row("en: a mile away", "de: einen Kilometer entfernt", "changed unit: a mile > einen Kilometer");
        row("en: once a week", "de: wöchentlich");
        row("en: 2 1/2 spoons", "de: zweieinhalb Löffel");
        row("en: at seven thirty", "de: um halb acht");
        row("en: August 8th", "de: am 8.8. ist es");
        row("en: 5 to 10 miles", "fr: de 8 à 16 km");
        row("en: 68°F", "de: 20 °C");
        row("en: two weeks", "de: 14 Tage");
        row("en: 5 pounds", "de: 5 £");
        row("en: $5", "de: 5 Euro", "changed unit: $5 > 5 Euro");
        row("en: We raised 3 million.", "fr: 3 millions de dollars",
            "invented unit: 3 million > 3 millions de dollars");
        row("en: $4 each, $8 in all", "de: je 4 $, zusammen 8", "lost unit: $8 > 8");
        row("en: $4 to $8", "de: 4 bis 8 $");
        row("en: on Sunday mornings", "de: sonntagmorgens");
        row("en: to ignore it", "de: es außer Acht lassen");
        row("en: up 5%", "de: um 5 mehr", "lost unit: 5% > 5");
        row("en: The fee is £1,200.", "de: Es kostet 1,200 £.", "changed format: £1,200 > 1,200 £");
        row("en: The fee is £1,200.", "de: Es kostet 1.200 Pfund.");

        row("en: at 12 a.m. on Monday", "de: am Montag um 12 Uhr", "changed value: 12 a.m. > 12 Uhr");
        row("en: at 12\u202FAM", "de: um Mitternacht");
        row("en: at 12 p.m.", "fr: à midi");
        row("en: at 5:30 pm", "fr: à 17 h 30");
        row("en: at 5:30 pm", "de: um 5.30 Uhr", "changed value: 5:30 pm > 5.30 Uhr");
        row("en: at 5 o'clock", "de: um 17 Uhr");
        row("en: half past eight", "de: halb neun");
        row("en: half past eight", "de: halb acht", "changed value: half past eight > halb acht");
        row("en: 11 at night", "de: 23 Uhr");
        row("zh: 下午三点半", "en: 3:30 p.m.");
        row("en: for 12 hours", "fr: pendant 12 heures");

        row("en: on Tue, Mar 4", "de: am Dienstag, den 4. März");
        row("en: on Tue, Mar 4", "de: am Do., 4. März", "changed value: Tue, Mar 4 > Do., 4. März");
        row("en: in May", "de: im März", "changed value: May > März");
        row("en: March 4, 2021", "de: 04.03.2021");
        row("en: March 4, 2021", "de: 03.04.2021", "changed value: March 4, 2021 > 03.04.2021");
        row("zh: 2021年三月15日", "en: the 15th of March 2021");
        row("en: on Friday evening", "de: am Freitagabend");
        row("en: in the 1980s", "zh: 20世纪80年代");
        row("en: in 1985", "de: im Jahr 2085", "changed value: 1985 > 2085");

        row("en: 1 dog", "de: ein Hund");
        row("en: the two men", "de: beide Männer");
        row("en: a 5-year plan", "de: ein Fünfjahresplan");
        row("en: the 19th century", "fr: le XIXe siècle");
        row("en: an A380", "de: ein A320", "changed value: 380 > 320");
    }
    void compares() {
        QFETCH(QString, target);
        QTEST(differences(QString(QTest::currentDataTag()).section('|', 0, 0), target), "expected");
    }

    void writesInTheTargetsFormat() {
        const auto written = [](const QString& row, const char* language) {
            return writeQuantity(sureIn(row).at(0), textOf(row), language).simplified();
        };
        QCOMPARE(written("en: eighty-four", "de"), "84");
        QCOMPARE(written("en: seven", "fr"), "sept");
        QCOMPARE(written("en: £1,200.50", "de"), "1.200,50 £");
        QCOMPARE(written("en: 1.5 million", "de"), "1,5 Millionen");
        QCOMPARE(written("en: $1.2bn", "de"), "1,2 Milliarden $");
        QCOMPARE(written("en: 300 feet", "fr"), "300 pieds");
        QCOMPARE(written("en: 12 a.m. sharp", "de"), "0:00 Uhr");
        QCOMPARE(written("de: 17:30 Uhr", "en"), "5:30 PM");
        QCOMPARE(written("en: Tue, Mar 4", "de"), "Dienstag, 4. März");
        QCOMPARE(written("de: 04.03.2021", "en"), "March 4, 2021");
        QCOMPARE(written("en: in 2012", "de"), "2012");
        QCOMPARE(written("en: agent 007", "de"), "007");
    }

    void readsBackWhatItWrites() {
        QRandomGenerator random(7);
        const QStringList patterns{"%1",  "%1,%2%3%3.%3", "$%1.%3 million", "-%1.%3%",         "%1 miles",      "%1 kg",
                                   "€%1", "%4:%3%3 pm",   "%4 a.m.",        "Friday, June %4", "%4 May 20%2%3", "%4th"};
        for (const char* language : {"de", "fr", "es", "it", "pt", "nl", "ro", "ru", "pl", "cs", "zh", "ja", "sv"}) {
            for (int round = 0; round < 60; ++round) {
                QString text = patterns[round % patterns.size()];
                text.replace("%1", QString::number(random.bounded(2, 999)))
                    .replace("%2", QString::number(random.bounded(10)))
                    .replace("%3", QString::number(random.bounded(6)))
                    .replace("%4", QString::number(random.bounded(4, 13)));
                const QString written = writeQuantity(sureIn("en: " + text).at(0), text, language);
                QCOMPARE(language + differences("en: " + text, language + (": " + written)), language);
            }
        }
    }

    void givesNumbersTheTargetsSeparators() {
        const auto german = [](const QString& source, const QString& translation) {
            return Rewrite(translation, localiseNumbers(source, "en", translation, "de")).text();
        };
        QCOMPARE(german("£1,200, 3.5% and 10,000", "1,200 £, 3.5 % und 10 000"), "1.200 £, 3,5 % und 10.000");
        QCOMPARE(german("About 2.5 came.", "Etwa 2.5 kamen."), "Etwa 2,5 kamen.");
        QCOMPARE(german("See version 2.5.", "Siehe Version 2,5."), "Siehe Version 2.5.");
        for (const char* same :
             {"3.2 Python 3.11, v1.2, 10.0.0.1 (2012)", "Section 4.10", "5.30 pm", "1.2 GB or 12 GB"})
            QCOMPARE(german(same, same), same);
    }

    void keepsOrderOnAnyText() {
        QRandomGenerator random(3);
        const QStringList pieces{"1",   "000",     "12",  ",",   ".",  ":",      "-",   " ",  "$",  "%",
                                 "two", "hundred", "and", "May", "pm", "Uhr",    "ein", "万", "点", "月",
                                 "三",  "/",       "m",   "第",  "X",  "\u00AD", "😀",   "Tue"};
        for (int round = 0; round < 3000; ++round) {
            QString text;
            for (int n = random.bounded(12); n > 0; --n)
                text += pieces[random.bounded(int(pieces.size()))];
            const QString language = QStringList{"en", "de", "zh"}[round % 3];
            const std::vector<Quantity> found = findQuantities(text, language);
            int end = 0;
            for (const Quantity& quantity : found) {
                QVERIFY2(quantity.span.start >= end && quantity.span.length() > 0, qPrintable(text));
                end = quantity.span.end;
                QVERIFY2(!writeQuantity(quantity, text, "fr").isEmpty(), qPrintable(text));
            }
            QVERIFY2(end <= text.size() && compareQuantities(found, found).empty(), qPrintable(text));
        }
    }
};

BEAMSCOPE_TEST(QuantitiesTest)

} // namespace beamscope::quantities_test

#include "quantities_test.moc"
