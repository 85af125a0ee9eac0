#pragma once

#include "ui/common/card.h"

#include <map>

class QSettings;

namespace beamscope {

enum class InspectPart { Source, Translation, Search, Map, Beam, Attention, Hypotheses, Findings, Why };

/// Where Inspect's cards stand. The sentence, the beam, and under it the heatmap and the map are on the left, and the
/// list, the findings and the chart of the lead on the right. A long sentence on a low screen needs the whole left
/// for its source and its beam, so the heatmap and the map then take turns with the chart.
class InspectLayout : public QWidget {
    Q_OBJECT
public:
    /// `sentences` holds the source's card and the translation's.
    InspectLayout(std::map<InspectPart, Card*> cards, QWidget* sentences);

    Card* card(InspectPart part) const { return cards_.at(part); }
    /// Hides every other part. With none, all are shown.
    void setVisibleParts(const std::vector<InspectPart>& parts);
    /// Whether it is among those, even if another has its turn just now.
    bool offers(InspectPart part) const;
    void setLongSentence(bool isLong);
    /// Unfolds a part, and gives it its turn.
    void bringForward(InspectPart part);

    void saveFolds(QSettings& settings) const;
    void restoreFolds(const QSettings& settings);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void addHeaderButtons();
    void arrange();

    std::map<InspectPart, Card*> cards_;
    std::map<InspectPart, QAbstractButton*> folds_;
    QWidget* details_ = new QWidget;
    QSplitter* lower_;
    QSplitter* side_;
    QList<int> otherSizes_; ///< of the side, with and without the heatmap and the map
    std::vector<QPushButton*> turns_;
    std::vector<InspectPart> visible_;
    std::optional<InspectPart> enlarged_;
    InspectPart turn_ = InspectPart::Attention;
    bool long_ = false;
    bool docked_ = false;
};

} // namespace beamscope
