#include "core/common/files.h"
#include "core/storage/model_source.h"
#include "tests/support/models.h"
#include "tests/support/second_reader.h"
#include "tests/support/test.h"
#include "ui/common/banner.h"
#include "ui/common/number_slider.h"
#include "ui/compare/check_panel.h"
#include "ui/compare/compare_page.h"
#include "ui/compare/search_pair.h"
#include "ui/inspect/findings_panel.h"
#include "ui/inspect/inspect_page.h"
#include "ui/inspect/sentence_bar.h"
#include "ui/inspect/sentence_edit.h"
#include "ui/main_window.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QPushButton>
#include <QTabWidget>
#include <QTableView>

namespace beamscope::compare_test {

constexpr int kPatience = 60000;

class CompareTest : public QObject {
    Q_OBJECT

    std::unique_ptr<MainWindow> window_;
    ComparePage* page_ = nullptr;

    template <typename Widget>
    Widget* find(const char* name) const {
        return page_->findChild<Widget*>(name);
    }
    QString translation(const char* name) const { return find<SentenceEdit>(name)->toPlainText(); }
    static void click(QWidget* widget, QPoint point = {}) { QTest::mouseClick(widget, Qt::LeftButton, {}, point); }

    void typeFile(const char* name, const QByteArray& bytes) {
        static const QTemporaryDir folder;
        writeFile(folder.filePath(name), bytes);
        find<QLineEdit>(name)->clear();
        QTest::keyClicks(find<QLineEdit>(name), folder.filePath(name));
    }

    void checkFiles(const QByteArray& source, const QByteArray& target, const QByteArray& second = {}) {
        auto* tabs = page_->findChild<QTabBar*>();
        click(tabs, tabs->tabRect(1).center());
        typeFile("sourceFile", source);
        typeFile("targetFile", target);
        if (!second.isEmpty()) {
            click(find<QPushButton>("addSystem"));
            typeFile("targetFile2", second);
        }
        click(find<QPushButton>("check"));
    }

private slots:
    void init() {
        REQUIRE_HUB_MODEL();
        window_ = std::make_unique<MainWindow>();
        window_->session().setEngine(std::make_shared<Engine>(*test::engineNamed(test::kHubModel)));
        page_ = window_->page<ComparePage>();
        window_->showPage(page_);
        window_->show();
        QVERIFY(QTest::qWaitForWindowExposed(window_.get()));
    }
    void cleanup() { window_.reset(); }

    void showsWhereTwoSearchesPart() {
        auto* source = find<SentenceEdit>("compareSource");
        source->clear();
        QTest::keyClicks(source, "The old house is small.");
        QTest::keyClick(source, Qt::Key_Return);
        QTRY_VERIFY_WITH_TIMEOUT(!find<Label>("parting")->text().isEmpty(), kPatience);
        QCOMPARE(translation("translationA"), "Das alte Haus ist klein.");
        QCOMPARE(translation("translationB"), translation("translationA"));
        QVERIFY(page_->pair()->changes().empty());

        const SearchOptions before = window_->session().options();
        QDoubleSpinBox* alpha = find<QWidget>("searchB")->findChild<NumberSlider*>("alpha")->box();
        alpha->selectAll();
        QTest::keyClicks(alpha, "1");
        QTest::keyClick(alpha, Qt::Key_Return);
        QTRY_VERIFY_WITH_TIMEOUT(!page_->pair()->changes().empty(), kPatience);
        QVERIFY(find<Label>("parting")->text().contains("part at step"));
        QCOMPARE(translation("translationA"), "Das alte Haus ist klein.");
        QCOMPARE(window_->session().options(), before);
        QVERIFY(page_->exports().front().bytes("svg").contains("<svg"));
        const QString whole = translation("translationB");
        click(find<QPushButton>("goToParting"));
        QVERIFY(translation("translationB").size() < whole.size());
        click(find<QPushButton>("goToParting"));
        QCOMPARE(translation("translationB"), whole);

        click(find<QPushButton>("inspectB"));
        QCOMPARE(window_->currentPage(), window_->page<InspectPage>());
        QCOMPARE(window_->session().options().alpha, 1.0);
    }

    void checksAFileWithoutASlowModel() {
        REQUIRE_SECOND_READER();
        auto slow = std::make_shared<Engine>(*window_->session().engine());
        slow->model = Model::load(fetchModel(test::kHubLanguageModel, {}).path, {.from = "en", .to = "de"});
        window_->session().setEngine(slow);
        checkFiles("The house at the end of the street is small.", "Das Haus am Ende der Straße ist klein.");
        QTRY_VERIFY_WITH_TIMEOUT(!find<Label>("checkedBy")->text().isEmpty(), kPatience);
        QVERIFY(find<Label>("checkedBy")->text().startsWith("English → German, read by the second reader."));
    }

    void listsAFileByRiskAndOpensARowInInspect() {
        auto* view = find<QTableView>("checkedLines");
        const QAbstractItemModelTester tester(view->model());
        const QString shortened = "Meine Schwester kaufte ein Fahrrad.";
        checkFiles("\xEF\xBB\xBFThe house is small.\r\n\r\n=1+1\r\n"
                   "My sister bought a bicycle and rode it to the harbour on Sunday morning.\r\n",
                   "Das Haus ist klein.\n\n=1+1\n" + shortened.toUtf8());
        QTRY_VERIFY_WITH_TIMEOUT(window_->session().worker()->idle(), kPatience);
        QCOMPARE(view->model()->rowCount(), 4);
        QCOMPARE(view->model()->index(0, RiskTable::Line).data(), "4");
        QVERIFY(view->model()->index(0, RiskTable::Findings).data().toString().contains("harbour"));
        QVERIFY(page_->exports().front().bytes("csv").contains("'=1+1"));

        click(view->viewport(), view->visualRect(view->model()->index(0, RiskTable::Source)).center());
        QTest::keyClick(view, Qt::Key_Return);
        auto* inspect = window_->page<InspectPage>();
        QCOMPARE(window_->currentPage(), inspect);
        QTRY_VERIFY_WITH_TIMEOUT(inspect->state().mine(), kPatience);
        QCOMPARE(inspect->state().mine()->answer.mineText, shortened);
        QTRY_VERIFY_WITH_TIMEOUT(!inspect->sentences()->source()->findings().empty(), kPatience);
        QCOMPARE(inspect->findings()->review()->target, shortened);
    }

    void comparesSystemsFiltersAndKeepsMarks() {
        REQUIRE_SECOND_READER();
        auto* view = find<QTableView>("checkedLines");
        const QAbstractItemModelTester tester(view->model());
        const auto cell = [view](int row, int column) { return view->model()->index(row, column).data().toString(); };
        checkFiles("火车晚点了二十分钟。\n我妹妹不会弹钢琴。\n整个星期都会下雨。\n",
                   "The train is twenty minutes late.\nMy sister cannot play the piano.\nIt will rain all week.\n",
                   "The train is 30 minutes late.\nMy sister can play the piano.\nIt will rain all week.\n");
        QTRY_VERIFY_WITH_TIMEOUT(window_->session().worker()->idle(), kPatience);
        QVERIFY(find<Label>("checkedBy")->text().startsWith("Chinese → English, read by the second reader."));
        const QAbstractItemModel* tallies = find<QTableView>("tallies")->model();
        QCOMPARE(tallies->index(0, 1).data(), "0 (0.0%)");
        QCOMPARE(tallies->index(1, 1).data(), "2 (66.7%)");
        QCOMPARE(view->model()->rowCount(), 3);

        QTest::keyClicks(find<QComboBox>("kindFilter"), "Number");
        QCOMPARE(view->model()->rowCount(), 1);
        QCOMPARE(tallies->index(1, 1).data(), "1 (33.3%)");
        click(view->viewport(), view->visualRect(view->model()->index(0, RiskTable::Source)).center());
        QVERIFY(!find<QPushButton>("inspectRow")->isEnabled()); // the window's model reads no Chinese
        click(find<QPushButton>("markWrong"));
        QVERIFY(
            page_->exports().at(1).bytes("csv").contains("1,targetFile2,number,critical,0.95,wrong,target,30 minutes"));

        click(find<QPushButton>("check"));
        QTRY_VERIFY_WITH_TIMEOUT(window_->session().worker()->idle(), kPatience);
        QCOMPARE(cell(0, RiskTable::Findings + 2), "✗ Number changed: 30 minutes");
    }

    void refusesFilesOfDifferentLengths() {
        checkFiles("One.\nTwo.\n", "Eins.\n");
        QTRY_VERIFY_WITH_TIMEOUT(window_->banner()->text().contains("2 lines"), kPatience);
    }
};

BEAMSCOPE_TEST(CompareTest)

} // namespace beamscope::compare_test

#include "compare_test.moc"
#include "ui/inspect/findings_panel.h"
#include "ui/inspect/sentence_bar.h"
