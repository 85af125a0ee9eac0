#pragma once

#include "ui/translate/pane_pair.h"

namespace beamscope {

class Banner;

/// Between the page's text and the window's choice of model: it offers the model that a case was saved with, says which
/// languages a text needs, and follows a swap of them.
class ModelNotes : public QObject {
    Q_OBJECT
public:
    ModelNotes(Session& session, Editor& editor, LiveTranslation& live, TextPane& source, Banner& banner);

    /// Those that a file names. Without a target language, the window is shown the text instead.
    void offerLanguages(const QString& from, const QString& to);

private:
    void showHeld();
    void takeTranslationAsSource();

    Session& session_;
    Editor& editor_;
    LiveTranslation& live_;
    TextPane& source_;
    Banner& banner_;
    bool releasing_ = false; ///< the model that is being opened is to translate a held case
    bool heldNoted_ = false;
};

} // namespace beamscope
