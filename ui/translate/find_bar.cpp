#include "ui/translate/find_bar.h"

#include "core/text/language.h"
#include "core/text/text_file.h"
#include "ui/common/text.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QLineEdit>
#include <QPushButton>

namespace beamscope {
namespace {

constexpr int kLongestSelectionToFind = 80;

std::vector<Span> occurrencesOf(const QString& wanted, const QString& text, bool matchCase, bool wholeWords) {
    const auto inWord = [&text](qsizetype at) { return at >= 0 && at < text.size() && isWordPart(text[at]); };
    const QStringMatcher matcher(wanted, matchCase ? Qt::CaseSensitive : Qt::CaseInsensitive);
    std::vector<Span> found;
    for (qsizetype at = wanted.isEmpty() ? -1 : matcher.indexIn(text); at >= 0;) {
        const Span span{static_cast<int>(at), static_cast<int>(at + wanted.size())};
        const bool counts = !wholeWords || (!inWord(span.start - 1) && !inWord(span.end));
        if (counts)
            found.push_back(span);
        at = matcher.indexIn(text, counts ? span.end : at + 1);
    }
    return found;
}

} // namespace

FindBar::FindBar(PanePair& panes, Editor& editor)
    : panes_(panes), wanted_(new QLineEdit), replacement_(new QLineEdit), matchCase_(new QCheckBox(tr("Match case"))),
      wholeWords_(new QCheckBox(tr("Whole words"))), count_(new Label({}, Label::Muted)) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    const auto field = [row](QLineEdit* edit, const char* name, const QString& text) {
        edit->setObjectName(name);
        edit->setPlaceholderText(text);
        edit->setAccessibleName(text);
        row->addWidget(edit, 1);
    };
    const auto button = [this, row](const char* name, const QString& text, const std::function<void()>& act) {
        auto* made = new QPushButton(text);
        made->setObjectName(name);
        connect(made, &QPushButton::clicked, this, act);
        row->addWidget(made);
        return made;
    };
    field(wanted_, "find", tr("Find"));
    field(replacement_, "replacement", tr("Replace with"));
    button("findPrevious", tr("Previous"), [this] { step(false); });
    button("findNext", tr("Next"), [this] { step(true); });
    button("replace", tr("Replace"), [this] { replaceOne(); });
    button("replaceAll", tr("Replace all"), [this] { replaceAll(); });
    for (QCheckBox* box : {matchCase_, wholeWords_}) {
        row->addWidget(box);
        connect(box, &QCheckBox::toggled, this, &FindBar::search);
    }
    count_->setObjectName("matchCount");
    count_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    count_->setMinimumWidth(fontMetrics().horizontalAdvance(tr("%L1 of %L2 in the translation").arg(88).arg(88)));
    row->addWidget(count_);
    button("closeFind", tr("Close"), [this] { close(); })->setFlat(true);
    hide();

    connect(wanted_, &QLineEdit::textEdited, this, [this] {
        pane()->showCaretAt(pane()->selection().start);
        search();
        step(true);
    });
    connect(wanted_, &QLineEdit::returnPressed, this,
            [this] { step(!QApplication::keyboardModifiers().testFlag(Qt::ShiftModifier)); });
    connect(replacement_, &QLineEdit::returnPressed, this, &FindBar::replaceOne);
    connect(&panes, &PanePair::sideChanged, this, &FindBar::search);
    connect(&editor, &Editor::changed, this, [this] {
        if (!isHidden())
            search();
    });
}

void FindBar::open() {
    const Span selected = pane()->selection();
    if (selected.length() > 0 && selected.length() <= kLongestSelectionToFind)
        wanted_->setText(selected.of(pane()->text()));
    show();
    wanted_->setFocus();
    wanted_->selectAll();
    search();
}

void FindBar::close() {
    pane()->setFocus();
    hide();
    search();
}

void FindBar::search() {
    matches_.clear();
    if (!isHidden())
        matches_ = occurrencesOf(cleanText(wanted_->text()), pane()->text(), matchCase_->isChecked(),
                                 wholeWords_->isChecked());
    panes_.setMatches(matches_);
    showCount();
}

void FindBar::showCount() {
    const bool inSource = panes_.caret().inSource;
    const auto current = std::ranges::find(matches_, pane()->selection());
    if (current != matches_.end())
        count_->setText((inSource ? tr("%L1 of %L2 in the source") : tr("%L1 of %L2 in the translation"))
                            .arg(current - matches_.begin() + 1)
                            .arg(matches_.size()));
    else
        count_->setText((inSource ? tr("%L1 in the source") : tr("%L1 in the translation")).arg(matches_.size()));
}

void FindBar::step(bool forward) {
    if (isHidden())
        open();
    if (matches_.empty())
        return;
    const Span selected = pane()->selection();
    const auto next = std::ranges::lower_bound(matches_, forward ? selected.end : selected.start, {}, &Span::start) -
                      matches_.begin();
    pane()->select(matches_[(next + (forward ? 0 : matches_.size() - 1)) % matches_.size()]);
    showCount();
}

void FindBar::replaceOne() {
    search();
    if (std::ranges::count(matches_, pane()->selection()) > 0)
        pane()->type({{pane()->selection(), cleanText(replacement_->text())}});
    step(true);
}

void FindBar::replaceAll() {
    search(); // the pane may be ahead of the document
    const QString text = cleanText(replacement_->text());
    Replacements edits;
    for (const Span match : matches_)
        edits.push_back({match, text});
    if (pane()->type(edits))
        count_->setText(tr("%L1 replaced").arg(edits.size()));
}

bool FindBar::event(QEvent* event) {
    const bool isKey = event->type() == QEvent::KeyPress || event->type() == QEvent::ShortcutOverride;
    if (!isKey || static_cast<QKeyEvent*>(event)->key() != Qt::Key_Escape)
        return QWidget::event(event);
    event->accept();
    if (event->type() == QEvent::KeyPress)
        close();
    return true;
}

} // namespace beamscope
