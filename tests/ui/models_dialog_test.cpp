#include "ui/models/models_dialog.h"

#include "core/common/files.h"
#include "core/storage/hub_cache.h"
#include "tests/support/hub_server.h"
#include "tests/support/test.h"
#include "ui/common/banner.h"
#include "ui/main_window.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QLineEdit>
#include <QMessageBox>
#include <QPointer>
#include <QPushButton>
#include <QTreeView>

namespace beamscope::models_dialog_test {

constexpr int kPatience = 60000;

class ModelsDialogTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::HubServer> hub_;
    std::unique_ptr<MainWindow> window_;
    QPointer<ModelsDialog> dialog_;

    QPushButton* button(const char* name) const { return dialog_->findChild<QPushButton*>(name); }
    void click(const char* name) const { QTest::mouseClick(button(name), Qt::LeftButton); }
    QTreeView* list() const { return dialog_->findChild<QTreeView*>(); }
    QString selected(int column) const { return list()->currentIndex().siblingAtColumn(column).data().toString(); }
    QString message() const { return dynamic_cast<Banner*>(dialog_->findChild<QFrame*>("banner"))->text(); }

    void openDialog() {
        QTest::mouseClick(window_->findChild<QPushButton*>("model"), Qt::LeftButton);
        dialog_ = window_->findChildren<ModelsDialog*>().last();
        QTRY_VERIFY_WITH_TIMEOUT(list()->currentIndex().isValid(), kPatience);
    }
    void typeName(const QString& name) const {
        auto* field = dialog_->findChild<QLineEdit*>("name");
        field->selectAll();
        QTest::keyClicks(field, name);
        QTest::keyClick(field, Qt::Key_Return);
    }

private slots:
    void init() {
        hub_ = std::make_unique<test::HubServer>();
        hub_->becomeTheHub();
        window_ = std::make_unique<MainWindow>();
        window_->show();
        openDialog();
    }
    void cleanup() {
        window_.reset();
        hub_.reset();
    }

    void stopsAndResumesADownloadChosenByLanguage() {
        const QAbstractItemModelTester tester(list()->model());
        hub_->addModel("Helsinki-NLP/opus-mt-ko-en", QByteArray(9000, 'w'));
        hub_->tamper([](const test::HubRequest& request, test::HubReply& reply) {
            reply.hang = request.gets("model.safetensors");
            reply.sent = reply.hang ? 4000 : -1;
        });
        QTest::keyClicks(dialog_->findChild<QComboBox*>("from"), "Ko");
        QCOMPARE(selected(ModelTable::Name), "Helsinki-NLP/opus-mt-ko-en");
        QCOMPARE(selected(ModelTable::Size), "about 300 MB");
        click("use");
        QTRY_VERIFY_WITH_TIMEOUT(HubCache("Helsinki-NLP/opus-mt-ko-en").bytes() > 4000, kPatience);
        click("stop");
        QTRY_COMPARE_WITH_TIMEOUT(selected(ModelTable::State), "partly downloaded", kPatience);
        QCOMPARE(button("use")->text(), "Resume and &use");
    }

    void addsByNameAndAsksBeforeRemoving() {
        hub_->addFolder("maker/tiny", test::fixture("models/marian"));
        typeName("maker/<b>");
        QTRY_VERIFY_WITH_TIMEOUT(message().contains("maker/<b>"), kPatience);
        typeName("maker/tiyn");
        QTRY_VERIFY_WITH_TIMEOUT(message().contains("no model named maker/tiyn"), kPatience);
        typeName("maker/tiny");
        QTRY_VERIFY_WITH_TIMEOUT(dialog_.isNull() || dialog_->isHidden(), kPatience);
        QCOMPARE(window_->session().engine()->name, "maker/tiny");

        writeFile(HubCache("maker/tiny").blob("theirs"), "another program's");
        openDialog();
        QCOMPARE(selected(ModelTable::Name), "maker/tiny");
        for (const auto answer : {QMessageBox::No, QMessageBox::Yes}) {
            QCOMPARE(HubCache::names(), QStringList{"maker/tiny"});
            click("remove");
            auto* question = dialog_->findChildren<QMessageBox*>().last();
            QVERIFY(question->text().contains("Another program"));
            QTest::mouseClick(question->button(answer), Qt::LeftButton);
        }
        QTRY_VERIFY_WITH_TIMEOUT(selected(ModelTable::Name) != "maker/tiny", kPatience);
        QVERIFY(HubCache::names().isEmpty());
    }
};

BEAMSCOPE_TEST(ModelsDialogTest)

} // namespace beamscope::models_dialog_test

#include "models_dialog_test.moc"
