#include "ui/translate/choice_list.h"

#include "core/text/words.h"
#include "ui/common/text.h"
#include "ui/theme.h"
#include "ui/translate/marks.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace beamscope {
namespace {

constexpr int kChoicesOffered = 7;
constexpr int kChoiceWidth = 420;
constexpr int kChoiceInset = 10;
constexpr int kChosenWordRole = Qt::UserRole;
constexpr int kChoiceShareRole = Qt::UserRole + 1;

/// Sets a choice's word off from what follows it, with its probability on the right.
class ChoiceDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return {0, option.fontMetrics.height() + kChoiceInset};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        if (option.state.testAnyFlags(QStyle::State_Selected | QStyle::State_MouseOver))
            painter->fillRect(option.rect, colors().accentSoft);
        QRect row = option.rect.adjusted(kChoiceInset, 0, -kChoiceInset, 0);
        const QString word = index.data(kChosenWordRole).toString();
        painter->setFont(scaledFont(option.font, 1, QFont::DemiBold));
        painter->setPen(colors().text);
        painter->drawText(row, Qt::AlignVCenter, word);
        row.setLeft(row.left() + painter->fontMetrics().horizontalAdvance(word));
        painter->setFont(option.font);
        painter->setPen(colors().muted);
        painter->drawText(row, Qt::AlignVCenter | Qt::AlignRight, index.data(kChoiceShareRole).toString());
        const int room = row.width() - option.fontMetrics.horizontalAdvance("  100%");
        painter->drawText(
            row, Qt::AlignVCenter,
            option.fontMetrics.elidedText(index.data().toString().mid(word.size()), Qt::ElideRight, room));
    }
};

} // namespace

ChoiceList::ChoiceList(TextPane& pane, Editor& editor, LiveTranslation& live, Session& session, QWidget* page)
    : QListWidget(page), pane_(pane), editor_(editor), live_(live), session_(session), channel_(session.worker()) {
    setObjectName("choices");
    setAccessibleName(tr("Other words"));
    setFocusPolicy(Qt::NoFocus);
    setMouseTracking(true);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setItemDelegate(new ChoiceDelegate(this));
    hide();
    pane.installEventFilter(this);
    connect(this, &QListWidget::clicked, this, [this](const QModelIndex& index) { choose(index.row()); });
    connect(&pane, &TextPane::caretMoved, this, &ChoiceList::dismiss);
    connect(pane.verticalScrollBar(), &QScrollBar::actionTriggered, this, &ChoiceList::dismiss);
    connect(&editor, &Editor::edited, this, &ChoiceList::dismiss);
    connect(&session, &Session::changed, this, &ChoiceList::dismiss);
    connect(&channel_, &Channel::failed, &session, &Session::showError);
}

void ChoiceList::offer(int position, bool enter) {
    dismiss();
    const int index = itemUnder(editor_.document(), {false, position});
    if (index < 0 || editor_.document().items()[index].pending() || !editor_.document().items()[index].fitsModel())
        return;
    const Item item = editor_.document().items()[index];
    const std::vector<Span> words = findWords(item.text());
    // A caret at the end of a word is still on it.
    const auto word = std::ranges::find_if(words, [&, within = position - item.target.start](Span span) {
        return (span.contains(within) || (enter && span.end == within)) && hasLetterOrDigit(span.of(item.text()));
    });
    const std::optional<Translator> translator = live_.translator(index);
    if (!translator && enter)
        session_.showStatus(tr("Other words need this translation's model"));
    if (word == words.end() || !translator)
        return;
    channel_.run(
        [with = *translator, item, start = word->start](const Job& job) {
            return findChoices(with, item.segment, item.text(), start, kChoicesOffered, job.progress);
        },
        [this, item, word = *word, enter](const std::vector<Choice>& choices) {
            fill(choices, item, word);
            setCurrentRow(enter ? 0 : -1);
        });
}

void ChoiceList::fill(const std::vector<Choice>& choices, const Item& item, Span word) {
    const int part = editor_.document().partWithId(item.id);
    if (choices.empty() || part < 0) {
        session_.showStatus(tr("The model has no other word here"));
        return;
    }
    id_ = item.id;
    for (const Choice& choice : choices) {
        Edit edit = item.edit();
        edit.choose(word, choice.word, choice.translation.text());
        auto* row = new QListWidgetItem(edit.text.sliced(word.start).simplified(), this);
        row->setData(kChosenWordRole, choice.word);
        row->setData(kChoiceShareRole,
                     choice.probability < 0.01 ? "< 1%" : QString("%1%").arg(qRound(100 * choice.probability)));
        row->setToolTip(plainTip(edit.text));
        offers_.push_back({std::move(edit), choice.translation});
    }
    placeAt(editor_.document().parts()[part].target.start + word.start);
}

void ChoiceList::placeAt(int position) {
    setStyleSheet(
        QString("#choices { border: 1px solid %1; border-radius: 6px; padding: 4px; }").arg(colors().control.name()));
    ensurePolished();
    resize(kChoiceWidth, count() * sizeHintForRow(0) + 2 * frameWidth());
    const QRect word = pane_.rectAt(position).translated(pane_.viewport()->mapTo(parentWidget(), QPoint()));
    const bool below = word.bottom() + 4 + height() <= parentWidget()->height();
    move(std::min(word.left() - kChoiceInset - frameWidth(), parentWidget()->width() - width()),
         below ? word.bottom() + 4 : std::max(0, word.top() - 4 - height()));
    raise();
    show();
}

void ChoiceList::choose(int row) {
    const Offer offer = offers_.at(row);
    const int part = editor_.document().partWithId(id_);
    if (part < 0)
        return;
    Work work = editor_.document().parts()[part].version.work;
    work.text = offer.edit;
    editor_.change({{id_, work}});
    editor_.deliverReview(id_, offer.translation);
}

void ChoiceList::dismiss() {
    channel_.cancel();
    hide();
    clear();
    offers_.clear();
}

bool ChoiceList::eventFilter(QObject* watched, QEvent* event) {
    if (watched != &pane_)
        return QListWidget::eventFilter(watched, event);
    // The pane's height changes whenever a card below it comes or goes, which moves no word.
    const auto* resize = dynamic_cast<QResizeEvent*>(event);
    if (event->type() == QEvent::FocusOut || (resize != nullptr && resize->size().width() != resize->oldSize().width()))
        dismiss();
    if (!isVisible() || (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride))
        return false;
    const int key = static_cast<QKeyEvent*>(event)->key();
    const bool entered = currentRow() >= 0;
    const bool accepts = entered && (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Tab);
    const bool moves = key == Qt::Key_Down || (key == Qt::Key_Up && entered);
    if (!accepts && !moves && key != Qt::Key_Escape)
        return false;
    event->accept();
    if (event->type() == QEvent::ShortcutOverride)
        return true;
    if (moves)
        setCurrentRow((currentRow() + (key == Qt::Key_Down ? 1 : count() - 1)) % count());
    else
        accepts ? choose(currentRow()) : dismiss();
    return true;
}

} // namespace beamscope
