#include "browser.h"
#include "core/common/files.h"
#include "inspect_driver.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include <QFileInfo>

namespace beamscope::page_export_test {

using test::Browser;
using test::InspectDriver;

const QString kThirtyWords = "When the storm finally reached the harbour late on Sunday evening, the old fishermen, "
                             "who had seen far worse in their youth, quietly tied up their boats and walked home.";

/// The words of the hypothesis that the beam has in blue, without their spaces.
QString selectedIn(Browser& browser) {
    return browser.evaluate("[...document.querySelectorAll('.beam .glow + text')].map(t => t.textContent).join('')")
        .toString();
}

class PageExportTest : public QObject {
    Q_OBJECT
    QTemporaryDir folder_;

private slots:
    void thePageReplaysTheSearchesThatTheWindowRuns() {
        REQUIRE_BROWSER();
        REQUIRE_HUB_MODEL();
        const InspectDriver app(test::kHubModel);
        app.session.setOptions({.beam = 4, .alpha = 0.35});
        app.type(kThirtyWords);
        QVERIFY(app.settle());
        const QString path = folder_.filePath("search.html");
        app.page.exports().front().write(path);
        qInfo("The page has %lld bytes.", QFileInfo(path).size());
        QVERIFY(QFileInfo(path).size() < 3'000'000);

        Browser browser(path);
        const auto showsWhatTheWindowDoes = [&] {
            QCOMPARE(browser.textOf("tr.selected td:last-child"), formatNumber(app.state.hypothesis().score.total()));
            QCOMPARE(selectedIn(browser), QString(app.translation()).remove(' '));
            QCOMPARE(browser.evaluate("document.querySelectorAll('.word')[2].title").toString(),
                     QString("Coverage %1, weight %2%")
                         .arg(formatNumber(app.page.sentences()->source()->bars().bars.at(2).coverage))
                         .arg(qRound(100 * app.page.sentences()->source()->bars().bars.at(2).weight)));
        };
        QCOMPARE(browser.textOf(".stop"), "α 0.35");
        showsWhatTheWindowDoes();

        browser.point(".word:nth-child(3)");
        QCOMPARE(browser
                     .evaluate("[...document.querySelectorAll('.glow')].sort((a, b) => b.style.opacity - "
                               "a.style.opacity)[0].nextSibling.textContent")
                     .toString(),
                 "Sturm");
        browser.click("tbody tr:nth-child(2)");
        QCOMPARE(browser.textOf("tr.selected td:last-child"),
                 formatNumber(app.state.trace().hypotheses(app.state.step())[1].score.total()));

        const QString before = browser.textOf("tbody td:last-child");
        browser.press(".search", "Home", 36);
        app.set("alpha", "0");
        QVERIFY(app.settle());
        QVERIFY(browser.textOf("tbody td:last-child") != before);
        showsWhatTheWindowDoes();

        browser.press(".step", "Home", 36);
        browser.press(".step", "ArrowRight", 39);
        app.state.setStep(1);
        QVERIFY(browser.textOf(".at").startsWith("step 2 of"));
        QCOMPARE(browser.textOf("tr.selected td:nth-child(2)"), app.translation());

        browser.click("summary");
        QTRY_VERIFY(browser.evaluate("document.querySelectorAll('.heat .cell').length").toInt() > 1);
        QCOMPARE(browser.errors.join('\n'), "");
        QCOMPARE(browser.requests, QStringList{QUrl::fromLocalFile(path).toString()});
    }

    void usersTextStaysText() {
        REQUIRE_BROWSER();
        const QStringList tokens{" </script><script>document.title='run'</script>", " <!--", " <img/src=a.png>",
                                 " /*SCRIPT*/&amp;"};
        const NBest list{
            .system = tokens[0], .source = tokens, .items = {{tokens, true, -1}, {tokens.mid(1), true, -2}}};
        const InspectDriver app;
        app.page.replay(
            std::make_shared<const Inspection>(rerank(std::make_shared<const NBest>(list), rerankingOptions())));
        const QString path = folder_.filePath("markup.html");
        app.page.exports().front().write(path);

        Browser browser(path);
        const QString text = tokens.join(QString()).trimmed();
        QCOMPARE(browser.evaluate("document.title").toString(), text);
        QCOMPARE(browser.textOf("tbody td:nth-child(2)"), text);
        QCOMPARE(browser.textOf(".source"), QString(text).remove(' '));
        QCOMPARE(browser.evaluate("document.querySelectorAll('img, script').length").toInt(), 2);
        QCOMPARE(browser.errors.join('\n'), "");
        QCOMPARE(browser.requests.size(), 1);
    }

    void aLessonIsAnsweredInTheBrowser() {
        REQUIRE_BROWSER();
        const QString path = folder_.filePath("lesson.html");
        QCOMPARE(test::runProgram({"export", "--lesson", "3", "--output", path}).status, 0);
        Browser browser(path);
        QCOMPARE(browser.evaluate("document.querySelectorAll('section').length").toInt(), 4);
        QVERIFY(browser.textOf("tr.selected").contains("doctor"));
        QVERIFY(browser.evaluate("document.querySelector('.explanation').hidden").toBool());
        browser.click(".choice");
        QCOMPARE(browser.textOf(".right"), "A likelier and worse one");
        QVERIFY(!browser.evaluate("document.querySelector('.explanation').hidden").toBool(true));
        QVERIFY(!browser.textOf("tr.selected").contains("doctor"));
        QCOMPARE(browser.errors.join('\n'), "");
    }

    void aHandoutHasItsAnswersOnlyIfAsked() {
        if (QStandardPaths::findExecutable("pdftotext").isEmpty() && !qEnvironmentVariableIsSet("CI"))
            QSKIP("This test needs pdftotext, from Debian's poppler-utils.");
        const auto textWith = [this](const QStringList& flags) {
            const QString path = folder_.filePath("handout.pdf");
            test::runProgram(QStringList{"export", "--lesson", "2", "--output", path} + flags);
            QProcess reader;
            reader.start("pdftotext", {path, "-"});
            reader.waitForFinished();
            return QString::fromUtf8(reader.readAll()).remove(QRegularExpression("\\s"));
        };
        const QString plain = textWith({});
        QVERIFY(plain.contains("Whichwillwin?") && plain.contains("teachingmodel"));
        QVERIFY(!plain.contains("Theshortonewins") && !plain.contains("●"));
        const QString answered = textWith({"--answers"});
        QVERIFY(answered.contains("Theshortonewins") && answered.count("●") == 2);
    }
};

BEAMSCOPE_TEST(PageExportTest)

} // namespace beamscope::page_export_test

#include "page_export_test.moc"
