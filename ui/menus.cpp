#include "ui/menus.h"

#include "ui/theme.h"

#include <QActionGroup>
#include <QApplication>
#include <QMenuBar>
#include <QMessageBox>
#include <QSettings>

namespace beamscope {
namespace {

void showAboutBox(QWidget* window) {
    QMessageBox::about(
        window, Menus::tr("About Beamscope"),
        Menus::tr("<h3>Beamscope %1</h3><p>A translator that shows its work. Your text never leaves this computer.</p>"
                  "<p>The coverage score is from Li, Xiao, Li, Wang, Xu and Lu, <i>A Simple and Effective Approach to "
                  "Coverage-Aware Neural Machine Translation</i>, ACL 2018.</p>"
                  "<p>Free software under the GNU General Public License, version 3 or later.</p>")
            .arg(QApplication::applicationVersion()));
}

} // namespace

Menus::Menus(QMenuBar& bar, const std::vector<Page*>& pages, QWidget* window) : QObject(window) {
    QMenu* file = bar.addMenu(tr("&File"));
    for (Page* page : pages) {
        file->addActions(page->menuActions(Page::Menu::File));
        file->addSeparator();
    }
    file->addAction(tr("&Models…"), Qt::CTRL | Qt::Key_M, this, &Menus::modelsRequested);
    prompt_ = file->addAction(tr("Prompt…"), this, &Menus::promptRequested);
    offerPrompt(false);
    file->addSeparator();
    file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, window, &QWidget::close);

    edit_ = bar.addMenu(tr("&Edit"));
    edit_->addSeparator();
    addClipboardActions();
    edit_->addSeparator();
    edit_->addAction(tr("S&wap languages"), Qt::CTRL | Qt::SHIFT | Qt::Key_X, this, &Menus::swapRequested);

    view_ = bar.addMenu(tr("&View"));
    view_->addSeparator();
    for (int i = 0; i < pages.size(); ++i)
        view_->addAction(pages[i]->title(), QKeySequence(QString("Ctrl+%1").arg(i + 1)), pages[i],
                         &Page::raiseRequested);
    view_->addSeparator();
    addThemeActions();

    QMenu* help = bar.addMenu(tr("&Help"));
    help->addAction(tr("&About Beamscope"), window, [window] { showAboutBox(window); });
    help->addAction(tr("About &Qt"), qApp, &QApplication::aboutQt);
}

void Menus::offerPrompt(bool offered) {
    prompt_->setEnabled(offered);
}

void Menus::setPage(Page* page) {
    for (QAction* action : std::exchange(pageActions_, {})) {
        edit_->removeAction(action);
        view_->removeAction(action);
    }
    if (page == nullptr)
        return;
    for (const auto& [menu, kind] : {std::pair(edit_, Page::Menu::Edit), std::pair(view_, Page::Menu::View)}) {
        const QList<QAction*> actions = page->menuActions(kind);
        menu->insertActions(menu->actions().front(), actions);
        pageActions_ += actions;
    }
}

/// Text fields handle these keys themselves; the menu calls the same slots of whichever has the focus.
void Menus::addClipboardActions() {
    const auto add = [this](const QString& text, QKeySequence::StandardKey key, const char* slot) {
        edit_->addAction(text + '\t' + QKeySequence(key).toString(QKeySequence::NativeText), this, [this, slot] {
            QWidget* focus = static_cast<QWidget*>(parent())->focusWidget();
            if (focus != nullptr && focus->metaObject()->indexOfSlot(QByteArray(slot).append("()")) >= 0)
                QMetaObject::invokeMethod(focus, slot);
        });
    };
    add(tr("Cu&t"), QKeySequence::Cut, "cut");
    add(tr("&Copy"), QKeySequence::Copy, "copy");
    add(tr("&Paste"), QKeySequence::Paste, "paste");
    add(tr("Select &all"), QKeySequence::SelectAll, "selectAll");
}

void Menus::addThemeActions() {
    auto* group = new QActionGroup(this);
    const auto add = [&](const QString& text, Theme::Mode mode) {
        QAction* action = view_->addAction(text, this, [mode] {
            Theme::instance().setMode(mode);
            QSettings().setValue("theme", static_cast<int>(mode));
        });
        action->setCheckable(true);
        action->setChecked(Theme::instance().mode() == mode);
        group->addAction(action);
    };
    add(tr("Follow the &system's theme"), Theme::Mode::System);
    add(tr("&Light theme"), Theme::Mode::Light);
    add(tr("&Dark theme"), Theme::Mode::Dark);
}

} // namespace beamscope
