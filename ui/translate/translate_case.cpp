#include "ui/translate/translate_page.h"

#include "core/model/model_settings.h"
#include "ui/common/banner.h"

#include <QFileInfo>
#include <QMenu>
#include <QMessageBox>

namespace beamscope {
namespace {

constexpr std::size_t kKeptInspections = 12;
/// Attention weights in all of them together, which keeps a case file under about 100 MB.
constexpr std::size_t kKeptWeights = 8'000'000;

std::size_t weightsIn(const Inspection& inspection) {
    return inspection.trace.steps.size() * inspection.trace.options.beam * (inspection.source.pieces.size() + 4);
}

} // namespace

void TranslatePage::connectFiles() {
    replayMenu_ = makeReplayMenu();
    connect(sourcePane(), &TextPane::fileDropped, &files_, &FileActions::open);
    connect(&panes_, &PanePair::edited, &keeper_, &CaseKeeper::touch);
    connect(&live_, &LiveTranslation::chosen, &keeper_, &CaseKeeper::touch);
    connect(&keeper_, &CaseKeeper::failed, &session(), &Session::showError);
    connect(&keeper_, &CaseKeeper::caseOpened, this, &TranslatePage::showCase);
    connect(&keeper_, &CaseKeeper::textOpened, this, [this](const QString& text) {
        showCase({text, live_.document().lineBreaks()}, false);
    });
    connect(&files_, &FileActions::newRequested, this, [this] {
        showCase({.breaks = live_.document().lineBreaks()}, false);
        keeper_.forget();
    });
    connect(&keeper_, &CaseKeeper::undecodable, this, [this](const QString& path, const QString& message) {
        emit raiseRequested();
        banner_->showNote(message.section(" If it is", 0, 0), tr("Choose its encoding…"),
                          [this, path] { files_.chooseEncoding(path); });
    });
    connect(&keeper_, &CaseKeeper::saved, this, [this] { session().showStatus(tr("Saved %1").arg(keeper_.path())); });
    connect(&keeper_, &CaseKeeper::stateChanged, this, [this] {
        const QString name = QFileInfo(keeper_.path()).fileName().replace("[*]", "[*][*]");
        window()->setWindowTitle(name.isEmpty() ? "Beamscope" : name + "[*] – Beamscope");
        window()->setWindowModified(!name.isEmpty() && keeper_.modified());
    });
    // Choosing another model is a wish to translate with it. The one that opens at the start is not.
    connect(&session(), &Session::openingChanged, this, [this] {
        if (live_.held() && session().engine() && !session().opening().isEmpty())
            afterOpening_ = [this] { live_.release(); };
    });
}

Case TranslatePage::snapshot() {
    panes_.commit();
    Case work = live_.snapshot();
    work.inspections = inspections_;
    return work;
}

void TranslatePage::showCase(const Case& work, bool recovered) {
    // Typing that began before the recovered work arrived goes after it.
    const QString typed = recovered ? sourcePane()->text() : QString();
    banner_->clear();
    heldNoted_ = false;
    inspections_ = work.inspections;
    keepLines_->setChecked(work.breaks == LineBreaks::Keep);
    sourcePane()->setPlainText(work.text);
    live_.restore(work, !recovered);
    if (!typed.isEmpty())
        sourcePane()->appendPlainText(typed);
    panes_.commit();
    if (!recovered && work.text.isEmpty() && !inspections_.empty())
        emit replayRequested(inspections_.back());
    else
        emit raiseRequested();
    if (recovered)
        session().showStatus(tr("Your unsaved text is back. File, New discards it."));
    else if (!inspections_.empty())
        session().showStatus(
            tr("Searches saved in this case: %1. File, Replay a search shows them.").arg(inspections_.size()));
}

/// A case's model is never fetched without asking, since the file may come from anyone.
void TranslatePage::showHeld() {
    const bool note = live_.held() && session().opening().isEmpty();
    if (std::exchange(heldNoted_, note) == note)
        return;
    if (!note) {
        banner_->clear();
        return;
    }
    const Provenance made = live_.madeWith();
    const bool otherRevision =
        session().engine() && session().engine()->name == made.model && session().engine()->model->info().to == made.to;
    const QString saved =
        tr("This case is shown as it was saved, with %1 (%2).").arg(made.model.left(200), made.revision.left(8));
    if (otherRevision) {
        banner_->showNote(saved + ' ' + tr("Your copy of that model differs."), tr("Translate again"),
                          [this] { live_.release(); });
        return;
    }
    banner_->showNote(saved + ' ' + tr("Editing it translates it again with the model that is open."),
                      tr("Open that model"), [this, made] {
                          session().openModel(made.model, {session().modelOptions().precision,
                                                           session().modelOptions().threads, made.from, made.to});
                      });
}

void TranslatePage::keepInspection(const std::shared_ptr<const Inspection>& inspection) {
    if (!inspection || !inspection->trace.done || weightsIn(*inspection) > kKeptWeights ||
        std::ranges::count(inspections_, inspection) > 0)
        return;
    // A sentence that was still being typed is replaced by its next state.
    const QString& text = inspection->source.text;
    if (!inspections_.empty() && text.startsWith(inspections_.back()->source.text.chopped(1)))
        inspections_.pop_back();
    std::erase_if(inspections_, [&text](const auto& kept) { return kept->source.text == text; });
    inspections_.push_back(inspection);
    std::size_t weights = 0;
    for (const auto& kept : inspections_)
        weights += weightsIn(*kept);
    while (inspections_.size() > kKeptInspections || weights > kKeptWeights) {
        weights -= weightsIn(*inspections_.front());
        inspections_.erase(inspections_.begin());
    }
}

QMenu* TranslatePage::makeReplayMenu() {
    auto* menu = new QMenu(tr("Re&play a search"), this);
    menu->setObjectName("replay");
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        menu->clear();
        for (const auto& kept : inspections_) {
            const SearchOptions& options = kept->trace.options;
            const QString text = menu->fontMetrics().elidedText(kept->source.text.simplified(), Qt::ElideRight, 420);
            menu->addAction(
                tr("%1\t%2, beam %3").arg(plainAction(text), nameOf(options.scoring), QString::number(options.beam)),
                this, [this, kept] { emit replayRequested(kept); });
        }
        if (menu->isEmpty())
            menu->addAction(tr("Searches that you inspect are listed here"))->setEnabled(false);
    });
    return menu;
}

bool TranslatePage::openFile(const QString& path) {
    files_.open(path);
    return true;
}

/// Unsaved work is kept for the next start, so there is a question only if that fails.
bool TranslatePage::mayClose() {
    try {
        panes_.commit();
        keeper_.flush();
        return true;
    } catch (const Error& error) {
        QMessageBox box(QMessageBox::Warning, tr("Unsaved work"),
                        tr("%1\nClose and lose the unsaved work?").arg(error.what()),
                        QMessageBox::Close | QMessageBox::Cancel, this);
        box.setTextFormat(Qt::PlainText);
        return box.exec() == QMessageBox::Close;
    }
}

} // namespace beamscope
