#pragma once

#include "core/translation/choices.h"
#include "ui/translate/live_translation.h"

#include <QMenu>

namespace beamscope {

/// Other words for one of the translation. It opens at once and fills when the model has answered.
class ChoiceMenu : public QMenu {
    Q_OBJECT
public:
    ChoiceMenu(LiveTranslation& live, Session& session, QWidget* parent);

    /// Does nothing unless a translated word is at this position of the target.
    void offer(int position, QPoint screenPoint);

signals:
    void inspectRequested(int position);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void askForWords(const Document::Item& item, int position, const QString& present);
    void choose(quint64 id, const Choice& choice);
    void fill(const std::vector<Choice>& choices, quint64 id, int wordStart);

    LiveTranslation& live_;
    Channel channel_;
    Channel typed_; ///< goes on after the menu has closed
    QAction* waiting_ = nullptr;
};

} // namespace beamscope
