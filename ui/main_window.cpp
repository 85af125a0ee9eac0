#include "ui/main_window.h"

#include "ui/common/banner.h"
#include "ui/common/card.h"
#include "ui/compare/compare_page.h"
#include "ui/experiments/experiments_page.h"
#include "ui/inspect/inspect_page.h"
#include "ui/inspect/sentence_bar.h"
#include "ui/lessons/lessons_page.h"
#include "ui/menus.h"
#include "ui/models/models_dialog.h"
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
    (new ModelsDialog(session_, this))->open();
}

MainWindow::MainWindow() {
    const int mode = std::clamp(QSettings().value("theme").toInt(), 0, static_cast<int>(Theme::Mode::Dark));
    Theme::instance().setMode(static_cast<Theme::Mode>(mode));
    setWindowTitle("Beamscope");
    setAcceptDrops(true);
    stack_ = new QStackedWidget;
    banner_ = new Banner;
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
    connect(menus, &Menus::modelsRequested, this, &MainWindow::chooseModel);
    connect(stack_, &QStackedWidget::currentChanged, this, [this, menus](int index) {
        tabs_->setCurrentIndex(index);
        menus->setPage(currentPage());
        session_.showStatus({});
        if (currentPage()->focusProxy() != nullptr)
            currentPage()->setFocus();
    });
    menus->setPage(currentPage());
    connect(tabs_, &QTabBar::currentChanged, stack_, &QStackedWidget::setCurrentIndex);

    connect(&session_, &Session::failed, banner_, &Banner::showError);
    connect(&session_, &Session::openingChanged, this, [this] {
        if (!session_.opening().isEmpty())
            banner_->clear();
        showModelName();
    });
    connect(&session_, &Session::engineChanged, this, &MainWindow::showModelName);
    showModelName();
    restoreSettings();
}

MainWindow::~MainWindow() {
    // The pages refer to the session, which would otherwise go first.
    stack_->disconnect(this); // never from all receivers: the style sheet must hear that a widget is gone
    delete takeCentralWidget();
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

QWidget* MainWindow::makeHeader() {
    modelButton_ = new QPushButton;
    modelButton_->setObjectName("model");
    modelButton_->setIcon(QIcon(":/icons/down.svg"));
    modelButton_->setIconSize({10, 10});
    modelButton_->setFocusPolicy(Qt::TabFocus);
    modelButton_->setLayoutDirection(Qt::RightToLeft); // puts the arrow after the text
    connect(modelButton_, &QPushButton::clicked, this, &MainWindow::chooseModel);

    tabs_ = new QTabBar;
    tabs_->setObjectName("tabs");
    tabs_->ensurePolished(); // or its tabs are measured without the style sheet's rules for this name
    tabs_->setUsesScrollButtons(false);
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
    right->addStretch();
    right->addWidget(menus_, 0, Qt::AlignVCenter);
    right->addWidget(exportButton);
    auto* left = new QHBoxLayout;
    left->addWidget(modelButton_);
    left->addStretch();
    auto* row = new QHBoxLayout(header);
    row->setContentsMargins(12, 0, 12, 0);
    row->addLayout(left, 1);
    row->addWidget(tabs_, 0, Qt::AlignBottom);
    row->addLayout(right, 1);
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
            } catch (const std::exception& error) {
                banner_->showError(error.what());
            }
        });
    }
    if (menu->isEmpty())
        menu->addAction(tr("Nothing to export on this page yet"))->setEnabled(false);
}

void MainWindow::showModelName() {
    const auto& engine = session_.engine();
    const QString name = engine                         ? describeEngine(*engine)
                         : session_.opening().isEmpty() ? tr("Choose a model")
                                                        : tr("Opening %1").arg(session_.opening());
    modelButton_->setText(plainAction(fontMetrics().elidedText(name, Qt::ElideMiddle, 300)) + "  ");
    modelButton_->setToolTip(plainTip(engine && engine->name == kTeachingModel
                                          ? tr("The teaching model is good for short everyday sentences only.")
                                          : tr("Choose, download or add a model (Ctrl+M)."),
                                      engine ? engine->name : QString()));
}

void MainWindow::setPresenting(bool on) {
    header_->setVisible(!on);
    statusBar()->setVisible(!on);
    centralWidget()->layout()->setContentsMargins(12, 10, 12, on ? 10 : 0);
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, on));
}

void MainWindow::restoreSettings() {
    QSettings settings;
    if (!restoreGeometry(settings.value("geometry").toByteArray()))
        resize(QSize(1440, 900).boundedTo(screen()->availableSize()));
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
