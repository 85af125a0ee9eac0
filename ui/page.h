#pragma once

#include "ui/export.h"
#include "ui/session.h"

#include <QWidget>

class QSettings;

namespace beamscope {

/// One tab of the window. The window gives it its margins.
class Page : public QWidget {
    Q_OBJECT
public:
    enum class Menu { File, Edit, View };

    Page(Session& session, const QString& title);

    Session& session() const { return session_; }
    const QString& title() const { return title_; }

    /// What can be exported just now.
    virtual std::vector<Export> exports() { return {}; }
    /// File actions are offered on every page, the others while this one is shown.
    virtual QList<QAction*> menuActions(Menu /*menu*/) { return {}; }
    /// Opens a file from the command line or a drop, and returns whether it is this page's kind.
    virtual bool openFile(const QString& /*path*/) { return false; }
    /// Asked as the window closes.
    virtual bool mayClose() { return true; }

    /// The settings are in a group of this page's own. These keep the sizes of every named splitter.
    virtual void saveLayout(QSettings& settings) const;
    virtual void restoreLayout(const QSettings& settings);

signals:
    /// The page wants to be the one shown.
    void raiseRequested();
    /// The page wants the whole screen, without the window's bars, or is done with it.
    void presentationRequested(bool on);

private:
    Session& session_;
    QString title_;
};

} // namespace beamscope
