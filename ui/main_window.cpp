#include "ui/main_window.h"

#include "ui/common/banner.h"
#include "ui/common/card.h"
#include "ui/compare/compare_page.h"
#include "ui/experiments/experiments_page.h"
#include "ui/inspect/inspect_page.h"
#include "ui/inspect/sentence_bar.h"
#include "ui/lessons/lessons_page.h"
#include "ui/menus.h"
#include "ui/models/language_bar.h"
#include "ui/models/language_chooser.h"
#include "ui/models/models_dialog.h"
#include "ui/models/prompt_dialog.h"
#include "ui/startup.h"
#include "ui/status_bar.h"
#include "ui/theme.h"
#include "ui/translate/translate_page.h"

#include <QCloseEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QTabBar>

namespace beamscope {

void MainWindow::addPages() {
    auto* translate = new TranslatePage(session_);
    addPage(translate);

    auto* inspect = new InspectPage(session_);
    addPage(inspect);
    connect(&session_, &Session::inspectRequested, inspect, &InspectPage::open);
    connect(inspect, &InspectPage::shown, translate, [=] { translate->keepInspection(inspect->inspection()); });
    connect(translate, &TranslatePage::replayRequested, inspect, [this, inspect](const auto& inspection) {
        inspect->replay(inspection);
        showPage(inspect);
    });

    addPage(new ComparePage(session_, [inspect] { return inspect->sentences()->currentSentence(); }));

    addPage(new ExperimentsPage(session_));

    addPage(new LessonsPage(session_));
}

void MainWindow::chooseModel() {
    (new ModelsDialog(session_, languages_->from(), languages_->to(), this))->open();
}

MainWindow::MainWindow() {
    const int mode = std::clamp(QSettings().value("theme").toInt(), 0, static_cast<int>(Theme::Mode::Dark));
    Theme::instance().setMode(static_cast<Theme::Mode>(mode));
    setWindowTitle("Beamscope");
    setAcceptDrops(true);
    stack_ = new QStackedWidget;
    banner_ = new Banner;
    connect(&session_, &Session::failed, banner_, &Banner::showError); // first, since the chooser may know better
    languages_ = new LanguageChooser(session_, *banner_, this);
    connect(languages_, &LanguageChooser::modelsRequested, this, &MainWindow::chooseModel);
    header_ = makeHeader();
    setMenuWidget(header_);
    setStatusBar(new StatusBar(session_));
    setCentralWidget(new QWidget);
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins(12, 10, 12, 0);
    column->setSpacing(kCardGap);
    column->addWidget(banner_);
    column->addWidget(stack_, 1);

    addPages();
    auto* menus = new Menus(*menus_, pages_, this);
    connect(menus, &Menus::swapRequested, languages_, &LanguageChooser::swap);
    connect(menus, &Menus::modelsRequested, this, &MainWindow::chooseModel);
    connect(menus, &Menus::promptRequested, this, [this] { (new PromptDialog(session_, this))->open(); });
    connect(&session_, &Session::engineChanged, menus,
            [this, menus] { menus->offerPrompt(session_.engine()->model->info().prompt.has_value()); });
    connect(stack_, &QStackedWidget::currentChanged, this, [this, menus](int index) {
        tabs_->setCurrentIndex(index);
        menus->setPage(currentPage());
        session_.showStatus({});
        if (currentPage()->focusProxy() != nullptr)
            currentPage()->setFocus();
    });
    menus->setPage(currentPage());
    connect(tabs_, &QTabBar::currentChanged, stack_, &QStackedWidget::setCurrentIndex);

    connect(&session_, &Session::openingChanged, this, [this] {
        if (!session_.opening().isEmpty())
            banner_->clear();
    });
    restoreSettings();
}

MainWindow::~MainWindow() {
    // The pages refer to the session, which would otherwise go first.
    stack_->disconnect(this); // never from all receivers: the style sheet must hear that a widget is gone
    delete takeCentralWidget();
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    delete languages_;
}

QWidget* MainWindow::makeHeader() {
    tabs_ = new QTabBar;
    tabs_->setObjectName("tabs");
    tabs_->ensurePolished(); // or its tabs are measured without the style sheet's rules for this name
    tabs_->setUsesScrollButtons(false);
    tabs_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    tabs_->setFocusPolicy(Qt::NoFocus); // the pages have shortcuts
    menus_ = new QMenuBar;
    menus_->setNativeMenuBar(false);
    menus_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);

    auto* exportButton = new QPushButton(tr("E&xport"));
    exportButton->setObjectName("export");
    exportButton->setProperty("menuButton", true);
    auto* exportMenu = new QMenu(exportButton);
    exportButton->setMenu(exportMenu);
    connect(exportMenu, &QMenu::aboutToShow, this, [this, exportMenu] { fillExportMenu(exportMenu); });

    auto* header = new QFrame;
    header->setObjectName("header");
    auto* right = new QHBoxLayout;
    right->addWidget(menus_, 0, Qt::AlignVCenter);
    right->addWidget(exportButton);
    auto* row = new QHBoxLayout(header);
    row->setContentsMargins(12, 0, 12, 0);
    row->addWidget(new LanguageBar(session_, *languages_));
    row->addStretch(1);
    row->addWidget(tabs_, 0, Qt::AlignBottom);
    row->addStretch(1);
    row->addLayout(right);
    return header;
}

void MainWindow::addPage(Page* page) {
    pages_.push_back(page);
    stack_->addWidget(page);
    tabs_->addTab(page->title());
    tabs_->setTabToolTip(tabs_->count() - 1, QString("Ctrl+%1").arg(tabs_->count()));
    connect(page, &Page::raiseRequested, this, [this, page] { showPage(page); });
    connect(page, &Page::presentationRequested, this, &MainWindow::setPresenting);
}

Page* MainWindow::currentPage() const {
    return static_cast<Page*>(stack_->currentWidget());
}

void MainWindow::showPage(Page* page) {
    stack_->setCurrentWidget(page);
}

void MainWindow::openFile(const QString& path) {
    // Translate takes any file, so it is asked last.
    for (Page* page : std::vector(pages_.rbegin(), pages_.rend())) {
        if (page->openFile(path)) {
            showPage(page);
            return;
        }
    }
    banner_->showError(tr("Beamscope cannot open \"%1\".").arg(path));
}

void MainWindow::fillExportMenu(QMenu* menu) {
    menu->clear();
    for (const Export& what : currentPage()->exports()) {
        const QString text = QString("%1…\t%2").arg(plainAction(what.name), what.suffixes.join(", ").toUpper());
        menu->addAction(text, this, [this, what] {
            try {
                if (const QString path = exportWithDialog(what, this); !path.isEmpty())
                    session_.showStatus(tr("Exported to %1").arg(path));
            } catch (const Cancelled&) {
                session_.showStatus(tr("Nothing was exported."));
            } catch (const std::exception& error) {
                banner_->showError(error.what());
            }
        });
    }
    if (menu->isEmpty())
        menu->addAction(tr("Nothing to export on this page yet"))->setEnabled(false);
}

void MainWindow::setPresenting(bool on) {
    header_->setVisible(!on);
    statusBar()->setVisible(!on);
    centralWidget()->layout()->setContentsMargins(12, 10, 12, on ? 10 : 0);
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, on));
}

void MainWindow::restoreSettings() {
    QSettings settings;
    if (!restoreGeometry(settings.value("geometry").toByteArray())) {
        // The size of the frame is not known yet, so on a small screen only the window manager can make it fit.
        const QSize wanted(1440, 900);
        resize(wanted.boundedTo(screen()->availableSize()));
        if (size() != wanted && width() >= minimumSizeHint().width())
            setWindowState(Qt::WindowMaximized);
    }
    for (Page* page : pages_) {
        settings.beginGroup(page->title());
        page->restoreLayout(settings);
        settings.endGroup();
    }
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!std::ranges::all_of(pages_, &Page::mayClose)) {
        event->ignore();
        return;
    }
    if (header_->isHidden())
        setPresenting(false);
    QSettings settings;
    settings.setValue("geometry", saveGeometry());
    for (const Page* page : pages_) {
        settings.beginGroup(page->title());
        page->saveLayout(settings);
        settings.endGroup();
    }
    rememberModel(session_);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->urls().value(0).isLocalFile())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    openFile(event->mimeData()->urls().value(0).toLocalFile());
}

} // namespace beamscope
