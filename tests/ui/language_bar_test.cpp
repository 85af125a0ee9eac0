#include "ui/models/language_chooser.h"

#include "core/storage/model_source.h"
#include "tests/support/hub_server.h"
#include "tests/support/model_copy.h"
#include "ui/common/banner.h"
#include "ui/main_window.h"
#include "ui/startup.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QPushButton>
#include <QSettings>
#include <QSignalSpy>

namespace beamscope::language_bar_test {

constexpr int kPatience = 60000;
constexpr const char* kGerman = "Leider können wir die Lieferung am Montag nicht annehmen.";

class LanguageBarTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::HubServer> hub_;
    std::unique_ptr<MainWindow> window_;

    QComboBox* from() const { return window_->findChild<QComboBox*>("sourceLanguage"); }
    QComboBox* to() const { return window_->findChild<QComboBox*>("targetLanguage"); }
    QString route() const {
        const auto& engine = window_->session().engine();
        return engine ? engine->route().remove("Helsinki-NLP/opus-mt-") : QString();
    }
    static void pick(QComboBox* box, const QString& language) {
        QTest::mouseClick(box, Qt::LeftButton);
        QTest::keyClicks(box->view(), language);
        QTest::keyClick(box->view(), Qt::Key_Return);
    }
    void acceptOffer() const { QTest::mouseClick(window_->banner()->findChild<QPushButton*>(), Qt::LeftButton); }

private slots:
    void init() {
        hub_ = std::make_unique<test::HubServer>();
        hub_->becomeTheHub();
        for (const QString pair : {"en-de", "de-en", "en-sv"}) {
            const test::ModelCopy copy(test::tinyModel("marian-separate"));
            copy.set("tokenizer_config.json", "source_lang", pair.left(2));
            copy.set("tokenizer_config.json", "target_lang", pair.right(2));
            hub_->addFolder("Helsinki-NLP/opus-mt-" + pair.toLatin1(), copy.path());
        }
        fetchModel("Helsinki-NLP/opus-mt-en-de");
        window_ = std::make_unique<MainWindow>();
        startUp(*window_, {.modelOptions = {.reader = false}});
        window_->show();
        QTRY_COMPARE_WITH_TIMEOUT(route(), "en-de", kPatience);
    }
    void cleanup() {
        window_.reset();
        hub_.reset();
        QSettings().clear();
    }

    void swapShowsSizeAndLicenceBeforeADownload() {
        QCOMPARE(from()->currentText(), "English (auto)");
        const QSignalSpy swapped(&window_->session(), &Session::swapped);
        const std::size_t asked = hub_->requests().size();
        QTest::mouseClick(window_->findChild<QPushButton*>("swapLanguages"), Qt::LeftButton);
        QVERIFY(window_->banner()->text().contains("opus-mt-de-en (about 300 MB, Apache-2.0)"));
        QCOMPARE(hub_->requests().size(), asked);
        QCOMPARE(swapped.size(), 0);
        acceptOffer();
        QTRY_COMPARE_WITH_TIMEOUT(route(), "de-en", kPatience);
        QCOMPARE(swapped.size(), 1);
        QCOMPARE(to()->currentText(), "English");
    }

    void followsTheTextUnlessTheSourceIsChosen() {
        fetchModel("Helsinki-NLP/opus-mt-de-en");
        pick(from(), "English");
        window_->session().offerText(kGerman);
        QTest::qWait(600);
        QCOMPARE(from()->currentText(), "English");
        pick(from(), "Detect");
        QTRY_COMPARE_WITH_TIMEOUT(route(), "de-en", kPatience);
        QCOMPARE(from()->currentText(), "German (auto)");
        window_->session().offerText("We are sorry that we cannot accept the delivery on Monday.");
        QTRY_COMPARE_WITH_TIMEOUT(route(), "en-de", kPatience);
    }

    void goesThroughEnglishAndStartsSoAgain() {
        pick(from(), "German");
        pick(to(), "Swedish");
        QVERIFY2(window_->banner()->text().contains("through English"), qPrintable(window_->banner()->text()));
        acceptOffer();
        QTRY_COMPARE_WITH_TIMEOUT(route(), "de-en + en-sv", kPatience);
        QVERIFY(window_->close());

        window_ = std::make_unique<MainWindow>();
        startUp(*window_, {.modelOptions = {.reader = false}});
        QTRY_COMPARE_WITH_TIMEOUT(route(), "de-en + en-sv", kPatience);
        QCOMPARE(from()->currentText() + to()->currentText(), "GermanSwedish");
    }
};

BEAMSCOPE_TEST(LanguageBarTest)

} // namespace beamscope::language_bar_test

#include "language_bar_test.moc"
