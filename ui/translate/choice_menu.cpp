#include "ui/translate/choice_menu.h"

#include "ui/common/text.h"
#include "ui/translate/marks.h"

namespace beamscope {
namespace {

constexpr int kChoicesOffered = 7;
constexpr int kChoiceWidth = 460;

} // namespace

ChoiceMenu::ChoiceMenu(LiveTranslation& live, Session& session, QWidget* parent)
    : QMenu(parent), live_(live), channel_(session.worker()) {
    setObjectName("choices");
    setToolTipsVisible(true);
    connect(this, &QMenu::aboutToHide, &channel_, &Channel::cancel);
    connect(&session, &Session::changed, this, &QMenu::close);
    connect(&channel_, &Channel::failed, this, [this, &session](const QString& message) {
        close();
        session.showError(message);
    });
}

void ChoiceMenu::offer(int position, QPoint screenPoint) {
    const int index = itemUnder(live_.document(), {false, position});
    if (index < 0 || live_.document().items()[index].pending)
        return;
    const Document::Item item = live_.document().items()[index];
    const int within = position - item.target.start;
    int wordStart = -1;
    for (const TargetWord& word : item.translation->whole().targetWords)
        if (word.span.contains(within))
            wordStart = word.span.start;
    if (wordStart < 0)
        return;

    clear();
    const std::optional<Translator> translator = live_.held() ? std::nullopt : live_.translator();
    waiting_ = addAction(translator ? tr("Looking for other words…") : tr("Other words need this translation's model"));
    waiting_->setEnabled(false);
    addSeparator();
    addAction(tr("&Inspect this sentence"), this, [this, position] { emit inspectRequested(position); });
    popup(screenPoint);
    if (translator)
        channel_.run(
            [with = *translator, translation = item.translation, within](const Job& job) {
                return findChoices(with, *translation, within, kChoicesOffered, job.progress);
            },
            [this, id = item.id, wordStart](const std::vector<Choice>& choices) { fill(choices, id, wordStart); });
}

void ChoiceMenu::fill(const std::vector<Choice>& choices, quint64 id, int wordStart) {
    if (choices.empty()) {
        waiting_->setText(tr("The model has no other word here"));
        return;
    }
    for (const Choice& choice : choices) {
        const QString text = choice.translation.text();
        const QString rest = text.mid(std::max<qsizetype>(0, text.indexOf(choice.word, std::max(0, wordStart - 1))));
        const QString share = choice.probability < 0.01 ? "< 1%" : QString("%1%").arg(qRound(100 * choice.probability));
        auto* action = new QAction(
            plainAction(fontMetrics().elidedText(rest.simplified(), Qt::ElideRight, kChoiceWidth)) + '\t' + share,
            this);
        action->setData(choice.word);
        action->setToolTip(plainTip(text));
        connect(action, &QAction::triggered, this,
                [this, id, choice] { live_.choose(id, choice.translation, tr("Choose “%1”").arg(choice.word)); });
        insertAction(waiting_, action);
    }
    delete std::exchange(waiting_, nullptr);
    setActiveAction(actions().front());
    popup(pos()); // it has grown, and may no longer fit the screen there
}

} // namespace beamscope
