#pragma once

#include "ui/page.h"

#include <QMainWindow>

class QMenuBar;
class QStackedWidget;
class QTabBar;

namespace beamscope {

class Banner;
class LanguageChooser;

/// The frame around the pages. It opens no model by itself: see startup.h.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    MainWindow();
    ~MainWindow() override;

    Session& session() { return session_; }
    Banner* banner() const { return banner_; }
    LanguageChooser& languages() const { return *languages_; }

    template <typename Kind>
    Kind* page() const {
        for (Page* page : pages_)
            if (auto* found = dynamic_cast<Kind*>(page))
                return found;
        return nullptr;
    }
    Page* currentPage() const;
    void showPage(Page* page);
    /// Hands the file to the last page that takes its kind.
    void openFile(const QString& path);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addPages();
    void addPage(Page* page);
    void chooseModel();
    QWidget* makeHeader();
    void fillExportMenu(QMenu* menu);
    void setPresenting(bool on);
    void restoreSettings();

    Session session_;
    std::vector<Page*> pages_;
    QStackedWidget* stack_;
    QTabBar* tabs_;
    LanguageChooser* languages_;
    QMenuBar* menus_;
    Banner* banner_;
    QWidget* header_ = nullptr;
};

} // namespace beamscope
