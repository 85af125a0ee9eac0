#include "ui/experiments/changes_list.h"

#include "core/analysis/difference.h"
#include "core/evaluation/summary_text.h"
#include "core/text/words.h"
#include "ui/common/text.h"
#include "ui/experiments/run_wording.h"
#include "ui/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QComboBox>
#include <QKeyEvent>
#include <QListWidget>
#include <QPainter>
#include <QScrollBar>
#include <QShortcut>
#include <QStyledItemDelegate>

namespace beamscope {
namespace {

constexpr int kMostChangesListed = 100;
constexpr int kLongestChangeText = 1200;
constexpr int kChangeLineRole = Qt::UserRole;
constexpr int kChangeHtmlRole = Qt::UserRole + 1;

/// Draws an item's table of texts, wrapped to the list's width.
class ChangeDelegate : public QStyledItemDelegate {
public:
    explicit ChangeDelegate(QListWidget* list) : QStyledItemDelegate(list), list_(list) {}

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const override {
        return {1, static_cast<int>(documentFor(index)->size().height()) + 1};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        painter->save();
        if (option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_Selected))
            painter->fillRect(option.rect, mix(colors().card, colors().window, 0.8));
        painter->setPen(colors().border);
        painter->drawLine(option.rect.bottomLeft(), option.rect.bottomRight());
        painter->translate(option.rect.topLeft());
        QAbstractTextDocumentLayout::PaintContext context;
        context.palette.setColor(QPalette::Text, colors().text);
        documentFor(index)->documentLayout()->draw(painter, context);
        painter->restore();
    }

private:
    std::unique_ptr<QTextDocument> documentFor(const QModelIndex& index) const {
        auto document = std::make_unique<QTextDocument>();
        document->setDefaultFont(list_->font());
        document->setDefaultStyleSheet(QString(".muted { color: %1 } .gone { color: %2; background-color: %3 } "
                                               ".new { color: %4; background-color: %5 }")
                                           .arg(colors().muted.name(), colors().warning.name(),
                                                colors().warningSoft.name(), colors().accent.name(),
                                                colors().accentSoft.name()));
        document->setDocumentMargin(6);
        document->setHtml(index.data(kChangeHtmlRole).toString());
        document->setTextWidth(list_->viewport()->width());
        return document;
    }

    QListWidget* list_;
};

SplitText plainWords(const QString& text) {
    SplitText split{.text = shortened(text, kLongestChangeText)};
    for (const Span span : findWords(split.text))
        split.words.push_back({span});
    return split;
}

QString markedHtml(const QString& text, const std::vector<WordChange>& changes, Span WordChange::*side,
                   const QString& style) {
    QString html;
    int done = 0;
    for (const WordChange& change : changes) {
        const Span span = change.*side;
        if (span.length() == 0)
            continue;
        html += Span{done, span.start}.of(text).toHtmlEscaped() +
                QString("<span class=%1>%2</span>").arg(style, span.of(text).toHtmlEscaped());
        done = span.end;
    }
    return html + text.mid(done).toHtmlEscaped();
}

QString changeHtml(const Experiment& experiment, const Change& change, int run, int other) {
    const Corpus::Line& line = experiment.corpus.lines[change.line];
    const SplitText before = plainWords(experiment.runs[other].outputs[change.line]->text);
    const SplitText now = plainWords(experiment.runs[run].outputs[change.line]->text);
    const std::vector<WordChange> words = diffWords(before, now);
    const auto row = [](const QString& label, const QString& html) {
        return QString("<tr><td class=muted style='white-space: pre; padding-right: 14px'>%1</td><td>%2</td></tr>")
            .arg(label.toHtmlEscaped(), html);
    };
    const QString figures =
        QString("<b>%1</b> chrF<br><span class=muted>%2</span>")
            .arg(signedText(change.chrf, 1),
                 QObject::tr("length %1<br>line %2").arg(signedText(change.words, 0)).arg(line.number));
    return "<table width=100% cellspacing=0><tr><td width=92>" + figures + "</td><td><table cellspacing=1>" +
           (line.source.isEmpty()
                ? ""
                : row(QObject::tr("Source"), shortened(line.source, kLongestChangeText).toHtmlEscaped())) +
           row(QObject::tr("Reference"), shortened(line.reference, kLongestChangeText).toHtmlEscaped()) +
           row(contrastTitle(experiment, other, run), markedHtml(before.text, words, &WordChange::a, "gone")) +
           row(contrastTitle(experiment, run, other), markedHtml(now.text, words, &WordChange::b, "new")) +
           "</table></td></tr></table>";
}

} // namespace

ChangesList::ChangesList() : Card(tr("Sentences that changed most")), against_(new QComboBox), list_(new QListWidget) {
    against_->setAccessibleName(tr("Compare with"));
    against_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    summary_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    header()->insertWidget(1, new Label(tr("Click one to inspect it."), Label::Muted));
    header()->addWidget(summary_, 100);
    header()->addWidget(against_);
    body()->addWidget(list_, 1);

    list_->setObjectName("changes");
    list_->setAccessibleName(caption()->text());
    list_->setItemDelegate(new ChangeDelegate(list_));
    list_->setResizeMode(QListView::Adjust);
    list_->setWordWrap(true);
    list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    list_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    list_->verticalScrollBar()->setSingleStep(20);
    list_->setMouseTracking(true);
    list_->viewport()->setCursor(Qt::PointingHandCursor);

    const auto choose = [this] {
        if (const QListWidgetItem* item = list_->currentItem())
            emit sentenceChosen(item->data(kChangeLineRole).toInt());
    };
    connect(list_, &QListWidget::itemClicked, this, choose);
    connect(new QShortcut(Qt::Key_Return, list_, nullptr, nullptr, Qt::WidgetShortcut), &QShortcut::activated, this,
            choose);
    connect(against_, &QComboBox::activated, this, &ChangesList::fill);
    showRun(nullptr, 0);
}

void ChangesList::showRun(std::shared_ptr<const Experiment> experiment, int run) {
    experiment_ = std::move(experiment);
    run_ = run;
    against_->clear();
    for (int other = 0; experiment_ && other < experiment_->runs.size(); ++other)
        if (other != run && experiment_->features(experiment_->runs[other]))
            against_->addItem(runTitle(*experiment_, other), other);
    if (experiment_)
        against_->setCurrentIndex(std::max(0, against_->findData(experiment_->runs[run].baseline)));
    against_->setVisible(against_->count() > 0);
    fill();
}

void ChangesList::fill() {
    list_->clear();
    summary_->setText(experiment_ ? tr("There is no second run to compare with.") : QString());
    if (against_->count() == 0)
        return;
    const int other = against_->currentData().toInt();
    std::vector<Change> changes = changesBetween(experiment_->runs[run_], experiment_->runs[other]);
    summary_->setText(tr("%1 changed: by chrF, %2 are better and %3 worse than with")
                          .arg(changes.size())
                          .arg(std::ranges::count_if(changes, [](const Change& change) { return change.chrf > 0; }))
                          .arg(std::ranges::count_if(changes, [](const Change& change) { return change.chrf < 0; })));
    changes.resize(std::min<std::size_t>(changes.size(), kMostChangesListed));
    for (const Change& change : changes) {
        auto* item = new QListWidgetItem(experiment_->runs[run_].outputs[change.line]->text);
        item->setData(kChangeLineRole, change.line);
        item->setData(kChangeHtmlRole, changeHtml(*experiment_, change, run_, other));
        list_->addItem(item);
    }
}

} // namespace beamscope
