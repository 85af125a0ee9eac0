#include "core/common/error.h"
#include "core/common/files.h"
#include "core/terms/memory_files.h"
#include "tests/support/mishaps.h"
#include "tests/support/test.h"

#include <QRandomGenerator>
#include <QTemporaryDir>

namespace beamscope::memory_test {

class MemoryTest : public QObject {
    Q_OBJECT
    QTemporaryDir folder_;

private slots:
    void theLastCorrectionStandsForItsLanguages() {
        Memory memory;
        memory.remember(
            {{"en", "de", "Best regards,", "Beste Grüße,"}, {"en-GB", "de", "Best  regards, ", "Viele Grüße"}});
        QCOMPARE(memory.exact("en", "de", "Best regards,"), "Viele Grüße");
        QVERIFY(!memory.exact("en", "fr", "Best regards,"));
        QVERIFY(!memory.exact("en", "de", "Best regards"));
    }

    void codesTakeTheNumbersOfTheNewDocument() {
        Memory memory;
        memory.remember({{"en", "de", "Run <4 make/> <5>now</5>.", "<5>Jetzt</5> <4 make/> starten."}});
        QCOMPARE(memory.exact("en", "de", "Run <1 ls/> <2>now</2>."), "<2>Jetzt</2> <1 ls/> starten.");
        QVERIFY(!memory.exact("en", "de", "Run <1 ls/> now."));
        QCOMPARE(memory.similar("en", "de", "Run <1 ls/> now.").front().target, "Jetzt <1 ls/> starten.");
    }

    void nearMatchesShowTheirDifferences() {
        Memory memory;
        memory.remember({{"en", "de", "We ship the red goods in May.", "A"}, {"en", "de", "We do not ship.", "B"}});
        const QString source = "We ship the goods in June.";
        const std::vector<FuzzyMatch> matches = memory.similar("en", "de", source);
        QCOMPARE(matches.size(), 1);
        QCOMPARE(matches[0].similarity.score, 0.75);
        QCOMPARE(matches[0].similarity.onlyInA, std::vector<Span>({{21, 25}}));
        QCOMPARE(matches[0].similarity.onlyInB, std::vector<Span>({{12, 15}, {25, 28}}));
    }

    void halfACharacterIsAToken() {
        const QString text = QString(" ") + QChar(0xDC00);
        QCOMPARE(compareTexts(text, "a").onlyInA, std::vector<Span>({{1, 2}}));
    }

    void theIndexMissesNoMatch() {
        QRandomGenerator random(1);
        const auto sentence = [&random] {
            QStringList words;
            for (int count = random.bounded(3, 11); count > 0; --count)
                words << QString(QChar('a' + random.bounded(4)));
            return words.join(' ');
        };
        Memory memory;
        for (int i = 0; i < 100; ++i)
            memory.remember({{"en", "de", sentence(), "x"}});
        const std::vector<MemoryEntry> entries = memory.entries();
        qsizetype total = 0;
        for (int i = 0; i < 30; ++i) {
            const QString source = sentence();
            const auto near = std::ranges::count_if(entries, [&](const MemoryEntry& entry) {
                return compareTexts(source, entry.source).score >= kLeastSimilarity;
            });
            QCOMPARE(memory.similar("en", "de", source, 100).size(), near);
            total += near;
        }
        QVERIFY(total > 10);
    }

    void twoWindowsLoseNothingAndForgettingLeavesNoTrace() {
        const QString path = folder_.filePath("memory.jsonl");
        Memory first(path);
        Memory second(path);
        first.remember({{"en", "de", "Secret", "Alt"}, {"en", "de", "Secret", "Neu"}});
        writeFile(path, readFile(path) + "[\"en\",\"de\",\"cut");
        second.remember({{"en", "de", "Yes", "Ja"}});
        first.forget({{"en", "de", "Secret", "Neu"}});
        QCOMPARE(Memory(path).entries(), std::vector<MemoryEntry>({{"en", "de", "Yes", "Ja"}}));
        QVERIFY(!readFile(path).contains("Secret"));
    }

    void losesNothingWhenKilledOrOutOfRoom() {
        const QString path = folder_.filePath("mishaps.jsonl");
        std::vector<MemoryEntry> stored{{"en", "de", "Long", QString(3000, 'x')}, {"en", "de", "Yes", "Ja"}};
        Memory(path).remember(stored);
        for (const rlim_t room : {200, 2000, 4000}) {
            for (const auto& [dies, adds] : {std::pair(true, true), {true, false}, {false, true}, {false, false}}) {
                if (!adds && room > 3000)
                    continue; // what is left would fit
                const int status = test::inChild([&, dies = dies, adds = adds] {
                    test::limitFileSize(room, dies);
                    try {
                        if (adds)
                            Memory(path).remember({{"en", "de", "Lost", QString(5000, 'y')}});
                        else
                            Memory(path).forget({{"en", "de", "Yes", "Ja"}});
                    } catch (const Error& error) {
                        return QString(error.what()).contains(qt_error_string(EFBIG)) ? 3 : 4;
                    }
                    return 0;
                });
                QCOMPARE(dies ? WTERMSIG(status) : WEXITSTATUS(status), dies ? SIGKILL : 3);
                stored.push_back({"en", "de", QString::number(stored.size()), "Später"});
                Memory(path).remember({stored.back()});
                QCOMPARE(Memory(path).entries(), stored);
            }
        }
    }

    void tmxGoesOutAndComesIn() {
        const std::vector<MemoryEntry> entries{{"en", "de", "A <1>b & c</1> <2/> 5%", "<2/> <1>x < y</1>"}};
        writeTmx(folder_.filePath("a.tmx"), entries);
        QCOMPARE(readMemoryFile(folder_.filePath("a.tmx"), "en", "de"), entries);
        QCOMPARE(readMemoryFile(folder_.filePath("a.tmx"), "de", "en").front().target, "A <2>b & c</2> <1/> 5%");
        QVERIFY_THROWS_EXCEPTION(Error, readMemoryFile(folder_.filePath("a.tmx"), "en", "fr"));
    }

    void aCatalogueGivesWhatWasReviewed() {
        writeFile(folder_.filePath("a.po"), "msgid \"Yes\"\nmsgstr \"Ja\"\n\n#, fuzzy\nmsgid \"No\"\nmsgstr \"Nie\"\n");
        QCOMPARE(readMemoryFile(folder_.filePath("a.po"), "en", "de"),
                 std::vector<MemoryEntry>({{"en", "de", "Yes", "Ja"}}));
    }

    void aFileOfOtherLanguagesIsRefused() {
        writeFile(folder_.filePath("a.xlf"), R"(<xliff version="1.2"><file source-language="fr" target-language="de">
            <body><trans-unit id="1"><source>Pain</source><target>Brot</target></trans-unit></body></file></xliff>)");
        QCOMPARE(readMemoryFile(folder_.filePath("a.xlf"), "fr", "de").front().target, "Brot");
        QVERIFY_THROWS_EXCEPTION(Error, readMemoryFile(folder_.filePath("a.xlf"), "en", "de"));
    }
};

BEAMSCOPE_TEST(MemoryTest)

} // namespace beamscope::memory_test

#include "memory_test.moc"
