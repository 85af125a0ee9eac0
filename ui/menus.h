#pragma once

#include "ui/page.h"

class QMenu;
class QMenuBar;

namespace beamscope {

/// The window's menus: its own actions and those of its pages.
class Menus : public QObject {
    Q_OBJECT
public:
    Menus(QMenuBar& bar, const std::vector<Page*>& pages, QWidget* window);

    /// Offers this page's Edit and View actions instead of the last one's.
    void setPage(Page* page);
    /// Only a language model has a prompt.
    void offerPrompt(bool offered);

signals:
    void modelsRequested();
    void promptRequested();
    void swapRequested();

private:
    void addClipboardActions();
    void addThemeActions();

    QAction* prompt_;
    QMenu* edit_;
    QMenu* view_;
    QList<QAction*> pageActions_;
};

} // namespace beamscope
