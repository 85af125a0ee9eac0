#pragma once

#include "ui/translate/pane_pair.h"

#include <QAction>

class QSettings;

namespace beamscope {

class ChoiceList;
class Completion;
class FindBar;
class RemarkCard;
class TermCard;

/// The Translate page's part of the Edit and View menus.
class EditActions : public QObject {
    Q_OBJECT
public:
    /// What the actions work on.
    struct Parts {
        Session& session;
        Editor& editor;
        LiveTranslation& live;
        PanePair& panes;
        Completion& completion;
        ChoiceList& choices;
        FindBar& find;
        RemarkCard& remarks;
        TermCard& terms;
    };

    EditActions(const Parts& parts, QObject* parent);

    const QList<QAction*>& editMenu() const { return edit_; }
    const QList<QAction*>& viewMenu() const { return view_; }
    QAction* named(const char* name) const { return findChild<QAction*>(name); }

    void saveSettings(QSettings& settings) const;
    void restoreSettings(const QSettings& settings);

signals:
    void inspectRequested(beamscope::Spot spot);

private:
    QAction* add(QList<QAction*>& menu, const char* name, const QString& text, const QList<QKeySequence>& keys,
                 const std::function<void()>& act);
    void separate(QList<QAction*>& menu);
    void addEditActions();
    void addViewActions();
    void followDocument();
    void confirm();
    void copyTranslation();
    void setTextSize(int steps);

    Parts parts_;
    QList<QAction*> edit_;
    QList<QAction*> view_;
    int textSize_ = 0;
};

} // namespace beamscope
