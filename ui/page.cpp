#include "ui/page.h"

#include <QSettings>
#include <QSplitter>

namespace beamscope {

Page::Page(Session& session, const QString& title) : session_(session), title_(title) {
    setAccessibleName(title);
}

void Page::saveLayout(QSettings& settings) const {
    for (const QSplitter* splitter : findChildren<QSplitter*>())
        if (!splitter->objectName().isEmpty())
            settings.setValue(splitter->objectName(), splitter->saveState());
}

void Page::restoreLayout(const QSettings& settings) {
    for (QSplitter* splitter : findChildren<QSplitter*>())
        if (!splitter->objectName().isEmpty() && settings.contains(splitter->objectName()))
            splitter->restoreState(settings.value(splitter->objectName()).toByteArray());
}

} // namespace beamscope
