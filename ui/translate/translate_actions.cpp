#include "ui/translate/translate_page.h"

#include "core/storage/catalogue.h"
#include "ui/common/banner.h"
#include "ui/translate/remark_list.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QTreeView>

namespace beamscope {

void TranslatePage::makeActions() {
    const auto add = [this](QList<QAction*>& menu, const QString& text, const QKeySequence& key,
                            const std::function<void()>& act) {
        menu << new QAction(text, this);
        menu.back()->setShortcut(key);
        connect(menu.back(), &QAction::triggered, this, act);
        return menu.back();
    };
    // Typing is undone in the source, and choices anywhere else.
    add(editActions_, tr("&Undo"), QKeySequence::Undo, [this] {
        panes_.caret().inSource || !live_.choices().canUndo() ? sourcePane()->undo() : live_.choices().undo();
    });
    add(editActions_, tr("&Redo"), Qt::CTRL | Qt::SHIFT | Qt::Key_Z, [this] {
        panes_.caret().inSource || !live_.choices().canRedo() ? sourcePane()->redo() : live_.choices().redo();
    });
    add(editActions_, tr("Copy the &whole translation"), Qt::CTRL | Qt::SHIFT | Qt::Key_C,
        [this] { copyTranslation(); });
    add(editActions_, tr("&Swap languages"), Qt::CTRL | Qt::SHIFT | Qt::Key_X, [this] { swapLanguages(); });
    add(editActions_, tr("St&op translating"), Qt::Key_Escape, [this] { live_.stop(); });
    keepLines_ = add(editActions_, tr("&Keep every line break"), {}, [this] { keeper_.touch(); });
    keepLines_->setCheckable(true);
    connect(keepLines_, &QAction::toggled, this,
            [this](bool keep) { live_.setLineBreaks(keep ? LineBreaks::Keep : LineBreaks::Auto); });

    add(viewActions_, tr("&Inspect this sentence"), Qt::CTRL | Qt::Key_I, [this] { inspect(panes_.caret()); });
    add(viewActions_, tr("&Next finding"), Qt::Key_F8, [this] {
        if (remarks_->rowCount() == 0)
            return;
        const int row = (remarkView_->currentIndex().row() + 1) % remarks_->rowCount();
        remarkView_->setCurrentIndex(remarks_->index(row, 0));
        remarkView_->setFocus();
        panes_.showSpot(remarks_->remarks()[row].spot);
    });
    add(viewActions_, tr("Larger text"), {}, [this] {
        setTextSize(textSize_ + 1);
    })->setShortcuts({QKeySequence::ZoomIn, Qt::CTRL | Qt::Key_Equal});
    add(viewActions_, tr("Smaller text"), QKeySequence::ZoomOut, [this] { setTextSize(textSize_ - 1); });

    connect(&session(), &Session::engineChanged, this, [this] {
        if (const std::function<void()> next = std::exchange(afterOpening_, {}))
            next();
    });
}

QList<QAction*> TranslatePage::menuActions(Menu menu) {
    if (menu == Menu::File)
        return files_.actions() + QList{replayMenu_->menuAction()};
    return menu == Menu::Edit ? editActions_ : viewActions_;
}

/// Inspect gets the words that the model read, stand-ins and all, so that it shows the search that really ran.
void TranslatePage::inspect(Spot spot) {
    panes_.commit();
    const Document& document = live_.document();
    const int item = document.itemAt(spot.position, spot.inSource);
    if (document.items().empty())
        return;
    const Passage* passage = passageUnder(document, spot);
    const QString source = passage != nullptr && !passage->modelSource.isEmpty()
                               ? passage->modelSource
                               : document.items()[std::max(item, 0)].segment.source;
    const auto saved = std::ranges::find(inspections_, source, [](const auto& kept) { return kept->source.text; });
    if (saved != inspections_.end() && (live_.held() || !session().engine()))
        emit replayRequested(*saved);
    else
        session().inspect({.source = source});
}

void TranslatePage::copyTranslation() {
    panes_.commit();
    QApplication::clipboard()->setText(live_.document().target());
    const int pending = live_.document().pendingCount();
    session().showStatus(pending == 0 ? tr("Copied the translation")
                                      : tr("Copied, but %1 sentences are not translated yet").arg(pending));
}

void TranslatePage::swapLanguages() {
    const Provenance made = live_.madeWith();
    const std::optional<QString> name =
        made.from.isEmpty() || made.to.isEmpty() ? std::nullopt : modelFor(made.to, made.from);
    const QString pair = tr("%1 to %2").arg(languageName(made.to), languageName(made.from));
    if (!name) {
        banner_->showNote(made.to.isEmpty()
                              ? tr("The model's languages are not known.")
                              : tr("No listed model translates %1. You can add one under File, Models.").arg(pair));
        return;
    }
    panes_.commit();
    // The text changes places only once the other model is open, and Undo brings it back.
    afterOpening_ = [this, made, source = live_.document().source(), target = live_.document().target(),
                     complete = live_.document().pendingCount() == 0] {
        if (complete && session().engine()->model->info().to == made.from && sourcePane()->text() == source) {
            sourcePane()->replaceText(target);
            panes_.commit();
        }
    };
    const std::vector<ListedModel> models = listModels();
    const auto listed = std::ranges::find(models, *name, &ListedModel::name);
    const ModelOptions options{session().modelOptions().precision, session().modelOptions().threads, made.to,
                               made.from};
    if (listed == models.end() || listed->atHand())
        session().openModel(*name, options);
    else
        banner_->showNote(tr("%1 needs the model %2 (%3, %4).").arg(pair, *name, listed->sizeText(), listed->licence),
                          tr("Download it"), [this, model = *name, options] { session().openModel(model, options); });
}

} // namespace beamscope
