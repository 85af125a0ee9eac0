#pragma once

#include "ui/inspect/inspect_layout.h"
#include "ui/inspect/inspector.h"
#include "ui/page.h"

namespace beamscope {

class AttentionCard;
class AttentionPlot;
class Banner;
class BeamCard;
class FindingsPanel;
class HypothesisList;
class ImportBar;
class MapFiller;
class MapView;
class SearchPanel;
class SentenceBar;
class WhyCard;

/// One sentence's search, live: the beam, the ranking, attention and coverage, and the debugger's panels.
/// The settings are the session's; the step and the selection are state()'s.
class InspectPage : public Page {
    Q_OBJECT
public:
    using Part = InspectPart;
    /// A stage is part of another page, which opens the files and presents.
    enum class Role { Page, Stage };

    explicit InspectPage(Session& session, Role role = Role::Page);
    ~InspectPage() override; // NOLINT(bugprone-exception-escape)

    /// Searches the text as one sentence, at once if the page is shown.
    void setSource(const QString& text);
    QString source() const;
    void open(const InspectRequest& request);
    /// Shows a stored search, which needs no model, until the source is edited or the user searches again.
    void replay(std::shared_ptr<const Inspection> inspection);
    /// As if typed into "Why not my translation?".
    void askWhyNot(const QString& translation, const QString& system = {});

    InspectState& state() { return state_; }
    Inspector& inspector() { return inspector_; }
    /// Null, or the search that is shown, which may still be growing.
    const std::shared_ptr<const Inspection>& inspection() const { return state_.inspection(); }

    Card* card(Part part) const;
    /// Hides every other part. With none, all are shown.
    void setVisibleParts(const std::vector<Part>& parts);
    /// Outlines these parts and no others.
    void highlight(const std::vector<Part>& parts);
    /// 1 is the usual size.
    void setTypeScale(double scale);
    /// By the source word's text.
    void setGlosses(const QHash<QString, QString>& glosses);

    SentenceBar* sentences() const { return sentences_; }
    BeamCard* beam() const { return beam_; }
    HypothesisList* hypotheses() const { return hypotheses_; }
    AttentionCard* attention() const { return attention_; }
    FindingsPanel* findings() const { return findings_; }
    WhyCard* why() const { return why_; }
    MapView* map() const { return map_; }
    MapFiller& mapFiller() const { return *mapFiller_; }
    Banner* banner() const { return banner_; }
    bool presenting() const { return presenting_; }

    /// What a part shows, as figures and as data.
    std::vector<Export> exportsOf(Part part);
    std::vector<Export> exports() override;
    QList<QAction*> menuActions(Menu menu) override;
    /// Takes another toolkit's n-best list.
    bool openFile(const QString& path) override;
    void saveLayout(QSettings& settings) const override;
    void restoreLayout(const QSettings& settings) override;

signals:
    /// A search has ended and is shown. A replay does not send it.
    void shown();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void layOut();
    void addActions(Role role);
    void addLegChoice();
    void fitSentence();
    void setPresenting(bool on);
    void connectParts();
    void showPlaceholder();

    InspectState state_;
    Inspector inspector_;
    Banner* banner_;
    ImportBar* import_;
    SentenceBar* sentences_;
    SearchPanel* search_;
    MapView* map_;
    BeamCard* beam_;
    AttentionCard* attention_;
    HypothesisList* hypotheses_;
    FindingsPanel* findings_;
    WhyCard* why_;
    std::unique_ptr<MapFiller> mapFiller_;
    InspectLayout* layout_ = nullptr;
    std::map<Menu, QList<QAction*>> actions_;
    QString firstLegSource_; ///< while the second leg is shown
    bool presenting_ = false;
};

} // namespace beamscope
