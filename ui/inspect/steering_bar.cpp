#include "ui/inspect/steering_bar.h"

#include "ui/common/card.h"

#include <QLineEdit>
#include <QPushButton>

#include <cmath>

namespace beamscope {

SteeringBar::SteeringBar(Inspector& inspector)
    : inspector_(inspector), channel_(inspector.session().worker()), prefix_(new QLineEdit), bans_(new QLineEdit),
      clear_(new QPushButton(tr("Clear"))), terms_(new Label({}, Label::Muted)) {
    prefix_->setObjectName("prefix");
    prefix_->setPlaceholderText(tr("Begin the translation with…"));
    bans_->setObjectName("bans");
    bans_->setPlaceholderText(tr("Ban words, with commas between"));
    auto* row = new QHBoxLayout;
    for (QLineEdit* field : {prefix_, bans_}) {
        field->setAccessibleName(field->placeholderText());
        row->addWidget(field, 1);
    }
    QUndoStack& history = inspector.history();
    const auto addButton = [row](QPushButton* button, const char* name) {
        button->setObjectName(name);
        button->setFlat(true);
        button->setEnabled(false);
        row->addWidget(button);
        return button;
    };
    QPushButton* undo = addButton(new QPushButton(tr("Undo")), "undo");
    QPushButton* redo = addButton(new QPushButton(tr("Redo")), "redo");
    addButton(clear_, "clear");
    connect(undo, &QPushButton::clicked, &history, &QUndoStack::undo);
    connect(redo, &QPushButton::clicked, &history, &QUndoStack::redo);
    connect(&history, &QUndoStack::canUndoChanged, undo, &QPushButton::setEnabled);
    connect(&history, &QUndoStack::canRedoChanged, redo, &QPushButton::setEnabled);
    connect(clear_, &QPushButton::clicked, this, [this] { inspector_.steer(tr("Clear the steering"), {}); });

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(4);
    column->addLayout(row);
    terms_->setObjectName("terms");
    terms_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    terms_->hide();
    column->addWidget(terms_);

    connect(prefix_, &QLineEdit::editingFinished, this, &SteeringBar::applyPrefix);
    connect(bans_, &QLineEdit::editingFinished, this, &SteeringBar::applyBans);
    connect(&inspector, &Inspector::steeringChanged, this, &SteeringBar::showSteering);
    connect(&inspector, &Inspector::benchChanged, this, [this] {
        setEnabled(inspector_.bench() != nullptr);
        clearOffer();
    });
    connect(&channel_, &Channel::failed, &inspector, &Inspector::failed);
    setEnabled(false);
}

void SteeringBar::offerAlternatives(Place place) {
    constexpr int kAlternatives = 6;
    if (!inspector_.settled())
        return;
    // The node may be the middle of a word, whose end lies further along the branch that the user sees.
    const InspectState& state = inspector_.state();
    const int position = state.trace().steps[place.step]->beam[place.slot].length - 1;
    Place end = place;
    for (const int slot : state.trace().ranking(state.trace().lastStep())) {
        if (const Place last{state.trace().lastStep(), slot}; ancestorAt(state.trace(), last, place.step) == place) {
            end = last;
            break;
        }
    }
    std::vector<Token> tokens = state.trace().tokens(end.step, end.slot);
    const SplitText text = state.inspection()->join(tokens);
    const int word = text.pieces[position].word;
    tokens.resize(text.words[word].firstPiece);
    channel_.run(
        [bench = inspector_.bench(), tokens, word = text.wordText(word)](const Job&) {
            return Offer{tokens, word, nextWords(bench->model(), *bench->sentence().tree, tokens, kAlternatives)};
        },
        [this](const Offer& offer) { showOffer(offer); });
}

void SteeringBar::showOffer(const Offer& offer) {
    clearOffer();
    offer_ = new QWidget;
    offer_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* row = new QHBoxLayout(offer_);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(4);
    row->addWidget(new Label(tr("Force"), Label::Muted));
    const auto addChoice = [&](const QString& text, const char* name, const QString& title, const Steering& steering) {
        auto* button = new QPushButton(plainAction(text));
        button->setObjectName(name);
        button->setToolTip(plainTip(title));
        connect(button, &QPushButton::clicked, this, [this, title, steering] { inspector_.steer(title, steering); });
        row->addWidget(button);
    };
    const QString ban = tr("Ban “%1”").arg(offer.word);
    int room = width() - fontMetrics().horizontalAdvance(ban + tr("Force")) - 40;
    for (const Alternative& alternative : offer.alternatives) {
        const QString word = alternative.text.trimmed().isEmpty() ? tr("end") : alternative.text.trimmed();
        const QString text = word + "  " + formatPercent(std::exp(alternative.logProb));
        if ((room -= fontMetrics().horizontalAdvance(text) + 32) < 0)
            break;
        Steering steering = inspector_.steering();
        steering.prefix = offer.prefix;
        steering.prefix.insert(steering.prefix.end(), alternative.tokens.begin(), alternative.tokens.end());
        addChoice(text, "alternative", tr("Force “%1”").arg(word), steering);
    }
    row->addStretch();
    if (!offer.word.isEmpty()) {
        Steering steering = inspector_.steering();
        steering.bans << offer.word;
        steering.bans.removeDuplicates();
        steering.prefix.resize(std::min(steering.prefix.size(), offer.prefix.size())); // no ban holds within it
        addChoice(ban, "ban", ban, steering);
    }
    static_cast<QVBoxLayout*>(layout())->insertWidget(0, offer_);
}

void SteeringBar::clearOffer() {
    channel_.cancel();
    if (QWidget* offer = std::exchange(offer_, nullptr)) {
        offer->hide();
        offer->deleteLater();
    }
}

void SteeringBar::showSteering() {
    clearOffer();
    const Steering& steering = inspector_.steering();
    prefix_->setText(steering.prefix.empty() ? QString() : inspector_.engine()->model->text(steering.prefix));
    bans_->setText(steering.bans.join(", "));
    clear_->setEnabled(steering != Steering());
    QStringList others;
    for (const Term& term : steering.terms)
        others << tr("Glossary: %1 → %2").arg(term.source, term.target.isEmpty() ? term.source : term.target);
    if (!steering.context.sources.isEmpty())
        others << tr("After: %1").arg(steering.context.sources.join(' '));
    if (steering.noRepeats)
        others << tr("No phrase twice");
    if (steering.onlyText)
        others << tr("No unknown token, and no empty translation");
    terms_->setText(others.join("  ·  "));
    terms_->setToolTip(plainTip(others.join('\n')));
    terms_->setVisible(!others.isEmpty());
}

void SteeringBar::applyPrefix() {
    if (!prefix_->isModified() || !inspector_.bench())
        return;
    prefix_->setModified(false);
    channel_.run([bench = inspector_.bench(),
                  text = prefix_->text().trimmed()](const Job&) { return typedTokens(bench->model(), text); },
                 [this](std::vector<Token> tokens) {
                     Steering steering = inspector_.steering();
                     steering.prefix = std::move(tokens);
                     inspector_.steer(tr("Type a beginning"), steering);
                 });
}

void SteeringBar::applyBans() {
    if (!bans_->isModified())
        return;
    bans_->setModified(false);
    Steering steering = inspector_.steering();
    steering.bans.clear();
    for (const QString& ban : bans_->text().split(','))
        if (!ban.trimmed().isEmpty())
            steering.bans << ban.trimmed();
    inspector_.steer(tr("Ban words"), steering);
}

} // namespace beamscope
