#include "ui/status_bar.h"

#include "ui/common/progress_bar.h"
#include "ui/common/text.h"

#include <QHBoxLayout>
#include <QProgressBar>
#include <QPushButton>

namespace beamscope {

StatusBar::StatusBar(Session& session) {
    setSizeGripEnabled(false);
    setContentsMargins(10, 2, 10, 2);
    auto* status = new Label({}, Label::Muted);
    status->setObjectName("status");
    status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    status->setMinimumHeight(24);
    addWidget(status, 1);
    connect(&session, &Session::statusChanged, status, &Label::setText);

    auto* caveat = new Label(tr("The teaching model is good for short everyday sentences only."), Label::Muted);
    addPermanentWidget(caveat);
    caveat->hide();

    auto* what = new Label;
    auto* bar = new QProgressBar;
    bar->setFixedWidth(220);
    auto* cancel = new QPushButton(tr("Cancel"));
    cancel->setFlat(true);
    auto* opening = new QWidget;
    opening->setObjectName("opening");
    auto* row = new QHBoxLayout(opening);
    row->setContentsMargins(0, 0, 0, 0);
    row->addWidget(what);
    row->addWidget(bar);
    row->addWidget(cancel);
    addPermanentWidget(opening);
    opening->hide();

    const auto refresh = [=, &session] {
        const bool busy = !session.opening().isEmpty();
        what->setText(tr("Opening %1").arg(session.opening().right(60)));
        bar->setRange(0, 0);
        opening->setVisible(busy);
        caveat->setVisible(!busy && session.engine() && session.engine()->name == kTeachingModel);
    };
    connect(&session, &Session::openingChanged, this, refresh);
    connect(&session, &Session::engineChanged, this, refresh);
    connect(&session, &Session::openingProgressed, this, [=](const QString& text, qint64 done, qint64 total) {
        what->setText(total > 0 ? QString("%1  %2%").arg(text, QString::number(100 * done / total)) : text);
        setProgress(*bar, done, total);
    });
    connect(cancel, &QPushButton::clicked, &session, &Session::cancelOpening);
}

} // namespace beamscope
