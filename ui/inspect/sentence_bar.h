#pragma once

#include "ui/common/card.h"
#include "ui/inspect/inspect_state.h"
#include "ui/inspect/sentence_edit.h"

#include <QTimer>

class QToolButton;

namespace beamscope {

/// The source, which the user types, beside the selected translation. Of a longer text, one sentence is current.
class SentenceBar : public QWidget {
    Q_OBJECT
public:
    explicit SentenceBar(InspectState& state);

    SentenceEdit* source() const { return source_; }
    SentenceEdit* translation() const { return translation_; }
    Card* sourceCard() const { return sourceCard_; }
    Card* translationCard() const { return translationCard_; }

    /// The text counts as one sentence until it is edited. Sends no signal.
    void setSource(const QString& text);
    /// Puts each of these parts of the current sentence on a line of its own, as an edit that can be undone.
    void splitCurrent(const std::vector<Span>& parts);
    QString currentSentence() const;
    /// Underlines its findings wherever its texts are shown.
    void setReview(std::shared_ptr<const Review> review);
    /// Whose abbreviations do not end a sentence.
    void setLanguage(const QString& code) { language_ = code; }
    void setTypeScale(double scale);
    /// With a height, the source has its coverage as bars, and takes up to so many pixels. 0 is without.
    void showBars(int mostHeight);

signals:
    void sentenceChosen(const QString& sentence);
    /// Sent whether or not it is to be searched.
    void currentChanged();

private:
    void findCurrent();
    void choose(int index);
    void showCurrent();
    void showSelection();
    void decorate();
    void showCoverage();
    /// Whether the state shows the current sentence, as it stands in the source now.
    bool inStep() const;

    InspectState& state_;
    SentenceEdit* source_ = new SentenceEdit;
    SentenceEdit* translation_ = new SentenceEdit;
    Card* sourceCard_;
    Card* translationCard_;
    QToolButton* previous_;
    QToolButton* next_;
    QPushButton* asOne_;
    Label* legend_ = new Label({}, Label::Muted);
    Label* counter_ = new Label({}, Label::Muted);
    QTimer pause_;
    QString text_; ///< as it was when the sentences were found
    std::vector<Span> sentences_;
    QString language_ = "en";
    int current_ = 0;
    std::shared_ptr<const Review> review_;
    double typeScale_ = 1;
    int barsHeight_ = 0;
};

} // namespace beamscope
