#pragma once

#include "tests/support/models.h"
#include "ui/main_window.h"
#include "ui/translate/remark_list.h"
#include "ui/translate/term_card.h"
#include "ui/translate/translate_page.h"

#include <QApplication>
#include <QClipboard>
#include <QFile>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QTest>
#include <QTreeView>

namespace beamscope::test {

/// The real window, on the Translate page.
struct TranslateDriver {
    static constexpr int kPatienceMs = 40'000;

    explicit TranslateDriver(bool withModel = true) {
        window.showPage(page);
        window.resize(1280, 720);
        window.show();
        refocus();
        if (withModel)
            window.session().setEngine(std::make_shared<const Engine>(*engineNamed(kHubModel)));
    }

    /// What one test confirms must not become the next one's translation.
    ~TranslateDriver() {
        page->findChild<TermCard*>()->finishWriting();
        QFile::remove(Memory::savedPath());
    }

    const Document& document() const { return page->editor().document(); }
    bool settle() const {
        return QTest::qWaitFor(
            [this] { return !page->editor().behind() && !page->live().busy() && !page->keeper().busy(); }, kPatienceMs);
    }
    static void paste(TextPane* pane, const QString& text) {
        QApplication::clipboard()->setText(text);
        QTest::keyClick(pane, Qt::Key_V, Qt::ControlModifier);
    }
    bool paste(const QString& text) const {
        paste(source, text);
        return settle();
    }
    /// Stands in for a model in a window without one: the translation is the source in capitals.
    void shout(const QString& to = "de", const QString& revision = "1") const {
        page->editor().translateWith({"scripted", revision, "en", to});
        page->editor().catchUp();
        std::vector<Translation> done;
        for (const Segment& segment : document().pendingSegments(0, 1 << 20))
            done.push_back({{segment.source, segment.source.toUpper()}});
        page->editor().deliver(std::move(done));
    }
    /// Gives a pane the focus, and selects the first place at which some words stand.
    static void select(TextPane* pane, const QString& words) {
        const auto start = static_cast<int>(pane->text().indexOf(words));
        QVERIFY2(start >= 0, qPrintable(words + " is not in " + pane->text()));
        pane->setFocus();
        pane->select({start, start + static_cast<int>(words.size())});
    }
    static void retype(TextPane* pane, const QString& words, const QString& keys) {
        select(pane, words);
        keys.isEmpty() ? QTest::keyClick(pane, Qt::Key_Delete) : QTest::keyClicks(pane, keys);
    }
    static QPoint on(const TextPane* pane, const QString& word) {
        return pane->rectAt(static_cast<int>(pane->text().indexOf(word)) + 1).center();
    }
    static QStringList marked(const TextPane* pane, Mark::Style style) {
        QStringList words;
        for (const Mark& mark : pane->marks())
            if (mark.style == style)
                words << mark.span.of(pane->text());
        return words;
    }
    QStringList remarks(RemarkList::Column column) const {
        QStringList cells;
        for (int row = 0; row < list->model()->rowCount(); ++row)
            cells << list->model()->index(row, column).data().toString();
        return cells;
    }
    void clickRemark(int row, RemarkList::Column column) const {
        QCoreApplication::processEvents(); // the list may only just have been shown
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                          list->visualRect(list->model()->index(row, column)).center());
    }
    /// Types a name into the file dialog that is about to open.
    static void answerDialog(const QString& path) {
        QTimer::singleShot(0, [path] {
            auto* name = QApplication::activeModalWidget()->findChild<QLineEdit*>("fileNameEdit");
            name->setText(path);
            QTest::keyClick(name, Qt::Key_Return);
        });
    }
    /// Does something, and returns whether it led to a question, which it answers with the button of a role.
    bool isAsked(const std::function<void()>& act, QMessageBox::ButtonRole role) {
        bool asked = false;
        QTimer watch;
        QObject::connect(&watch, &QTimer::timeout, [&] {
            if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget()))
                for (QAbstractButton* button : box->buttons())
                    if (box->buttonRole(button) == role && !std::exchange(asked, true))
                        QTest::mouseClick(button, Qt::LeftButton);
        });
        watch.start(1);
        act();
        for (int round = 0; round < 2; ++round) { // an answer may start more work
            settle();
            QCoreApplication::processEvents();
        }
        refocus();
        return asked;
    }
    void refocus() {
        window.activateWindow();
        std::ignore = QTest::qWaitForWindowActive(&window);
    }

    MainWindow window;
    TranslatePage* page = window.page<TranslatePage>();
    TextPane* source = page->sourcePane();
    TextPane* target = page->targetPane();
    QTreeView* list = page->findChild<QTreeView*>("remarks");
};

} // namespace beamscope::test
