#include "ui/terms/match_list.h"

#include "ui/common/text.h"
#include "ui/theme.h"

#include <QGridLayout>
#include <QPushButton>

namespace beamscope {
namespace {

/// The match's source as a correction: what the segment lacks is struck out, and what it has instead is underlined.
QString differenceHtml(const QString& source, const FuzzyMatch& match) {
    const auto styled = [](const char* tag, const QColor& colour, const QString& text) {
        return QString("<%1 style=\"color: %2\">%3</%1>").arg(tag, colour.name(), text.toHtmlEscaped());
    };
    // Outside their differences, both texts have the same characters but for spaces.
    const auto sharedBefore = [](const QString& text, const std::vector<Span>& changes, std::size_t change) {
        QString shared = text.left(changes[change].start);
        while (change-- > 0)
            shared.remove(changes[change].start, changes[change].length());
        return std::ranges::count_if(shared, [](QChar character) { return !character.isSpace(); });
    };
    const std::vector<Span>& added = match.similarity.onlyInA;
    const std::vector<Span>& removed = match.similarity.onlyInB;
    QString html;
    int done = 0;
    std::size_t next = 0;
    const auto strikeOut = [&] { return styled("s", colors().warning, removed[next++].of(match.source)) + ' '; };
    std::ptrdiff_t shared = 0;
    for (std::size_t change = 0; done <= source.size(); ++done) {
        const bool atSpace = done < source.size() && source[done].isSpace();
        while (!atSpace && next < removed.size() && sharedBefore(match.source, removed, next) <= shared)
            html += strikeOut();
        if (change < added.size() && added[change].start == done) {
            html += styled("u", colors().accent, added[change].of(source));
            done = added[change++].end - 1;
        } else if (done < source.size()) {
            html += QString(source[done]).toHtmlEscaped();
            shared += atSpace ? 0 : 1;
        }
    }
    return html;
}

} // namespace

MatchList::MatchList() {
    setObjectName("matches");
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setHorizontalSpacing(12);
    grid->setColumnStretch(1, 1);
    grid->setColumnStretch(2, 1);
    connect(&Theme::instance(), &Theme::changed, this, &MatchList::showMatches);
    hide();
}

void MatchList::setMatches(const QString& source, std::vector<FuzzyMatch> matches) {
    source_ = source;
    matches_ = std::move(matches);
    showMatches();
}

void MatchList::showMatches() {
    // A button may be in the middle of its own click.
    for (QWidget* old : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        old->setParent(nullptr);
        old->deleteLater();
    }
    auto* grid = static_cast<QGridLayout*>(layout());
    for (int row = 0; const FuzzyMatch& match : matches_) {
        auto* score =
            new Label(QString("%1%").arg(static_cast<int>(100 * match.similarity.score + 1e-6)), Label::Strong);
        score->setToolTip(tr("How like this segment the remembered one is"));
        auto* difference = new QLabel(differenceHtml(source_, match));
        difference->setTextFormat(Qt::RichText);
        auto* target = new Label(match.target);
        for (QLabel* text : std::initializer_list<QLabel*>{difference, target}) {
            text->setWordWrap(true);
            text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        }
        auto* use = new QPushButton(tr("Use"));
        use->setAccessibleDescription(match.target);
        connect(use, &QPushButton::clicked, this, [this, text = match.target] { emit chosen(text); });
        for (int column = 0; QWidget * cell : std::initializer_list<QWidget*>{score, difference, target, use})
            grid->addWidget(cell, row, column++);
        ++row;
    }
    setVisible(!matches_.empty());
}

} // namespace beamscope
