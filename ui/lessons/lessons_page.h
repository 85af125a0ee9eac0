#pragma once

#include "ui/page.h"

class QComboBox;
class QPushButton;

namespace beamscope {

class Card;
class InspectPage;
class Label;
class LessonPlayer;
class SentenceCard;
class StepPanel;

/// Lessons beside the real views of Inspect, for one learner or for a room.
class LessonsPage : public Page {
    Q_OBJECT
public:
    explicit LessonsPage(Session& session);
    ~LessonsPage() override;

    InspectPage& inspect() const { return *inspect_; }
    LessonPlayer& player() const { return *player_; }
    bool presenting() const { return presenting_; }

    std::vector<Export> exports() override;
    QList<QAction*> menuActions(Menu menu) override;
    /// Takes a file whose name ends in kLessonSuffix.
    bool openFile(const QString& path) override;
    void saveLayout(QSettings& settings) const override;
    void restoreLayout(const QSettings& settings) override;

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void layOut();
    void addKeys();
    void followPlayer();
    void listLessons();
    /// Reads the file anew. Returns whether it is a lesson, and says why if it is not.
    bool openLesson(const QString& path, int step = 0);
    void goForward();
    void goBack();
    void showPosition();
    void showTranslation();
    void setPresenting(bool on);
    void scaleType();

    Session own_{&session()};
    InspectPage* inspect_;
    LessonPlayer* player_;
    Card* panel_;
    StepPanel* steps_;
    SentenceCard* sentence_;
    QComboBox* lessons_;
    Label* position_;
    Label* footnote_;
    QPushButton* back_;
    QPushButton* next_;
    QPushButton* present_;
    QList<QAction*> fileActions_;
    QList<QAction*> viewActions_;
    QString lastLesson_;
    bool presenting_ = false;
};

} // namespace beamscope
