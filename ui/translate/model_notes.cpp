#include "ui/translate/model_notes.h"

#include "core/text/text_file.h"
#include "core/translation/document_file.h"
#include "ui/common/banner.h"

namespace beamscope {
namespace {

/// Enough to tell a text's language by.
constexpr int kOfferedText = 2000;

} // namespace

ModelNotes::ModelNotes(Session& session, Editor& editor, LiveTranslation& live, TextPane& source, Banner& banner)
    : session_(session), editor_(editor), live_(live), source_(source), banner_(banner) {
    connect(&editor, &Editor::opened, this, [this] {
        heldNoted_ = false;
        releasing_ = false;
    });
    connect(&live, &LiveTranslation::stateChanged, this, &ModelNotes::showHeld);
    connect(&session, &Session::openingChanged, this, [this] {
        // Choosing another model is a wish to translate with it. The one that opens at the start is not.
        if (!session_.opening().isEmpty())
            releasing_ = live_.held() && session_.engine();
        showHeld();
    });
    connect(&session, &Session::engineChanged, this, [this] {
        if (std::exchange(releasing_, false))
            live_.release();
    });
    connect(&session, &Session::swapped, this, &ModelNotes::takeTranslationAsSource);
    connect(&live, &LiveTranslation::sourceSettled, this, [this] { offerLanguages({}, {}); });
}

/// A case's model is never fetched without asking, since the file may come from anyone.
void ModelNotes::showHeld() {
    const bool note = live_.held() && session_.opening().isEmpty();
    if (std::exchange(heldNoted_, note) == note)
        return;
    if (!note) {
        banner_.clear();
        return;
    }
    const Provenance made = editor_.document().madeWith();
    const auto& engine = session_.engine();
    const QString saved =
        tr("This case is shown as it was saved, with %1 (%2).").arg(made.model.left(200), made.revision.left(8));
    if (engine && engine->route() == made.model && engine->to() == made.to)
        banner_.showNote(saved + ' ' + tr("Your copy of that model differs."), tr("Translate again"),
                         [this] { live_.release(); });
    else
        banner_.showNote(saved + ' ' + tr("Editing its source translates it again with the model that is open."),
                         tr("Open that model"), [this, made] {
                             const ModelOptions& present = session_.modelOptions();
                             session_.openModel(made.model, {present.precision, present.threads, made.from, made.to});
                         });
}

void ModelNotes::offerLanguages(const QString& from, const QString& to) {
    if (!to.isEmpty())
        session_.setLanguages(from.isEmpty() ? editor_.document().madeWith().from : from, to);
    else if (!editor_.document().source().isEmpty())
        session_.offerText(editor_.document().source().left(kOfferedText));
}

/// Undo brings the source back, and the edits that go with it are set aside until then.
void ModelNotes::takeTranslationAsSource() {
    editor_.catchUp();
    if (editor_.document().pendingCount() == 0 && !editor_.document().items().empty())
        source_.replaceAll(cleanText(translatedText(editor_.document())));
}

} // namespace beamscope
