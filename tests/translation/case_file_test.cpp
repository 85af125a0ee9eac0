#include "core/common/files.h"
#include "core/search/decoding.h"
#include "core/translation/recovery.h"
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
    const Translation translation{{"A <b> 🎉.",
                                   "=1+1 &amp;",
                                   {{{0, 1}, {0, 4}, 0.3F, 0.9F}},
                                   {{{0, 4}, {0, 1}}},
                                   {{FindingKind::Omission, true, {0, 1}, {"uncovered-word", {"0.30"}}, 0.75}}},
                                  {{{0, 9}, {0, 10}, {.masking = Masking::Lifted}, "A.", "B."}},
                                  {{{5, 10}, {"stored", {"How."}}}},
                                  true};
    return {.text = translation.source(),
            .breaks = LineBreaks::Keep,
            .madeWith = {"some/model", "abc", "en", "de", {.beam = 7, .alpha = 0.15}, AttentionChoice::parse("1:2,3")},
            .translations = {{0, std::make_shared<const Translation>(translation)}},
            .inspections = {std::make_shared<const Inspection>(inspection)}};
}

QString refusal(const QString& path) {
    try {
        readCase(path);
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

/// Runs `work` in a copy of this process, and returns its wait status.
int inChild(const std::function<int()>& work) {
    const pid_t child = fork();
    if (child == 0)
        _exit(work());
    int status = 0;
    waitpid(child, &status, 0);
    return status;
}

/// From here on no file can grow past this size: a write fails as on a full disk, or the process dies in it.
void limitFileSize(rlim_t bytes, bool dies) {
    const rlimit limit{bytes, bytes};
    setrlimit(RLIMIT_FSIZE, &limit);
    std::signal(SIGXFSZ, dies ? +[](int) { raise(SIGKILL); } : SIG_IGN);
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
        QCOMPARE(read.text, saved.text);
        QVERIFY(read.breaks == saved.breaks && read.madeWith == saved.madeWith);
        QVERIFY(*read.translations.at(0) == *saved.translations.at(0));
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
        QCOMPARE(work.madeWith.model, "google-t5/t5-small");
        QCOMPARE(work.translations.at(0)->text(), "Das Haus ist klein.");
        const Inspection& inspection = *work.inspections.at(0);
        QCOMPARE(inspection.text(inspection.trace.winner().tokens), "Das Haus ist klein.");
    }

    void refusesNewerCutAndForeignFiles() {
        writeCase(path_, sampleCase());
        const QByteArray good = readFile(path_);
        const QByteArray newer = QByteArray(good).replace("\"version\":1", "\"version\":2");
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
        later.text += QString(40'000, 'x');
        for (const rlim_t room : {0, 100, 20'000, 40'000}) {
            for (const bool dies : {true, false}) {
                const int status = inChild([&] {
                    limitFileSize(room, dies);
                    try {
                        writeCase(path_, later);
                    } catch (const Error&) {
                        return 3;
                    }
                    return 0;
                });
                QVERIFY(dies ? WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL : WEXITSTATUS(status) == 3);
                QCOMPARE(readFile(path_), before);
            }
        }
    }

    void bringsBackTheWorkOfAKilledProgram() {
        inChild([] {
            Recovery recovery;
            recovery.keep({.text = "Unsaved words."});
            limitFileSize(10, true);
            recovery.keep({.text = "Unsaved words, and more."});
            return 0;
        });
        Recovery next;
        QCOMPARE(next.adopt().value_or(Case()).text, "Unsaved words.");
        QVERIFY(!Recovery().adopt()); // it belongs to a window that is open
        next.discard();
        QVERIFY(QDir(dataFolder() + "/unsaved").isEmpty());
    }
};

BEAMSCOPE_TEST(CaseFileTest)

} // namespace beamscope::case_file_test

#include "case_file_test.moc"
