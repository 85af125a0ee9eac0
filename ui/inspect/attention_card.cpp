#include "ui/inspect/attention_card.h"

#include <QPushButton>

namespace beamscope {

AttentionCard::AttentionCard(InspectState& state, QWidget* parent)
    : Card(tr("Attention and coverage"), nullptr, parent), state_(state), pieces_(new QPushButton(tr("Pieces"))) {
    pieces_->setObjectName("pieces");
    pieces_->setFlat(true);
    pieces_->setCheckable(true);
    pieces_->setToolTip(plainTip(tr("Show the pieces that the model works on, instead of whole words.")));
    note_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    header()->insertSpacing(1, 12);
    header()->insertWidget(2, note_, 1);
    auto* fit = new QPushButton(tr("Fit"));
    fit->setObjectName("fit");
    fit->setFlat(true);
    fit->setCheckable(true);
    fit->setChecked(true);
    fit->setToolTip(plainTip(
        tr("Shrink a long sentence to fit, and label the words that there is room for. Otherwise it scrolls.")));
    connect(fit, &QPushButton::toggled, plot_, &AttentionPlot::setFitting);
    header()->addWidget(fit);
    header()->addWidget(pieces_);
    body()->setSpacing(0);
    body()->setContentsMargins(12, 7, 6, 0);
    body()->addWidget(plot_, 1);

    connect(pieces_, &QPushButton::toggled, this, &AttentionCard::refresh);
    connect(&state, &InspectState::selectionChanged, this, &AttentionCard::refresh);
    connect(&state, &InspectState::hoverChanged, this,
            [this] { plot_->setLitWords(state_.hover().source, state_.hover().target); });
    connect(plot_, &AttentionPlot::wordsHovered, this, [this](int source, int target) {
        state_.setHover({source, target});
    });
}

void AttentionCard::resizeEvent(QResizeEvent* /*event*/) {
    note_->setVisible(width() > 40 * font().pixelSize());
}

void AttentionCard::setGrain(Grain grain) {
    pieces_->setChecked(grain == Grain::Pieces);
}

void AttentionCard::setReview(std::shared_ptr<const Review> review) {
    review_ = std::move(review);
    markFindings();
}

void AttentionCard::refresh() {
    const auto& inspection = state_.inspection();
    const Grain grain = pieces_->isChecked() ? Grain::Pieces : Grain::Words;
    CoverageTable table;
    QStringList toCome;
    if (inspection) {
        table = coverageTable(inspection->source, state_.target(), state_.hypothesis(), inspection->attention,
                              inspection->trace.options, grain);
        if (inspection->trace.done && !state_.hypothesis().finished) {
            const SplitText winner = inspection->join(inspection->trace.winner().tokens);
            const std::size_t columns = grain == Grain::Words ? winner.words.size() : winner.pieces.size();
            for (std::size_t column = table.columns.size(); column < columns; ++column) {
                const Span span = grain == Grain::Words ? winner.words[column].span : winner.pieces[column].span;
                toCome << (span.length() > 0 ? span.of(winner.text) : tr("end"));
            }
        }
    }
    plot_->setTable(std::move(table), toCome);
    if (inspection && inspection->trace.done && (!state_.atEnd() || (state_.chosen() && state_.selectedRank() < 0)))
        plot_->revealLastColumn();
    markFindings();
}

void AttentionCard::markFindings() {
    std::vector<int> words;
    if (review_ && review_->target == state_.target().text)
        for (int word = 0; word < review_->sourceWords.size(); ++word)
            if (std::ranges::any_of(review_->findings, [&](const Finding& finding) {
                    return finding.inSource && finding.span.overlaps(review_->sourceWords[word].span);
                }))
                words.push_back(word);
    plot_->setMarkedWords(std::move(words));
}

} // namespace beamscope
