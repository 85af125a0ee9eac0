#include "ui/inspect/attention_card.h"

#include "ui/inspect/coverage_bars.h"
#include "ui/inspect/figures.h"

#include <QPushButton>

namespace beamscope {

AttentionCard::AttentionCard(InspectState& state)
    : Card(tr("Attention and coverage")), state_(state),
      fit_(flatButton(tr("Fit"), "fit",
                      tr("Shrink a long sentence to fit, and label the words that there is room for. Otherwise a "
                         "window follows the pointer and the step."))),
      pieces_(
          flatButton(tr("Pieces"), "pieces", tr("Show the pieces that the model works on, instead of whole words."))) {
    fit_->setChecked(true);
    connect(fit_, &QPushButton::toggled, plot_, &AttentionPlot::setFitting);
    header()->addWidget(fit_);
    header()->addWidget(pieces_);
    body()->setSpacing(0);
    body()->setContentsMargins(12, 7, 8, 8);
    body()->addWidget(plot_, 1);

    connect(pieces_, &QPushButton::toggled, this, &AttentionCard::refresh);
    connect(&state, &InspectState::selectionChanged, this, &AttentionCard::refresh);
    connect(&state, &InspectState::hoverChanged, this,
            [this] { plot_->setLitWords(state_.hover().source, state_.hover().target); });
    connect(plot_, &AttentionPlot::wordsHovered, this, [this](int source, int target) {
        state_.setHover({source, target});
    });
}

void AttentionCard::followReading() {
    fit_->setChecked(false);
    following_ = true;
    caption()->setText(tr("Attention"));
    header()->setSpacing(3);
}

void AttentionCard::resizeEvent(QResizeEvent* /*event*/) {
    plot_->setBarsVisible(!following_ || width() > 38 * font().pixelSize());
}

Export AttentionCard::exported(const QString& name) const {
    Figure figure = plot_->figure();
    figure.name = name;
    return slideExport(std::move(figure), state_);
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
    plot_->setMarkedWords(markedWords(state_, review_.get()));
}

} // namespace beamscope
