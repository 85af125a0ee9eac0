#include "core/common/files.h"
#include "core/search/decoding.h"
#include "core/translation/case_file.h"
#include "core/translation/document_file.h"
#include "inspect_driver.h"
#include "tests/support/scripted_model.h"
#include "tests/support/test.h"
#include "ui/theme.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>
#include <QTemporaryDir>
#include <QXmlStreamReader>

namespace beamscope::view_export_test {

using Part = InspectPage::Part;

/// A stored search in which every word is markup or a formula, and some have control characters.
std::shared_ptr<const Inspection> awkwardSearch() {
    Inspection inspection{.source = SplitText::from("<b>\x1B &amp; =1+1", {{1, {0, 4}}, {2, {5, 10}}, {3, {11, 15}}}),
                          .trace = search(test::randomTree(2, 3), {.beam = 4}),
                          .endToken = test::kScriptedEnd,
                          .model = "some/model"};
    inspection.pieces[test::kScriptedEnd] = "";
    for (Token token = 1; token < 40; ++token)
        inspection.pieces[token] = QString(" =<i>\x01%1").arg(token);
    return std::make_shared<const Inspection>(std::move(inspection));
}

/// Empty unless the file is well-formed.
QString textOfSvg(const QByteArray& svg) {
    QString text;
    QXmlStreamReader reader(svg);
    while (!reader.atEnd())
        if (reader.readNext() == QXmlStreamReader::Characters)
            text += reader.text();
    return reader.hasError() ? QString() : text;
}

class ViewExportTest : public QObject {
    Q_OBJECT
    QTemporaryDir folder_;

    /// The exit status.
    int runExport(const QStringList& arguments, QString* message = nullptr) const {
        QProcess process;
        process.setWorkingDirectory(folder_.path());
        process.start(test::program(), QStringList{"export"} + arguments);
        process.waitForFinished(120000);
        if (message != nullptr)
            *message = process.readAllStandardError();
        return process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
    }

private slots:
    void aStoredSearchReplaysAndExportsWithoutAModel() {
        const test::InspectDriver app;
        const auto stored = awkwardSearch();
        app.page.replay(stored);
        QCOMPARE(app.translation(), stored->text(stored->trace.winner().tokens));
        app.click("back");
        QCOMPARE(app.state.step(), stored->trace.lastStep() - 1);
        app.click("last");

        Theme::instance().setMode(Theme::Mode::Dark);
        const std::vector<Export> exports = app.page.exports();
        QCOMPARE(exports.size(), 8);
        for (const Export& what : exports) {
            if (!what.suffixes.contains("svg"))
                continue;
            const QByteArray svg = what.bytes("svg");
            QVERIFY2(textOfSvg(svg).contains(QRegularExpression("<i>|<b>|&amp;|=1\\+1")), qPrintable(what.name));
            const QString caption = textOfSvg(svg).remove(QRegularExpression("\\s"));
            QVERIFY2(caption.contains("=1+1some/model·Coveragescore(CS)·α0.3,β0.2·beam4"),
                     qPrintable(caption.left(300)));
            QVERIFY(!svg.contains("<image"));
            const QByteArray pdf = what.bytes("pdf");
            QVERIFY(pdf.startsWith("%PDF") && pdf.contains("/Font") && !pdf.contains("/Subtype /Image"));
            const QImage png = QImage::fromData(what.bytes("png"));
            QCOMPARE(png.size(), QSize(3840, 2160));
            QCOMPARE(png.pixelColor(0, 0), QColor(Qt::white));
        }
        QVERIFY(Theme::instance().dark());
    }

    void dataHasTheTracesNumbersAndNoFormulas() {
        const test::InspectDriver app;
        app.page.replay(awkwardSearch());
        const Hypothesis winner = app.state.trace().winner();
        const Export hypotheses = app.page.exportsOf(Part::Hypotheses).back();
        const QJsonArray listed = QJsonDocument::fromJson(hypotheses.bytes("json"))["hypotheses"].toArray();
        QCOMPARE(listed.size(), 4);
        QCOMPARE(listed[0]["text"].toString(), app.translation());
        QCOMPARE(listed[0]["score"].toDouble(), winner.score.total());

        const Export attention = app.page.exportsOf(Part::Attention).back();
        const QJsonDocument table = QJsonDocument::fromJson(attention.bytes("json"));
        double sum = 0;
        for (const auto weight : table["attention"][2].toArray())
            sum += weight.toDouble();
        QVERIFY(std::abs(sum - winner.coverage()[2]) < 1e-6);
        QCOMPARE(table["sources"][2]["source"].toString(), "=1+1");
        for (const Export& what : {hypotheses, attention})
            QVERIFY(!QString(what.bytes("csv")).contains(QRegularExpression("(^|,|\n)\"?=")));
    }

    void theCommandDrawsACase() {
        writeCase(folder_.filePath("a.beamscope"), {.inspections = {awkwardSearch()}});
        QString message;
        QCOMPARE(runExport({"a.beamscope", "--view", "attention", "--output", "a.svg"}), 0);
        QVERIFY(textOfSvg(readFile(folder_.filePath("a.svg"))).contains("&amp;"));
        QCOMPARE(runExport({"a.beamscope", "--output", "a.csv"}, &message), 2);
        QVERIFY(message.contains(".svg"));
        QCOMPARE(runExport({"a.beamscope", "--step", "999", "--output", "b.svg"}, &message), 2);
        QVERIFY(message.contains("--step") && !QFile::exists(folder_.filePath("b.svg")));
        QCOMPARE(runExport({"missing.beamscope", "--output", "b.svg"}), 1);
    }

    void theCommandWritesACasesTranslationWithoutAModel() {
        const QString path = test::fixture("cases/version-1.beamscope");
        QCOMPARE(runExport({path, "--view", "translation", "--output", "a.txt"}), 0);
        const QByteArray text = readFile(folder_.filePath("a.txt"));
        QVERIFY(!text.isEmpty() && text == translatedFile(readCase(path).document));
        QCOMPARE(runExport({"A sentence.", "--view", "translation", "--output", "a.txt"}), 2);
    }

    void theCommandDrawsASentence() {
        REQUIRE_HUB_MODEL();
        QCOMPARE(runExport({"The house is red.", "--model", test::kHubModel, "--mine", "Das Boot ist blau.", "--output",
                            "tree.svg"}),
                 0);
        const QString text = textOfSvg(readFile(folder_.filePath("tree.svg")));
        QVERIFY(text.contains("Haus") && text.contains("Boot"));
    }
};

BEAMSCOPE_TEST(ViewExportTest)

} // namespace beamscope::view_export_test

#include "view_export_test.moc"
