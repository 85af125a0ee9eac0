#include "core/analysis/file_check.h"
#include "core/common/files.h"
#include "core/search/decoding.h"
#include "tests/support/models.h"
#include "tests/support/second_reader.h"
#include "tests/support/test.h"

#include <QTemporaryDir>

#include <random>

namespace beamscope::review_test {

std::vector<Review> checked(const QString& modelName, const std::vector<TextPair>& pairs) {
    return review(test::engineNamed(modelName)->checker(), pairs, ReviewDepth::Thorough);
}

/// Each finding as "kind: words".
QStringList described(const Review& review) {
    QStringList lines;
    for (const Finding& finding : review.findings)
        lines << nameOf(finding.kind) + ": " + finding.span.of(finding.inSource ? review.source : review.target);
    return lines;
}

class ReviewTest : public QObject {
    Q_OBJECT

private slots:
    void findsTheFault_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("target");
        QTest::addColumn<QString>("pattern");
        const QString council = "The city council approved the new budget on Monday after a long debate.";
        QTest::newRow("phrase left out") << council << "Der Stadtrat billigte am Montag den neuen Haushalt."
                                         << "^omission: .*long debate$";
        QTest::newRow("word left out") << "She bought an expensive bicycle for her brother."
                                       << "Sie kaufte ein Fahrrad für ihren Bruder."
                                       << "^omission: (an )?expensive$";
        QTest::newRow("sentence left out")
            << "The museum opens at nine. Children under six enter for free. The café closes in winter."
            << "Das Museum öffnet um neun. Das Café schließt im Winter."
            << "^omission: Children under six enter for free$";
        QTest::newRow("phrase doubled")
            << council << "Der Stadtrat billigte am Montag nach langer Debatte den neuen den neuen Haushalt."
            << "^repetition: den neuen$";
        QTest::newRow("loop") << "Please close the door."
                              << "Bitte schließen Sie die Tür, die Tür, die Tür, die Tür."
                              << "^loop: die Tür, die Tür, die Tür$";
        QTest::newRow("number") << "The bridge is 1,250 metres long."
                                << "Die Brücke ist 1.520 Meter lang."
                                << "^number: 1.520 Meter$";
        QTest::newRow("copy") << "We will send the parcel tomorrow."
                              << "We will send the parcel tomorrow."
                              << "^copy: We will send";
        QTest::newRow("invented") << "The train leaves at noon."
                                  << "Der Zug fährt mittags ab, obwohl mein Großvater frische Erdbeeren verkauft."
                                  << "^addition: .*Großvater";
    }

    void findsTheFault() {
        REQUIRE_HUB_MODEL();
        QFETCH(QString, source);
        QFETCH(QString, target);
        QFETCH(QString, pattern);
        const TextPair pair{source, target};
        Checker checker = test::engineNamed(test::kHubModel)->checker();
        for (const Reader* reader : {test::secondReader(), static_cast<const Reader*>(nullptr)}) {
            checker.reader = reader;
            const QStringList found = described(review(checker, {&pair, 1}, ReviewDepth::Thorough).front());
            QVERIFY2(found.indexOf(QRegularExpression(pattern + ".*")) >= 0, qPrintable(found.join("; ")));
        }
    }

    void leavesGoodTranslationsAlone() {
        REQUIRE_HUB_MODEL();
        const std::vector<TextPair> pairs{
            {"The city council approved the new budget on Monday after a long debate.",
             "Der Stadtrat billigte am Montag nach langer Debatte den neuen Haushalt."},
            {"The bridge is 1,250.5 metres long.", "Die Brücke ist 1.250,5 Meter lang."},
            {"It was very, very cold.", "Es war sehr, sehr kalt."},
            {"These are the people who built the school.", "Das sind die Leute, die die Schule gebaut haben."},
            {"The shop closes at 6 p.m.", "Das Geschäft schließt um 18 Uhr."},
            {"", ""}};
        for (const Review& review : checked(test::kHubModel, pairs))
            QCOMPARE(described(review), QStringList());
    }

    void reportsAnEmptyTranslation() {
        const Review review = checked(kTeachingModel, {{"我明天去北京。", ""}}).front();
        QCOMPARE(described(review), QStringList{"omission: 我明天去北京"});
    }

    void reportsOutputCutAtTheLimit() {
        const Engine& engine = *test::engineNamed(kTeachingModel);
        const Sentence sentence = engine.model->prepare("我明天去北京看我的朋友。", engine.settings.attention);
        const Hypothesis winner = search(sentence.tree, {.maxLength = 3}).winner();
        const Translated translated{&sentence, &winner};
        const Review result = review(engine.checker(), {&translated, 1}, ReviewDepth::Quick).front();
        QCOMPARE(result.findings.front().kind, FindingKind::Cut);
    }

    void givesEveryWordARiskWhateverTheText() {
        const QStringList parts{"我", "猫", "。", " ", "dog", "🙂", "12.5", "? ", "<b>", "\t", "é", "the the", "."};
        std::mt19937 random(3);
        const auto text = [&] {
            QString made;
            for (auto count = random() % 12; count > 0; --count)
                made += parts[static_cast<qsizetype>(random() % parts.size())];
            return made;
        };
        std::vector<TextPair> pairs(150);
        for (TextPair& pair : pairs)
            pair = {text(), text()};
        const std::vector<Review> reviews = checked(kTeachingModel, pairs);
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            const Review& review = reviews.at(i);
            QVERIFY(std::ranges::all_of(review.sourceWords, [](const SourceWord& word) {
                return word.omissionRisk >= 0 && word.omissionRisk <= 1;
            }));
            for (const Finding& finding : review.findings)
                QVERIFY(finding.span.end <= (finding.inSource ? pairs[i].source : pairs[i].target).size());
            if (i % 25 == 0) // and its neighbours in the file have no say
                QCOMPARE(checked(kTeachingModel, {pairs[i]}).front().sourceWords, review.sourceWords);
        }
    }

    void refusesAnOverLongLine() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("line");
        writeFile(path, QByteArray(kMaxCheckedCharacters, 'a'));
        QCOMPARE(ParallelFiles::read(path, {path}).source.size(), 1);
        writeFile(path, QByteArray(kMaxCheckedCharacters + 1, 'a'));
        QVERIFY_THROWS_EXCEPTION(Error, ParallelFiles::read(path, {path}));
    }
};

BEAMSCOPE_TEST(ReviewTest)

} // namespace beamscope::review_test

#include "review_test.moc"
