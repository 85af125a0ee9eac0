#pragma once

#include "core/translation/choices.h"
#include "ui/translate/live_translation.h"
#include "ui/translate/text_pane.h"

#include <QListWidget>

namespace beamscope {

/// Other words for one of the translation, in a list under it. The list never takes the focus, so whoever clicked only
/// to place the caret just types on. Down enters it, and Enter or a click chooses.
class ChoiceList : public QListWidget {
    Q_OBJECT
public:
    ChoiceList(TextPane& pane, Editor& editor, LiveTranslation& live, Session& session, QWidget* page);

    /// Does nothing unless a translated word is at this position of the pane. With `enter`, the first choice is
    /// current.
    void offer(int position, bool enter);
    bool busy() const { return channel_.busy(); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Offer {
        Edit edit;
        Translation translation; ///< as the model would go on; the edit may keep more of the present text
    };

    void fill(const std::vector<Choice>& choices, const Item& item, Span word);
    void placeAt(int position);
    void choose(int row);
    void dismiss();

    TextPane& pane_;
    Editor& editor_;
    LiveTranslation& live_;
    Session& session_;
    quint64 id_ = Document::kEnd;
    std::vector<Offer> offers_;
    Channel channel_;
};

} // namespace beamscope
