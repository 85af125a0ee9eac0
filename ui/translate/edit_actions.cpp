#include "ui/translate/edit_actions.h"

#include "core/translation/document_file.h"
#include "core/translation/target_editing.h"
#include "ui/theme.h"
#include "ui/translate/choice_list.h"
#include "ui/translate/completion.h"
#include "ui/translate/find_bar.h"
#include "ui/translate/remark_card.h"
#include "ui/translate/term_card.h"

#include <QApplication>
#include <QClipboard>
#include <QSettings>

#include <cmath>

namespace beamscope {

EditActions::EditActions(const Parts& parts, QObject* parent) : QObject(parent), parts_(parts) {
    addEditActions();
    addViewActions();
    parts.panes.source()->addActions({named("undo"), named("redo"), named("addTerm"), named("inspect")});
    parts.panes.target()->addActions({named("undo"), named("redo"), named("otherWords"), named("confirm"),
                                      named("revert"), named("addTerm"), named("inspect")});
    connect(&parts.editor, &Editor::changed, this, &EditActions::followDocument);
    followDocument();
}

void EditActions::followDocument() {
    for (const char* name : {"clear", "keepLines"})
        named(name)->setEnabled(parts_.editor.document().original() == nullptr);
    for (const char* name : {"addTerm", "glossary", "memory"})
        named(name)->setEnabled(!parts_.editor.document().madeWith().to.isEmpty());
    if (!parts_.editor.behind())
        named("keepLines")->setChecked(parts_.editor.document().contents().breaks == LineBreaks::Keep);
}

QAction* EditActions::add(QList<QAction*>& menu, const char* name, const QString& text, const QList<QKeySequence>& keys,
                          const std::function<void()>& act) {
    auto* action = new QAction(text, this);
    action->setObjectName(name);
    action->setShortcuts(keys);
    connect(action, &QAction::triggered, this, act);
    menu << action;
    return action;
}

void EditActions::separate(QList<QAction*>& menu) {
    menu << new QAction(this);
    menu.back()->setSeparator(true);
}

void EditActions::addEditActions() {
    const Parts& on = parts_;
    add(edit_, "undo", tr("&Undo"), {Qt::CTRL | Qt::Key_Z}, [&on] { on.editor.undo(); });
    add(edit_, "redo", tr("&Redo"), {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y},
        [&on] { on.editor.redo(); });
    separate(edit_);
    add(edit_, "openFind", tr("&Find and replace…"), {Qt::CTRL | Qt::Key_F, Qt::CTRL | Qt::Key_H},
        [&on] { on.find.open(); });
    add(edit_, "findAgain", tr("Find &next"), {Qt::Key_F3}, [&on] { on.find.step(true); });
    add(edit_, "findBack", tr("Find pre&vious"), {Qt::SHIFT | Qt::Key_F3}, [&on] { on.find.step(false); });
    separate(edit_);
    add(edit_, "otherWords", tr("Ot&her words"), {Qt::ALT | Qt::Key_Down}, [&on] {
        on.panes.target()->setFocus();
        on.choices.offer(on.panes.target()->caret(), true);
    });
    add(edit_, "confirm", tr("Confir&m this sentence"), {Qt::CTRL | Qt::Key_Return, Qt::CTRL | Qt::Key_Enter},
        [this] { confirm(); });
    add(edit_, "revert", tr("Translate this sentence a&gain"), {Qt::CTRL | Qt::Key_R}, [&on] {
        on.editor.catchUp();
        on.editor.change(reverting(on.panes.selectedParts()));
    });
    separate(edit_);
    add(edit_, "addTerm", tr("A&dd the selection to the glossary…"), {Qt::CTRL | Qt::Key_G},
        [&on] { on.terms.addTerm(); });
    add(edit_, "glossary", tr("Glossar&y…"), {}, [&on] { on.terms.showGlossary(); });
    add(edit_, "memory", tr("Translat&ion memory…"), {}, [&on] { on.terms.showMemory(); });
    separate(edit_);
    add(edit_, "copy", tr("Copy the &whole translation"), {Qt::CTRL | Qt::SHIFT | Qt::Key_C},
        [this] { copyTranslation(); });
    add(edit_, "clear", tr("C&lear the source"), {}, [&on] {
        on.panes.source()->replaceAll({});
        on.panes.source()->setFocus();
    })->setToolTip(tr("Empty the text; Undo brings it back"));
    add(edit_, "stopTranslating", tr("St&op translating"), {Qt::Key_Escape}, [&on] {
        if (on.editor.document().pendingCount() > 0) // else a stray Esc would silently end the checking of edits
            on.live.stop();
    });
    separate(edit_);
    add(edit_, "keepLines", tr("&Keep every line break"), {}, [this] {
        parts_.editor.setLineBreaks(named("keepLines")->isChecked() ? LineBreaks::Keep : LineBreaks::Auto);
    })->setCheckable(true);
    QAction* completing = add(edit_, "complete", tr("Compl&ete as I type"), {}, [] {});
    completing->setCheckable(true);
    completing->setChecked(true);
    connect(completing, &QAction::toggled, &on.completion, &Completion::setEnabled);
}

void EditActions::addViewActions() {
    add(view_, "inspect", tr("&Inspect this sentence"), {Qt::CTRL | Qt::Key_I}, [this] {
        emit inspectRequested(parts_.panes.caret());
    })->setToolTip(tr("Watch the search for the sentence at the caret"));
    add(view_, "nextFinding", tr("&Next finding"), {Qt::Key_F8}, [this] { parts_.remarks.goToNext(); });
    add(view_, "larger", tr("Larger text"), {QKeySequence::ZoomIn, Qt::CTRL | Qt::Key_Equal},
        [this] { setTextSize(textSize_ + 1); });
    add(view_, "smaller", tr("Smaller text"), {QKeySequence::ZoomOut}, [this] { setTextSize(textSize_ - 1); });
}

/// Goes on to the next sentence that is not confirmed, as translators' tools do.
void EditActions::confirm() {
    parts_.editor.catchUp();
    const std::span<const Item> selected = parts_.panes.selectedParts();
    parts_.editor.change(confirming(selected));
    const std::span<const Item> all = parts_.editor.document().parts();
    const auto next = std::find_if(all.begin() + (&selected.back() - all.data()) + 1, all.end(), [](const Item& item) {
        return item.id != Document::kEnd && (item.state() != SegmentState::Confirmed || item.outOfDate());
    });
    parts_.panes.target()->setFocus();
    parts_.panes.target()->showCaretAt(next != all.end() ? next->target.start : selected.back().target.end);
}

void EditActions::copyTranslation() {
    parts_.editor.catchUp();
    const Document& document = parts_.editor.document();
    QApplication::clipboard()->setText(translatedText(document));
    const auto outOfDate = std::ranges::count_if(document.parts(), &Item::outOfDate);
    if (const int pending = document.pendingCount(); pending > 0)
        parts_.session.showStatus(tr("Copied, but sentences are not translated yet: %L1").arg(pending));
    else if (outOfDate > 0)
        parts_.session.showStatus(tr("Copied, but sentences are out of date: %L1").arg(outOfDate));
    else
        parts_.session.showStatus(tr("Copied the translation"));
}

void EditActions::setTextSize(int steps) {
    textSize_ = std::clamp(steps, -4, 12);
    for (TextPane* pane : {parts_.panes.source(), parts_.panes.target()})
        pane->setFont(scaledFont(QApplication::font(), 1.25 * std::pow(1.1, textSize_)));
}

void EditActions::saveSettings(QSettings& settings) const {
    settings.setValue("textSize", textSize_);
    settings.setValue("keepLines", named("keepLines")->isChecked());
    settings.setValue("complete", named("complete")->isChecked());
}

void EditActions::restoreSettings(const QSettings& settings) {
    setTextSize(settings.value("textSize").toInt());
    named("complete")->setChecked(settings.value("complete", true).toBool());
    if (settings.value("keepLines").toBool() && parts_.editor.document().isEmpty())
        parts_.live.open(Document({.breaks = LineBreaks::Keep}), false);
}

} // namespace beamscope
