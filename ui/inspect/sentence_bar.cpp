#include "ui/inspect/sentence_bar.h"

#include "core/text/sentences.h"
#include "ui/inspect/wording.h"

#include <QPushButton>
#include <QToolButton>

namespace beamscope {
namespace {

constexpr int kTypingPauseMs = 180;

int wordAtPosition(const SplitText& text, int position) {
    const auto found = std::ranges::find_if(text.words, [=](const Word& word) { return word.span.contains(position); });
    return found == text.words.end() ? -1 : static_cast<int>(found - text.words.begin());
}

} // namespace

SentenceBar::SentenceBar(InspectState& state)
    : state_(state), sourceCard_(new Card(tr("Source"), source_)),
      translationCard_(new Card(tr("Translation"), translation_)), previous_(new QToolButton), next_(new QToolButton),
      asOne_(flatButton(
          tr("As one"), "asOne",
          tr("Search all of the text as one sentence. That shows best how a model drops a whole sentence."))) {
    source_->setObjectName("source");
    source_->setAccessibleName(tr("Source"));
    source_->setPlaceholderText(tr("Type or paste a sentence"));
    translation_->setObjectName("translation");
    translation_->setAccessibleName(tr("Translation"));
    translation_->setReadOnly(true);
    translation_->setAcceptDrops(false);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(kCardGap);
    for (Card* card : {sourceCard_, translationCard_}) {
        card->body()->setSpacing(2);
        card->body()->setContentsMargins(12, 7, 12, 5);
        card->header()->addStrut(20);
        row->addWidget(card, 1);
    }
    legend_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    legend_->setToolTip(plainTip(coverageLegend()));
    sourceCard_->header()->insertSpacing(1, 12);
    sourceCard_->header()->insertWidget(2, legend_, 1);
    const auto addArrow = [this](QToolButton* button, const char* icon, const QString& name, int move) {
        button->setObjectName(QString(icon) + "Sentence");
        button->setIcon(QIcon(QString(":/icons/%1.svg").arg(icon)));
        button->setAutoRaise(true);
        button->setFixedSize(24, 20);
        button->setToolTip(name);
        button->setAccessibleName(name);
        connect(button, &QToolButton::clicked, this, [this, move] { choose(current_ + move); });
        sourceCard_->header()->addWidget(button);
    };
    addArrow(previous_, "back", tr("Previous sentence"), -1);
    sourceCard_->header()->addWidget(counter_);
    addArrow(next_, "forward", tr("Next sentence"), 1);
    sourceCard_->header()->addWidget(asOne_);
    connect(asOne_, &QPushButton::clicked, this, [this] {
        text_.clear();
        findCurrent();
    });

    pause_.setSingleShot(true);
    pause_.setInterval(kTypingPauseMs);
    connect(&pause_, &QTimer::timeout, this, &SentenceBar::findCurrent);
    connect(source_, &SentenceEdit::entered, this, &SentenceBar::findCurrent);
    connect(source_, &SentenceEdit::textChanged, &pause_, qOverload<>(&QTimer::start));
    connect(source_, &SentenceEdit::textChanged, this, &SentenceBar::showCoverage);
    connect(source_, &SentenceEdit::hovered, this, [this](int position) {
        if (inStep())
            state_.setHover(
                {.source = wordAtPosition(state_.inspection()->source, position - sentences_[current_].start)});
    });
    connect(translation_, &SentenceEdit::hovered, this,
            [this](int position) { state_.setHover({.target = wordAtPosition(state_.target(), position)}); });
    connect(&state, &InspectState::selectionChanged, this, &SentenceBar::showSelection);
    connect(&state, &InspectState::hoverChanged, this, &SentenceBar::decorate);
    showCurrent();
}

void SentenceBar::setSource(const QString& text) {
    source_->setPlainText(text);
    pause_.stop();
    text_ = text;
    asOne_->setChecked(false);
    sentences_ = {{0, static_cast<int>(text.size())}};
    current_ = 0;
    showCurrent();
}

QString SentenceBar::currentSentence() const {
    return sentences_.empty() ? QString() : sentences_[current_].of(text_).replace('\n', ' ');
}

void SentenceBar::splitCurrent(const std::vector<Span>& parts) {
    if (!inStep())
        return;
    QStringList lines;
    for (const Span part : parts)
        lines << part.of(currentSentence());
    const Span whole = sentences_[current_];
    QTextCursor cursor = source_->textCursor();
    cursor.setPosition(whole.start);
    cursor.setPosition(whole.end, QTextCursor::KeepAnchor);
    cursor.insertText(lines.join('\n'));
    cursor.setPosition(whole.start);
    source_->setTextCursor(cursor);
    asOne_->setChecked(false);
    findCurrent();
}

/// The sentence that is being typed is the one to show.
void SentenceBar::findCurrent() {
    pause_.stop();
    if (const QString text = source_->toPlainText(); text != text_) {
        text_ = text;
        sentences_.clear();
        int start = 0;
        for (const QString& line : text_.split('\n')) {
            for (const Span span : findSentences(line, language_))
                sentences_.push_back({start + span.start, start + span.end});
            start += line.size() + 1;
        }
        if (asOne_->isChecked() && !sentences_.empty())
            sentences_ = {{sentences_.front().start, sentences_.back().end}};
    }
    const auto after = std::ranges::upper_bound(sentences_, source_->textCursor().position(), {}, &Span::start);
    current_ = std::max<int>(0, after - sentences_.begin() - 1);
    showCurrent();
    emit sentenceChosen(currentSentence());
}

void SentenceBar::choose(int index) {
    if (!pause_.isActive() && index >= 0 && index < sentences_.size()) {
        QTextCursor cursor = source_->textCursor();
        cursor.setPosition(sentences_[index].start);
        source_->setTextCursor(cursor);
    }
    findCurrent();
}

void SentenceBar::showCurrent() {
    const int count = sentences_.size();
    for (QWidget* widget : std::initializer_list<QWidget*>{previous_, counter_, next_})
        widget->setVisible(count > 1);
    asOne_->setVisible(count > 1 || asOne_->isChecked());
    counter_->setText(tr("sentence %1 of %2").arg(current_ + 1).arg(count));
    previous_->setEnabled(current_ > 0);
    next_->setEnabled(current_ + 1 < count);
    source_->setCurrent(count > 1 ? sentences_[current_] : Span());
    emit currentChanged();
    setTypeScale(typeScale_);
    showCoverage();
    decorate();
}

/// Both sides are sized by the source alone, so that the page keeps still while translations change.
void SentenceBar::setTypeScale(double scale) {
    typeScale_ = scale;
    barsHeight_ > 0 ? source_->fitBars(scale, barsHeight_) : source_->fitTo(text_, scale);
    translation_->fitTo(text_, scale);
}

void SentenceBar::showBars(int mostHeight) {
    if (std::exchange(barsHeight_, mostHeight) == mostHeight)
        return;
    sourceCard_->caption()->setText(mostHeight > 0 ? tr("Source and coverage") : tr("Source"));
    legend_->setText(mostHeight > 0 ? tr("The solid line is 1, the dashed one β.") : QString());
    setTypeScale(typeScale_);
    showCoverage();
}

void SentenceBar::showCoverage() {
    const int start = inStep() ? sentences_[current_].start : 0;
    CoverageBars bars = inStep() && barsHeight_ > 0 ? CoverageBars::of(state_, review_.get()) : CoverageBars();
    for (CoverageBars::Bar& bar : bars.bars)
        bar.span = bar.span.moved(start);
    source_->setBars(std::move(bars));
    std::vector<Span> unknown;
    for (int piece = 0; inStep() && piece < state_.inspection()->source.pieces.size(); ++piece)
        if (const Piece& each = state_.inspection()->source.pieces[piece]; each.unknown)
            unknown.push_back(each.span.moved(start));
    source_->setUnknown(std::move(unknown));
}

void SentenceBar::setReview(std::shared_ptr<const Review> review) {
    review_ = std::move(review);
    showCoverage();
    decorate();
}

void SentenceBar::showSelection() {
    showCoverage();
    if (translation_->toPlainText() != state_.target().text) {
        translation_->setFindings({});
        translation_->setPlainText(state_.target().text);
    }
    const int rank = state_.selectedRank();
    translationCard_->caption()->setText(!state_.inspection()    ? tr("Translation")
                                         : state_.mineSelected() ? tr("Your translation")
                                         : rank < 0              ? tr("Selected prefix")
                                         : rank > 0              ? tr("Hypothesis %1").arg(rank + 1)
                                         : state_.atEnd() ? state_.target().text.isEmpty() ? tr("Translation: empty")
                                                                                           : tr("Translation")
                                                          : tr("Leading hypothesis"));
}

bool SentenceBar::inStep() const {
    return !pause_.isActive() && !sentences_.empty() && state_.inspection() &&
           state_.inspection()->source.text == currentSentence();
}

void SentenceBar::decorate() {
    const WordHover hover = state_.hover();
    const auto inSource = [this](Span span) {
        return Span{sentences_[current_].start + span.start, sentences_[current_].start + span.end};
    };
    source_->setLit(inStep() && hover.source >= 0 ? inSource(state_.inspection()->source.words[hover.source].span)
                                                  : Span());
    translation_->setLit(hover.target >= 0 ? state_.target().words[hover.target].span : Span());

    std::vector<Finding> ofSource;
    std::vector<Finding> ofTarget;
    if (review_ && inStep() && review_->source == currentSentence() && review_->target == state_.target().text) {
        for (Finding finding : review_->findings) {
            finding.span = finding.inSource ? inSource(finding.span) : finding.span;
            (finding.inSource ? ofSource : ofTarget).push_back(finding);
        }
    }
    source_->setFindings(std::move(ofSource));
    translation_->setFindings(std::move(ofTarget));
}

} // namespace beamscope
