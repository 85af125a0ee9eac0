#include "core/common/files.h"
#include "core/evaluation/result_files.h"
#include "core/evaluation/summary_text.h"
#include "inspect_driver.h"
#include "tests/support/test.h"
#include "ui/common/banner.h"
#include "ui/experiments/experiments_page.h"
#include "ui/experiments/results_view.h"

#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QSvgRenderer>
#include <QTabBar>

namespace beamscope::experiments_test {

using test::InspectDriver;

struct Laboratory : InspectDriver {
    explicit Laboratory(const QString& model = kTeachingModel) : InspectDriver(model) {
        window.showPage(&experiments);
        enter(part<QLineEdit>("source"), test::fixture("evaluation/everyday.zh"));
        enter(part<QLineEdit>("reference"), test::fixture("evaluation/everyday.en"));
    }

    template <typename Widget>
    Widget* part(const char* name) const {
        return experiments.findChild<Widget*>(name);
    }
    void turn(const char* tabs, int index) const {
        QTest::mouseClick(part<QTabBar>(tabs), Qt::LeftButton, {}, part<QTabBar>(tabs)->tabRect(index).center());
    }
    [[nodiscard]] bool idle() const {
        return waitFor([this] { return part<QPushButton>("run")->text() != "Stop"; });
    }
    [[nodiscard]] bool run() const {
        QTest::mouseClick(part<QPushButton>("run"), Qt::LeftButton);
        return idle();
    }
    template <typename View>
    View* figure(const QString& name) const {
        for (FigureView* view : experiments.findChildren<FigureView*>())
            if (view->accessibleName() == name)
                return dynamic_cast<View*>(view);
        return nullptr;
    }
    void clickFirstChange() const {
        const auto* list = part<QListWidget>("changes");
        QVERIFY(list->count() > 0);
        QTest::qWait(20); // for the list to be laid out
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, QPoint(30, 10));
    }

    ExperimentsPage& experiments = *window.page<ExperimentsPage>();
    ResultsView& results = *experiments.findChild<ResultsView*>();
};

class ExperimentsTest : public QObject {
    Q_OBJECT

private slots:
    void goesFromATableToOneSentence() {
        Laboratory lab;
        Laboratory::enter(lab.part<QLineEdit>("beams"), "2, 20");
        QVERIFY(lab.run());
        const std::shared_ptr<const Experiment> experiment = lab.results.experiment();
        const auto* table = lab.figure<GridView>("Scorings by beam");
        QCOMPARE(table->figure().rows, QStringList({"base", "LN", "CS", "LN+CS"}));
        QCOMPARE(table->figure().columns, QStringList({"beam 2", "beam 20"}));
        for (const GridFigure::Cell& cell : table->figure().cells)
            QCOMPARE(cell.text, formatNumber(experiment->runs[cell.run].total.bleu()));
        QCOMPARE(lab.figure<LineView>("BLEU against beam")->figure().series.size(), 4);

        QTest::qWait(20); // for the plot to be laid out
        QTest::mouseClick(table->canvas(), Qt::LeftButton, {}, table->positionOf(4)->toPoint());
        QTest::keyClick(table->canvas(), Qt::Key_Right);
        const Run& run = experiment->runs[lab.results.selectedRun()];
        QCOMPARE(run.name, "cs@20");
        QVERIFY(lab.part<QLabel>("verdict")->text().contains(signedText(run.gain->bleu.value) + " against base."));
        const std::vector<Change> changes = changesBetween(run, experiment->runs[run.baseline]);
        QVERIFY(!changes.empty());
        QCOMPARE(lab.part<QListWidget>("changes")->count(), changes.size());

        for (const Export& what : lab.experiments.exports())
            QVERIFY(what.suffixes.contains("csv") ? what.bytes("csv").count('\n') == 9
                                                  : QSvgRenderer(what.bytes("svg")).isValid());
        lab.clickFirstChange();
        QCOMPARE(lab.window.currentPage(), &lab.page);
        QVERIFY(lab.settle());
        QCOMPARE(lab.translation(), run.outputs[changes.front().line]->text);
    }

    void tunesAndSaves() {
        const ModelInfo& info = test::engineNamed(kTeachingModel)->model->info();
        Laboratory lab;
        lab.turn("mode", 1);
        Laboratory::enter(lab.part<QSpinBox>("every"), "3");
        QTest::keyClick(lab.part<QAbstractButton>("ln+cs"), Qt::Key_Space);
        QVERIFY(lab.run());
        const GridFigure& grid = lab.figure<GridView>("Grid of weights")->figure();
        QCOMPARE(grid.columnTitle + grid.rowTitle, "αβ");
        QCOMPARE(grid.cells.size(), 63);
        const SearchOptions chosen = *lab.results.experiment()->runs[lab.results.selectedRun()].options;

        QTest::mouseClick(lab.part<QPushButton>("adopt"), Qt::LeftButton);
        const ModelSettings saved = ModelSettings::find(info).value_or(ModelSettings());
        QVERIFY(QFile::remove(saved.save(info)));
        for (const SearchOptions& options : {lab.session.options(), saved.defaults()})
            QVERIFY(options.scoring == chosen.scoring && options.alpha == chosen.alpha && options.beta == chosen.beta);
    }

    void opensAFolderAndAsksBeforeOpeningItsModel() {
        {
            const Laboratory first;
            QVERIFY(first.run());
        }
        Laboratory lab{QString()};
        lab.window.openFile(defaultResultFolder("everyday.zh", kTeachingModel));
        QVERIFY(lab.idle());
        QCOMPARE(lab.results.experiment()->runs.size(), 12);
        // On so few sentences, most runs equal their baseline.
        const auto* table = lab.figure<GridView>("Scorings by beam");
        QTest::qWait(20); // for the plot to be laid out
        for (int run = 0; run < 12 && lab.part<QListWidget>("changes")->count() == 0; ++run)
            QTest::mouseClick(table->canvas(), Qt::LeftButton, {}, table->positionOf(run)->toPoint());
        lab.clickFirstChange();
        QVERIFY(lab.session.opening().isEmpty());
        const auto* question = lab.experiments.findChild<QMessageBox*>();
        QVERIFY(question != nullptr);
        QTest::mouseClick(question->button(QMessageBox::Open), Qt::LeftButton);
        QVERIFY(lab.settle());
        QCOMPARE(lab.window.currentPage(), &lab.page);
    }

    void stopsAndNamesMistakes() {
        Laboratory lab;
        Laboratory::enter(lab.part<QLineEdit>("beams"), "1000");
        QTest::mouseClick(lab.part<QPushButton>("run"), Qt::LeftButton);
        QVERIFY(lab.run());
        QVERIFY(Laboratory::waitFor([&lab] { return lab.session.worker()->idle(); }));
        QVERIFY(!lab.results.experiment() && !lab.window.banner()->showsError());

        Laboratory::enter(lab.part<QLineEdit>("beams"), "wide");
        QVERIFY(lab.run());
        QVERIFY(lab.window.banner()->text().contains("\"wide\""));
        Laboratory::enter(lab.part<QLineEdit>("beams"), "4");
        Laboratory::enter(lab.part<QLineEdit>("reference"), test::fixture("metrics/sacrebleu.json"));
        QVERIFY(lab.run());
        QTRY_VERIFY(lab.window.banner()->text().contains("must match line by line"));
    }
};

BEAMSCOPE_TEST(ExperimentsTest)

} // namespace beamscope::experiments_test

#include "experiments_test.moc"
