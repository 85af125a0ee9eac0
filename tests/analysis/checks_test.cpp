#include "core/analysis/file_check.h"
#include "core/common/files.h"
#include "core/terms/glossary.h"
#include "core/wording/findings.h"
#include "tests/support/second_reader.h"
#include "tests/support/test.h"

#include <QTemporaryDir>

#include <random>

namespace beamscope::checks_test {

LanguagePair pairNamed(const QString& name) {
    return {name.section('-', 0, 0), name.section('-', 1)};
}

/// The findings as "kind/cause: words", parted by "; ".
QString described(const Review& review) {
    QStringList lines;
    for (const Finding& finding : review.findings)
        lines << nameOf(finding.kind) + '/' + finding.cause.code + ": " + review.textOf(finding);
    return lines.join("; ");
}

Review read(const QString& languages, const QString& source, const QString& target) {
    const TextPair pair{source, target};
    return review({nullptr, test::secondReader(), pairNamed(languages)}, {&pair, 1}, ReviewDepth::Quick).front();
}

void addColumns() {
    for (const char* name : {"languages", "source", "target", "expected"})
        QTest::addColumn<QString>(name);
}

void row(const char* name, const char* languages, const char* source, const char* target, const char* expected) {
    QTest::newRow(name) << languages << source << target << expected;
}

class ChecksTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    ParallelFiles filesOf(const QByteArray& source, const QByteArray& target) const {
        writeFile(folder_.filePath("source"), source);
        writeFile(folder_.filePath("target"), target);
        return ParallelFiles::read(folder_.filePath("source"), {folder_.filePath("target")});
    }

private slots:
    void checksTextWithNoModel_data() {
        addColumns();
        row("empty", "en-de", "Close the door.", " .", "omission/empty: Close the door");
        row("one word twice", "en-de", "rarely", "selten selten", "repetition/twice: selten");
        row("short word twice", "de-en", "Ich nehme den Bus.", "I take the bus bus.", "repetition/twice: bus");
        row("loop", "en-de", "Close the door.", "Schließ die Tür, die Tür, die Tür.",
            "loop/many-times: die Tür, die Tür");
        row("loop in a word", "en-de", "That is funny.", "Das ist lustigigigigigigig.",
            "loop/many-times: igigigigigig");
        row("runs on", "en-de", "Thanks", "Vielen Dank für Ihre freundliche Hilfe",
            "addition/runs-on: Vielen Dank für Ihre freundliche Hilfe");
        row("copy", "en-de", "We send it tomorrow.", "We send it tomorrow.", "copy/copied-whole: We send it tomorrow");
        row("code", "en-de", "Go to gate B12.", "Gehen Sie zu Tor A12.", "code/changed: A12");
        row("scale", "en-de", "It has 1.5 million users.", "Es hat 15 Millionen Nutzer.",
            "number/changed: 15 Millionen");
        row("negation lost", "en-fr", "The shop is not open.", "Le magasin est ouvert.", "negation/lost-negation: not");
        row("negation gained", "zh-en", "我喜欢猫。", "I don't like cats.", "negation/gained-negation: don't");
        row("language", "en-de", "The children are playing in the garden behind the house.",
            "Les enfants jouent dans le jardin derrière la maison.",
            "language/wrong-language: Les enfants jouent dans le jardin derrière la maison");

        row("grammar doubles", "en-de", "The people who built the school.", "Die Leute, die die Schule bauten.", "");
        row("the source repeats", "en-de", "It was cold, cold, cold.", "Es war kalt, kalt, kalt.", "");
        row("zeros", "en-de", "There are ten million.", "Es gibt 10000000.", "");
        row("short, with a foreign name", "en-de", "Tommy is a nice man.", "Tommy ist ein netter Mann.", "");
        row("names", "en-de", "Mark Stone, Violet King", "Mark Stone, Violet King", "");
        row("already German", "en-de", "Wir kommen am Freitag nicht, weil unser Sohn krank ist.",
            "Wir kommen am Freitag nicht, weil unser Sohn krank ist.", "");
        row("code with a hyphen", "en-de", "The G20 met.", "Die G-20 trafen sich.", "");
        row("negation in a prefix", "en-de", "It is not possible.", "Es ist unmöglich.", "");
    }

    void checksTextWithNoModel() {
        QFETCH(QString, languages);
        QFETCH(QString, source);
        QFETCH(QString, target);
        const Review review = checkText(source, target, pairNamed(languages));
        QTEST(described(review), "expected");
        for (const Finding& finding : review.findings)
            QVERIFY(!reasonOf(finding).isEmpty());
    }

    void theReaderNotices_data() {
        addColumns();
        row("praise for a complaint", "en-de", "The staff weren't friendly.",
            "Das Personal war sehr freundlich und hilfsbereit.", "^(unrelated|negation|meaning)/");
        row("agreement", "en-de", "I strongly disagree with the views of the minister.",
            "Ich stimme den Ansichten des Ministers nachdrücklich zu.", "^(unrelated|meaning)/");
        row("opposite in one clause", "en-de", "The room was not clean and the staff were rude.",
            "Das Zimmer war nicht sauber und das Personal war freundlich.", "^meaning/.*freundlich");
        row("unrelated", "ja-en", "会議は午後から始まります。", "My grandfather sells fresh strawberries.",
            "^unrelated/[^;]*$");
        row("name", "ru-en", "Вчера Меркель прилетела в Варшаву.", "Yesterday Merkel flew to Lisbon.",
            "^name/unknown-name: Lisbon");
        row("negation", "es-en", "El gobierno aprobó la nueva ley.", "The government did not pass the new law.",
            "^negation/gained-negation: not");
        row("phrase", "zh-en", "我妹妹星期天早上在市场买了一辆红色的自行车。", "My sister bought a red bicycle.",
            "omission/unmatched: [^;]*市场");
        row("lost sentence", "fr-en", "Le musée ouvre tôt. Les enfants entrent gratuitement. Le café ferme en hiver.",
            "The museum opens early. The café closes in winter.",
            "^omission/lost-sentence: Les enfants entrent gratuitement$");
        row("invented sentence", "nl-en", "Het museum gaat vroeg open.",
            "The museum opens early. Please subscribe to our channel.",
            "^addition/invented-sentence: Please subscribe to our channel$");
        row("sound", "ko-en", "나는 어제 도서관에서 책을 읽었다.", "I read a book at the library yesterday.", "^$");
        row("sound names", "ru-en", "Вчера Меркель прилетела в Варшаву.", "Yesterday Merkel flew to Warsaw.", "^$");
        row("sound complaint", "en-de", "The room was not clean and the staff were rude.",
            "Das Zimmer war nicht sauber und das Personal war unhöflich.", "^$");
    }

    void theReaderNotices() {
        REQUIRE_SECOND_READER();
        QFETCH(QString, languages);
        QFETCH(QString, source);
        QFETCH(QString, target);
        QFETCH(QString, expected);
        const QString found = described(read(languages, source, target));
        QVERIFY2(found.contains(QRegularExpression(expected)), qPrintable(found));
    }

    void ranksALostSentenceAboveLostWords() {
        REQUIRE_SECOND_READER();
        const QString source = "The museum opens early during the long school holidays. Children enter for free.";
        const Review whole =
            read("en-de", source, "Das Museum öffnet in den langen Schulferien früh. Kinder haben freien Eintritt.");
        const Review words = read("en-de", source, "Das Museum öffnet früh. Kinder haben freien Eintritt.");
        const Review sentence = read("en-de", source, "Das Museum öffnet in den langen Schulferien früh.");
        QVERIFY(whole.risk() <= kReportedRisk && kReportedRisk < words.risk() && words.risk() < sentence.risk());
        QVERIFY(whole.doubt < words.doubt && whole.doubt < sentence.doubt);
    }

    void theAllClearNamesOnlyWhatWasChecked() {
        REQUIRE_SECOND_READER();
        QVERIFY(read("fr-en", "Merci.", "Thank you.").checked.has(FindingKind::Meaning));
        const KindSet swahili = read("sw-en", "Asante.", "Thank you.").checked;
        QCOMPARE(allClear(swahili),
                 "Nothing found. Checked: repeats, untranslated text, quantities, codes and language. "
                 "The meaning was not checked.");
    }

    void findsATermThatWasNotUsed() {
        const Glossary glossary({{"invoice", "Faktura"}}, "en", "de");
        const std::vector<TextPair> pairs{{"Send the invoice.", "Senden Sie die Rechnung."},
                                          {"Send the invoice.", "Senden Sie die Faktura."}};
        const std::vector<Review> reviews =
            review({.languages = {"en", "de"}, .glossary = &glossary}, pairs, ReviewDepth::Quick);
        QCOMPARE(described(reviews[0]), "term/missed-term: invoice");
        QCOMPARE(described(reviews[1]), "");
    }

    void givesEveryWordARiskWhateverTheText() {
        REQUIRE_SECOND_READER();
        const QStringList parts{"我",  "Tom", "。", " ",       "not ", "🙂",   "12.5", "? ",
                                "<b>", "\t",  "é",  "the the", ".",    "\u200B", "B2"};
        std::mt19937 random(5);
        const auto text = [&] {
            QString made;
            for (auto count = random() % 9; count > 0; --count)
                made += parts[static_cast<qsizetype>(random() % parts.size())];
            return made;
        };
        std::vector<TextPair> pairs(120);
        for (TextPair& pair : pairs)
            pair = {text(), text()};
        const auto isShare = [](double value) { return value >= 0 && value <= 1; };
        for (const Review& result : review({nullptr, test::secondReader(), {"en", "zh"}}, pairs, ReviewDepth::Quick)) {
            QVERIFY(std::ranges::all_of(result.sourceWords, isShare, &SourceWord::omissionRisk));
            QVERIFY(std::ranges::all_of(result.targetWords, isShare, &TargetWord::doubt));
            QVERIFY(std::ranges::all_of(result.findings, isShare, &Finding::confidence));
            QVERIFY(std::ranges::is_sorted(result.findings, std::greater(), &Finding::weight));
            QVERIFY(isShare(result.doubt));
            for (const Finding& finding : result.findings)
                QVERIFY(finding.span.end <= (finding.inSource ? result.source : result.target).size());
        }
    }

    void saysWhichLineASlippedOneTranslates() {
        REQUIRE_SECOND_READER();
        const ParallelFiles files = filesOf(
            "The train is late.\nMy sister plays the piano.\nIt will rain all week.\nThe soup needs more salt.\n",
            "Der Zug hat Verspätung.\nEs wird die ganze Woche regnen.\nDie Suppe braucht mehr Salz.\nWo ist mein "
            "Hund?\n");
        QCOMPARE(files.languages(), (LanguagePair{"en", "de"}));
        QStringList found;
        checkFiles({nullptr, test::secondReader(), files.languages()}, files, [&](int, std::vector<Review> reviews) {
            const std::vector<Finding>& findings = reviews.front().findings;
            found << (findings.empty() ? ""
                                       : nameOf(findings.front().kind) + (findings.front().kind == FindingKind::Slip
                                                                              ? findings.front().cause.values.front()
                                                                              : ""));
        });
        QCOMPARE(found, (QStringList{"", "slip3", "slip4", "unrelated"}));
    }

    void takesBlankLinesAtTheEndForNoMismatch() {
        QCOMPARE(filesOf("One.\nTwo.\n\n \n", "Eins.\nZwei.").source.size(), 2);
        QCOMPARE(filesOf("One.\nTwo.", "Eins.\nZwei.\n\n\n").targets.front().size(), 2);
        QCOMPARE(filesOf("One.\nTwo.\n", "Eins.\n\n").targets.front(), (QStringList{"Eins.", ""}));
        QVERIFY_THROWS_EXCEPTION(Error, filesOf("One.\n\n", "Eins.\n\nDrei.\n"));
    }

    void saysWhereFilesOfDifferentLengthsPart() {
        QByteArray source;
        QByteArray target;
        for (int line = 1; line <= 40; ++line) {
            const int length = 5 + line * 37 % 101;
            source += QByteArray(length, 'a') + '\n';
            target += line == 23 ? QByteArray() : QByteArray(length * 6 / 5, 'b') + '\n';
        }
        try {
            filesOf(source, target);
            QFAIL("The files were accepted.");
        } catch (const Error& error) {
            QVERIFY2(QString(error.what()).endsWith("near line 23."), error.what());
        }
    }
};

BEAMSCOPE_TEST(ChecksTest)

} // namespace beamscope::checks_test

#include "checks_test.moc"
