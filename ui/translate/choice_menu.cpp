#include "ui/translate/choice_menu.h"

#include "ui/common/text.h"
#include "ui/theme.h"
#include "ui/translate/marks.h"

#include <QInputDialog>
#include <QPainter>

namespace beamscope {
namespace {

constexpr int kChoicesOffered = 7;
constexpr int kChoiceWidth = 380;
constexpr int kChoiceInset = 11;

} // namespace

ChoiceMenu::ChoiceMenu(LiveTranslation& live, Session& session, QWidget* parent)
    : QMenu(parent), live_(live), channel_(session.worker()), typed_(session.worker()) {
    setObjectName("choices");
    setToolTipsVisible(true);
    connect(this, &QMenu::aboutToHide, &channel_, &Channel::cancel);
    connect(&session, &Session::changed, this, &QMenu::close);
    connect(&session, &Session::changed, &typed_, &Channel::cancel);
    connect(&typed_, &Channel::failed, &session, &Session::showError);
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
    Span clicked;
    for (const TargetWord& word : item.translation->review.targetWords)
        if (word.span.contains(within))
            clicked = word.span;
    if (clicked.length() == 0)
        return;

    clear();
    const std::optional<Translator> translator = live_.held() ? std::nullopt : live_.translator();
    waiting_ = addAction(translator ? tr("Looking for other words…") : tr("Other words need this translation's model"));
    waiting_->setEnabled(false);
    addSeparator();
    addAction(tr("&Type your own words…"), this, [this, item, clicked] {
        askForWords(item, clicked.start, clicked.of(item.translation->text()));
    })->setEnabled(translator.has_value());
    addAction(tr("&Inspect this sentence"), this, [this, position] { emit inspectRequested(position); });
    popup(screenPoint);
    if (translator)
        channel_.run(
            [with = *translator, item, within](const Job& job) {
                return findChoices(with, item.segment, item.translation->text(), within, kChoicesOffered, job.progress);
            },
            [this, id = item.id, clicked](const std::vector<Choice>& choices) { fill(choices, id, clicked.start); });
}

void ChoiceMenu::askForWords(const Document::Item& item, int position, const QString& present) {
    const QString words =
        QInputDialog::getText(parentWidget(), tr("Your own words"),
                              tr("The model writes the rest of the sentence after them."), QLineEdit::Normal, present)
            .simplified();
    if (const std::optional<Translator> translator = live_.translator(); translator && !words.isEmpty())
        typed_.run(
            [with = *translator, item, position, words](const Job& job) {
                const QString typed = item.translation->text().left(position) + words;
                return Choice{words, 0,
                              reviewTyped(with, item.segment, typed + Completer(with, item.segment).complete(typed),
                                          job.progress)};
            },
            [this, id = item.id](const Choice& choice) { choose(id, choice); });
}

void ChoiceMenu::choose(quint64 id, const Choice& choice) {
    Translation chosen = choice.translation;
    chosen.chosen = true;
    live_.choose(id, chosen, tr("Choose “%1”").arg(choice.word));
}

/// Draws each choice again, with its word set off from what follows, which a plain menu cannot do.
void ChoiceMenu::paintEvent(QPaintEvent* event) {
    QMenu::paintEvent(event);
    QPainter painter(this);
    QFont strong = font();
    strong.setWeight(QFont::DemiBold);
    for (QAction* action : actions()) {
        const QString word = action->data().toString();
        if (word.isEmpty())
            continue;
        QRect row = actionGeometry(action).adjusted(kChoiceInset, 0, -kChoiceInset, 0);
        painter.fillRect(row, action == activeAction() ? colors().accentSoft : colors().card);
        painter.setFont(strong);
        painter.setPen(colors().text);
        painter.drawText(row, Qt::AlignVCenter, word);
        row.setLeft(row.left() + painter.fontMetrics().horizontalAdvance(word));
        painter.setFont(font());
        painter.setPen(colors().muted);
        const QStringList cells = action->text().replace("&&", "&").split('\t');
        painter.drawText(row, Qt::AlignVCenter, cells.front().mid(word.size()));
        painter.drawText(row, Qt::AlignVCenter | Qt::AlignRight, cells.back());
    }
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
        connect(action, &QAction::triggered, this, [this, id, choice] { choose(id, choice); });
        insertAction(waiting_, action);
    }
    delete std::exchange(waiting_, nullptr);
    setActiveAction(actions().front());
    popup(pos()); // it has grown, and may no longer fit the screen there
}

} // namespace beamscope
