#pragma once

#include "ui/translate/live_translation.h"
#include "ui/translate/text_pane.h"

namespace beamscope {

/// While the user types in a sentence of the translation, shows in grey how the search goes on from the caret. Tab
/// takes the next word, Shift+Tab all of it.
class Completion : public QObject {
    Q_OBJECT
public:
    Completion(TextPane& pane, LiveTranslation& live, Session& session);

    void setEnabled(bool enabled) { enabled_ = enabled; }
    bool busy() const { return channel_.busy(); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Search;

    void followTyping(const Replacements& edits);
    void ask();
    void search(const Translator& translator, const Segment& segment, const QString& typed, const QString& following);
    void show(const QString& completion);
    void withdraw();

    TextPane& pane_;
    LiveTranslation& live_;
    bool enabled_ = true;
    Replacement offer_;              ///< what was shown last, and where
    std::shared_ptr<Search> search_; ///< of the sentence that is being typed in
    Channel channel_;
};

} // namespace beamscope
