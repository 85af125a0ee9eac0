#pragma once

#include "tests/support/models.h"
#include "ui/common/number_slider.h"
#include "ui/inspect/beam_card.h"
#include "ui/inspect/inspect_page.h"
#include "ui/inspect/sentence_bar.h"
#include "ui/main_window.h"

#include <QDoubleSpinBox>
#include <QPushButton>
#include <QSettings>
#include <QSlider>

namespace beamscope::test {

/// The real window on its Inspect page, worked by keys and clicks.
struct InspectDriver {
    /// With no name, no model is opened.
    explicit InspectDriver(const QString& model = {}) {
        window.setWindowState(Qt::WindowNoState); // on a small screen it starts maximised
        window.resize(1440, 900);
        window.showPage(&page);
        if (!model.isEmpty())
            session.setEngine(std::make_shared<const Engine>(*engineNamed(model)));
        window.show();
    }
    ~InspectDriver() { QSettings().clear(); }

    [[nodiscard]] static bool waitFor(const std::function<bool()>& done) { return QTest::qWaitFor(done, 60000); }
    [[nodiscard]] bool settle() const {
        return waitFor([this] { return page.inspector().settled(); });
    }

    /// Replaces a field's text and presses Enter.
    static void enter(QWidget* field, const QString& text) {
        QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClick(field, Qt::Key_Delete);
        for (const QChar character : text)
            QTest::sendKeyEvent(QTest::Click, field, Qt::Key_unknown, QString(character), Qt::NoModifier);
        QTest::keyClick(field, Qt::Key_Return);
    }
    void type(const QString& text) const { enter(page.sentences()->source(), text); }
    void set(const char* slider, const QString& value) const { enter(find<NumberSlider>(slider)->box(), value); }
    void click(const char* button) const { QTest::mouseClick(find<QAbstractButton>(button), Qt::LeftButton); }

    static void hover(QWidget* widget, QPoint point) {
        QMouseEvent move(QEvent::MouseMove, point, widget->mapToGlobal(point), Qt::NoButton, Qt::NoButton, {});
        QCoreApplication::sendEvent(widget, &move);
    }

    /// Null unless there is one that is not hidden.
    template <typename Widget>
    Widget* find(const char* name) const {
        for (Widget* widget : page.findChildren<Widget*>(name))
            if (widget->isVisible())
                return widget;
        return nullptr;
    }

    QString translation() const { return page.sentences()->translation()->toPlainText(); }
    QStringList ranking() const {
        QStringList texts;
        for (const RankedRow& row : state.rows())
            texts << state.inspection()->text(state.trace().tokens(state.step(), row.slot));
        return texts;
    }

    MainWindow window;
    Session& session = window.session();
    InspectPage& page = *window.page<InspectPage>();
    InspectState& state = page.state();
};

} // namespace beamscope::test
