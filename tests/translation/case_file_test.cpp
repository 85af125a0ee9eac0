#include "core/common/files.h"
#include "core/search/decoding.h"
#include "core/translation/document_file.h"
#include "core/translation/recovery.h"
#include "edited_text.h"
#include "tests/support/mishaps.h"
#include "tests/support/scripted_model.h"
#include "tests/support/test.h"

#include <QJsonDocument>
#include <QRandomGenerator>
#include <QRegularExpression>
#include <QTemporaryDir>

#include <csignal>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace beamscope::case_file_test {

Case sampleCase() {
    std::vector<Piece> pieces(5);
    for (int i = 0; i < 5; ++i)
        pieces[i] = {i + 1, {2 * i, 2 * i + 1}};
    Inspection inspection{.source = SplitText::from("a b c d e", pieces),
                          .trace = search(test::randomTree(3), {.scoring = scoringNamed("ln+cp+cs"), .beam = 5}),
                          .endToken = test::kScriptedEnd};
    for (Token token = 1; token < 40; ++token)
        inspection.pieces[token] = QString(" w%1").arg(token);
    const Translation translation{
        {"A <b> 🎉.",
         "=1+1 &amp;",
         {{{0, 1}, {0, 4}, 0.3F, 0.9F}},
         {{{0, 4}, {0, 1}}},
         {{FindingKind::Omission, true, {0, 1}, {"uncovered-word", {"0.30"}}, 0.75}}},
        {{{0, 9}, {0, 10}, {.steering = {.terms = {{"A", "B"}}}, .masking = Masking::Lifted}, "A.", "B."}},
        {{{5, 10}, {"stored", {"How."}}}},
        true};
    test::EditedText text("Gone.\nKept.\n12\n");
    text.inTarget("GONE", "Fort");
    text.inTarget("KEPT", "Da");
    text.inTarget("12", "zwölf");
    text.apply(confirming(text.document.items().last(1)));
    text.apply(resplitAll(text.document, LineBreaks::Keep));
    text.inSource("Gone.", translation.source());
    text.document.translateWith(
        {"some/model", "abc", "en", "fr", {.beam = 7, .alpha = 0.15}, AttentionChoice::parse("1:2,3")});
    text.document.deliver({translation});
    text.apply(dismissing(text.document.items()[0], translation.review, translation.review.findings[0]));
    Document::Contents contents = text.document.contents();
    contents.lineEnd = "\r\n";
    return {Document(contents), {std::make_shared<const Inspection>(inspection)}};
}

Case caseOf(const QString& source) {
    return {test::EditedText(source).document};
}

bool sameVersion(const Version& a, const Version& b) {
    return a.work == b.work && a.stale == b.stale && (a.stale || *a.machine == *b.machine) &&
           (a.review && b.review ? *a.review == *b.review : a.review == b.review);
}

bool sameItem(const Item& a, const Item& b) {
    return a.id == b.id && a.segment == b.segment && sameVersion(a.version, b.version) &&
           sameVersion(a.others["de"], b.others["de"]);
}

QString refusal(const QString& path) {
    try {
        readCase(path);
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

/// Reads all that a view would, with bounds checked.
void walk(const Inspection& inspection) {
    for (int step = 0; step <= inspection.trace.lastStep(); ++step) {
        for (const Hypothesis& hypothesis : inspection.trace.hypotheses(step)) {
            const Alignment words = alignWords(alignPieces(hypothesis, inspection.attention), inspection.source,
                                               inspection.join(hypothesis.tokens));
            QCOMPARE(words.sources, inspection.source.words.size());
            QVERIFY(std::isfinite(hypothesis.score.total()));
        }
    }
}

class CaseFileTest : public QObject {
    Q_OBJECT
    QTemporaryDir folder_;
    QString path_ = folder_.filePath("work.beamscope");

private slots:
    void readsBackWhatItWrote() {
        const Case saved = sampleCase();
        writeCase(path_, saved);
        const Case read = readCase(path_);
        const Document::Contents& was = saved.document.contents();
        const Document::Contents& is = read.document.contents();
        QCOMPARE(is.source, was.source);
        QVERIFY(is.breaks == LineBreaks::Keep && is.lineEnd == "\r\n" && is.madeWith == was.madeWith);
        QVERIFY(std::ranges::equal(is.parts, was.parts, sameItem));
        QCOMPARE(is.setAside.size(), 1);
        Document german = read.document;
        german.translateWith(test::scriptedSettings("de"));
        german.setSource("Gone.\nKept.\n12\n");
        QCOMPARE(german.target(), "Fort.d\nDa.d\nzwölf\n");
        const Inspection& before = *saved.inspections.at(0);
        const Inspection& after = *read.inspections.at(0);
        QVERIFY(after.source == before.source && after.pieces == before.pieces);
        QCOMPARE(after.trace.steps.size(), before.trace.steps.size());
        const auto same = [](const Entry& a, const Entry& b) {
            return a.parent == b.parent && a.token == b.token && a.length == b.length && a.finished == b.finished &&
                   a.measures == b.measures && a.score == b.score && a.focus->coverage == b.focus->coverage;
        };
        for (std::size_t step = 0; step < before.trace.steps.size(); ++step) {
            QVERIFY(std::ranges::equal(after.trace.steps[step]->beam, before.trace.steps[step]->beam, same));
            QVERIFY(std::ranges::equal(after.trace.steps[step]->losers, before.trace.steps[step]->losers, same));
        }
    }

    void readsVersionOne() {
        const Case work = readCase(test::fixture("cases/version-1.beamscope"));
        QCOMPARE(work.document.madeWith().model, "google-t5/t5-small");
        QCOMPARE(work.document.items()[0].text(), "Das Haus ist klein.");
        const Inspection& inspection = *work.inspections.at(0);
        QCOMPARE(inspection.text(inspection.trace.winner().tokens), "Das Haus ist klein.");
    }

    /// The file was saved in the window of the first release, and the text beside it copied from there.
    void migratesWrappedTextAndChoicesOfVersionOne() {
        const QString copied = QString::fromUtf8(readFile(test::fixture("cases/version-1-choices.txt")));
        writeCase(path_, readCase(test::fixture("cases/version-1-choices.beamscope")));
        Document document = readCase(path_).document;
        QCOMPARE(document.target(), copied);
        QCOMPARE(translatedText(document).simplified(), copied.simplified());
        QVERIFY(translatedText(document).count('\n') > copied.count('\n')); // wrapped again
        const Item chosen = document.items()[0];
        QCOMPARE(chosen.segment.source, "I am 40. He is 35.");
        QCOMPARE(chosen.state(), SegmentState::Edited);

        // Neither other settings nor typing in its paragraph cut it anew.
        document.translateWith(test::scriptedSettings("de"));
        document.setSource(QString(document.source()).replace("cat", "dog"));
        QVERIFY(document.items()[0].segment == chosen.segment && document.items()[0].text() == chosen.text());
    }

    void findsTheSentencesThatVersionOneLeftOut() {
        QJsonObject object = readJson(test::fixture("cases/version-1-choices.beamscope"));
        QJsonArray segments = object["segments"].toArray();
        segments.removeAt(1);
        object["segments"] = segments;
        writeJson(path_, object);
        const std::vector<Segment> pending = readCase(path_).document.pendingSegments(0, 10);
        QVERIFY(pending.size() == 1 && pending[0].source == "The cat is asleep.");
    }

    void neverSplitsAStoredTextAgain() {
        const Segment both{{0, 9}, "One. Two."};
        writeCase(path_, {Document({.source = both.source, .parts = {{1, both}, {Document::kEnd, {{9, 9}}}}})});
        const Document document = readCase(path_).document;
        QVERIFY(document.items().size() == 1 && document.items()[0].segment == both);
    }

    void refusesNewerCutAndForeignFiles() {
        writeCase(path_, sampleCase());
        const QByteArray good = readFile(path_);
        const QByteArray newer = QByteArray(good).replace("\"version\":2", "\"version\":3");
        writeFile(path_, newer);
        QVERIFY(refusal(path_).contains("newer"));
        QCOMPARE(readFile(path_), newer);
        writeFile(path_, good.left(good.size() / 2));
        QVERIFY(refusal(path_).contains("not valid JSON"));
        writeFile(path_, "{}");
        QVERIFY(refusal(path_).contains("not a Beamscope case"));
        writeFile(path_, QByteArray(good).replace("\"beam\":[[-1,", "\"beam\":[[9,"));
        QVERIFY2(refusal(path_).contains("inspections.steps.beam"), qPrintable(refusal(path_)));
    }

    void refusesOrSafelyShowsAnyDamage() {
        writeCase(path_, sampleCase());
        const QString good = QString::fromUtf8(readFile(path_));
        QList<QRegularExpressionMatch> values;
        for (const QRegularExpressionMatch& match :
             QRegularExpression(R"((?<=[\[,:])(-?\d+|true|false|null)(?=[\],}]))").globalMatch(good))
            values << match;
        const QStringList junk{"-1", "0", "1", "4", "9", "1e300", "2147483648", "null", "[]", "\"x\"", "0.5", "true"};
        QRandomGenerator random(4);
        int refused = 0;
        constexpr int rounds = 300;
        for (int round = 0; round < rounds; ++round) {
            const QRegularExpressionMatch& value = values[random.bounded(values.size())];
            QFile file(path_);
            QVERIFY(file.open(QIODevice::WriteOnly));
            file.write(QString(good)
                           .replace(value.capturedStart(), value.capturedLength(), junk[random.bounded(junk.size())])
                           .toUtf8());
            file.close();
            if (refusal(path_).isEmpty())
                walk(*readCase(path_).inspections.at(0));
            else
                ++refused;
        }
        QVERIFY(refused > rounds / 4 && refused < rounds);
    }

    void losesNothingWhenKilledOrOutOfRoom() {
        writeCase(path_, sampleCase());
        const QByteArray before = readFile(path_);
        Case later = sampleCase();
        later.document.setSource(QString(40'000, 'x'));
        for (const rlim_t room : {0, 100, 20'000, 40'000}) {
            for (const bool dies : {true, false}) {
                const int status = test::inChild([&] {
                    test::limitFileSize(room, dies);
                    try {
                        writeCase(path_, later);
                    } catch (const Error& error) {
                        return QString(error.what()).contains(qt_error_string(EFBIG)) ? 3 : 4;
                    }
                    return 0;
                });
                QVERIFY(dies ? WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL : WEXITSTATUS(status) == 3);
                QCOMPARE(readFile(path_), before);
            }
        }
    }

    void bringsBackTheWorkOfAKilledProgram() {
        test::inChild([] {
            Recovery recovery;
            recovery.keep(caseOf("Unsaved words."));
            test::limitFileSize(10, true);
            recovery.keep(caseOf("Unsaved words, and more."));
            return 0;
        });
        const std::vector<UnsavedCopy> copies = listUnsavedCopies();
        QCOMPARE(copies.size(), 1);
        QCOMPARE(readUnsavedCopy(copies[0].path).document.source(), "Unsaved words.");
        const QFile::Permissions others = QFile::ReadGroup | QFile::ReadOther;
        QVERIFY(!(QFile::permissions(copies[0].path) & others) && !(QFile::permissions(dataFolder()) & others));
        Recovery next;
        next.adopt(copies[0].path);
        QVERIFY(listUnsavedCopies().empty()); // it belongs to a window that is open
        next.discard();
        QVERIFY(QDir(dataFolder() + "/unsaved").isEmpty());
    }

    void namesWhyAFolderCannotBeMade() {
        writeFile(path_, "a file");
        try {
            writeCase(path_ + "/below/work.beamscope", {});
            QFAIL("It was written.");
        } catch (const Error& error) {
            QVERIFY2(QString(error.what()).contains(qt_error_string(ENOTDIR)), error.what());
        }
    }
};

BEAMSCOPE_TEST(CaseFileTest)

} // namespace beamscope::case_file_test

#include "case_file_test.moc"
