#include "ui/lessons/lessons_page.h"

#include "ui/inspect/beam_card.h"
#include "ui/inspect/inspect_page.h"
#include "ui/lessons/lesson_export.h"
#include "ui/lessons/lesson_player.h"
#include "ui/lessons/sentence_card.h"
#include "ui/lessons/step_panel.h"

#include <QAction>
#include <QComboBox>
#include <QFileDialog>
#include <QHideEvent>
#include <QPushButton>
#include <QSettings>
#include <QShortcut>
#include <QSplitter>

namespace beamscope {

LessonsPage::LessonsPage(Session& session)
    : Page(session, tr("Lessons")), inspect_(new InspectPage(own_, InspectPage::Role::Stage)),
      player_(new LessonPlayer(session, *inspect_, this)), panel_(new Card({})), steps_(new StepPanel),
      sentence_(new SentenceCard), lessons_(new QComboBox), position_(new Label({}, Label::Caption)),
      footnote_(new Label({}, Label::Muted)), back_(new QPushButton(tr("Back"))), next_(primaryButton(tr("Next"))),
      present_(new QPushButton(tr("Present"))) {
    layOut();
    addKeys();
    followPlayer();
    connect(lessons_, &QComboBox::activated, this, [this] { openLesson(lessons_->currentData().toString()); });
    connect(back_, &QPushButton::clicked, this, &LessonsPage::goBack);
    connect(next_, &QPushButton::clicked, this, &LessonsPage::goForward);
    connect(present_, &QPushButton::clicked, this, [this] { setPresenting(!presenting_); });
    connect(steps_, &StepPanel::chosen, player_, &LessonPlayer::resolve);
    connect(&inspect_->state(), &InspectState::selectionChanged, this, &LessonsPage::showTranslation);
    connect(&own_, &Session::statusChanged, &session, &Session::showStatus);
    connect(&own_, &Session::openingProgressed, &session, &Session::showStatus);
    showPosition();
}

LessonsPage::~LessonsPage() {
    // Both use own_, which as a member would go before them.
    delete player_;
    delete inspect_;
}

void LessonsPage::layOut() {
    lessons_->setObjectName("lessons");
    lessons_->setAccessibleName(tr("Lesson"));
    lessons_->setMaxVisibleItems(20);
    lessons_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    back_->setObjectName("stepBack");
    back_->setToolTip(tr("Page Up"));
    next_->setObjectName("stepForward");
    next_->setToolTip(tr("Page Down"));
    present_->setObjectName("present");
    present_->setToolTip(tr("Full screen and large type (F5). Page Down and Page Up turn the steps, A to F answer, "
                            "and Esc ends it."));
    footnote_->setWordWrap(true);

    auto* top = new QHBoxLayout;
    top->addWidget(lessons_, 1);
    top->addWidget(present_);
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(back_);
    bottom->addWidget(position_, 1, Qt::AlignCenter);
    bottom->addWidget(next_);
    panel_->body()->addLayout(top);
    panel_->body()->addWidget(steps_, 1);
    panel_->body()->addWidget(footnote_);
    panel_->body()->addLayout(bottom);

    auto* stage = new QWidget;
    auto* column = new QVBoxLayout(stage);
    column->setContentsMargins({});
    column->setSpacing(kCardGap);
    column->addWidget(sentence_);
    column->addWidget(inspect_, 1);
    inspect_->setVisibleParts({InspectPage::Part::Beam});
    // Ignoring its widths keeps a hidden page from widening the window, and the text from jumping between steps.
    stage->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(makeSplitter("lessonAndViews", Qt::Horizontal, {{panel_, 29}, {stage, 71}}));
}

void LessonsPage::addKeys() {
    const auto add = [this](QList<QAction*>& menu, const QString& text, const QKeySequence& key, const auto& act) {
        menu << new QAction(text, this);
        connect(menu.back(), &QAction::triggered, this, act);
        // The menus are hidden in a presentation, so the page holds the keys itself.
        if (!key.isEmpty()) {
            menu.back()->setText(text + '\t' + key.toString(QKeySequence::NativeText));
            new QShortcut(key, this, this, act);
        }
    };
    add(fileActions_, tr("Open &lesson…"), {}, [this] {
        const QString path = QFileDialog::getOpenFileName(this, tr("Open a lesson"), lessonFolder(),
                                                          tr("Lessons (*.lesson.json);;All files (*)"));
        if (!path.isEmpty() && openLesson(path))
            emit raiseRequested();
    });
    add(viewActions_, tr("Next in the lesson"), Qt::Key_PageDown, [this] { goForward(); });
    add(viewActions_, tr("Back in the lesson"), Qt::Key_PageUp, [this] { goBack(); });
    add(viewActions_, tr("Read the lesson again"), Qt::CTRL | Qt::Key_R,
        [this] { openLesson(lessons_->currentData().toString(), player_->stepIndex()); });
    add(viewActions_, tr("&Present"), Qt::Key_F5, [this] { setPresenting(!presenting_); });
    new QShortcut(Qt::Key_Escape, this, this, [this] { setPresenting(false); });
    for (int choice = 0; choice < 6; ++choice)
        new QShortcut(QKeySequence(Qt::Key_A + choice), this, this, [this, choice] { player_->resolve(choice); });
}

void LessonsPage::followPlayer() {
    connect(player_, &LessonPlayer::waiting, this, [this] {
        const Lesson& lesson = *player_->lesson();
        steps_->showNotice(
            lesson.title, player_->needsConsent()
                              ? tr("This lesson needs the model %1, which may have to be downloaded.").arg(lesson.model)
                              : tr("Decoding the lesson's sentences…"));
        sentence_->setSentence({});
        footnote_->setText(lesson.credit);
        showPosition();
    });
    connect(player_, &LessonPlayer::stepStarted, this, [this](const Facts& facts) {
        steps_->showStep(*player_->step(), facts);
        sentence_->setSentence(player_->lesson()->sentenceOf(player_->step()->scene));
        showPosition();
        inspect_->beam()->area()->setFocus();
    });
    connect(player_, &LessonPlayer::stepSolved, this, [this](const Facts& facts, int choice, bool byLearner) {
        steps_->showOutcome(player_->step()->task, facts, choice, byLearner);
        showPosition();
    });
    connect(player_, &LessonPlayer::failed, this, [this](const QString& message) {
        if (player_->lesson() && player_->step() == nullptr)
            steps_->showNotice(player_->lesson()->title, message);
        else
            session().showError(message);
        showPosition();
    });
}

void LessonsPage::listLessons() {
    for (const QString& path : lessonPaths()) {
        if (lessons_->findData(path) >= 0)
            continue;
        Lesson lesson{.title = QFileInfo(path).fileName()};
        try {
            lesson = Lesson::read(path);
        } catch (const Error& error) {
            lesson.summary = error.what(); // it stays listed, so that its author learns what is wrong
        }
        lessons_->addItem(QString("%1. %2").arg(lessons_->count() + 1).arg(lesson.title), path);
        lessons_->setItemData(lessons_->count() - 1, plainTip(lesson.summary, lesson.title), Qt::ToolTipRole);
    }
}

bool LessonsPage::openLesson(const QString& path, int step) {
    listLessons();
    try {
        const auto lesson = std::make_shared<const Lesson>(Lesson::read(path));
        if (lessons_->findData(path) < 0)
            lessons_->addItem(QString(), path);
        const int index = lessons_->findData(path);
        lessons_->setItemText(index, QString("%1. %2").arg(index + 1).arg(lesson->title));
        lessons_->setCurrentIndex(index);
        lastLesson_ = path;
        player_->open(lesson, step);
        return true;
    } catch (const Error& error) {
        lessons_->setCurrentIndex(std::max(0, lessons_->findData(lastLesson_)));
        session().showError(error.what());
        return false;
    }
}

bool LessonsPage::openFile(const QString& path) {
    if (!path.endsWith(kLessonSuffix))
        return false;
    openLesson(QFileInfo(path).absoluteFilePath());
    return true;
}

void LessonsPage::goForward() {
    if (player_->needsConsent())
        player_->openModel();
    else if (player_->step() == nullptr)
        return;
    else if (!player_->solved())
        player_->resolve(-1);
    else if (player_->stepIndex() + 1 < player_->lesson()->steps.size())
        player_->goTo(player_->stepIndex() + 1);
    else if (lessons_->currentIndex() + 1 < lessons_->count())
        openLesson(lessons_->itemData(lessons_->currentIndex() + 1).toString());
}

void LessonsPage::goBack() {
    if (player_->step() != nullptr && (player_->solved() || player_->stepIndex() > 0))
        player_->goTo(player_->stepIndex() - (player_->solved() ? 0 : 1));
    else if (lessons_->currentIndex() > 0)
        openLesson(lessons_->itemData(lessons_->currentIndex() - 1).toString(), std::numeric_limits<int>::max());
}

void LessonsPage::showPosition() {
    const bool ready = player_->step() != nullptr;
    const bool solved = ready && player_->solved();
    const int count = ready ? static_cast<int>(player_->lesson()->steps.size()) : 0;
    const bool lessonEnds = solved && player_->stepIndex() + 1 == count;
    const bool allEnds = lessonEnds && lessons_->currentIndex() + 1 == lessons_->count();
    position_->setText(ready ? tr("Step %1 of %2").arg(player_->stepIndex() + 1).arg(count) : QString());
    back_->setEnabled(solved || player_->stepIndex() > 0 || lessons_->currentIndex() > 0);
    next_->setEnabled((ready && !allEnds) || player_->needsConsent());
    next_->setText(player_->needsConsent() ? tr("Open the model")
                   : allEnds               ? tr("The end")
                   : lessonEnds            ? tr("Next lesson")
                   : solved || !ready      ? tr("Next")
                                           : tr("Show me"));
}

void LessonsPage::showTranslation() {
    const InspectState& state = inspect_->state();
    if (!state.inspection()) {
        sentence_->setTranslation({}, {});
        return;
    }
    const int rank = state.selectedRank();
    sentence_->setTranslation(rank != 0       ? tr("Selected hypothesis")
                              : state.atEnd() ? tr("The search chooses")
                                              : tr("In the lead at step %1").arg(state.step() + 1),
                              state.target().text);
}

void LessonsPage::setPresenting(bool on) {
    if (presenting_ == on)
        return;
    presenting_ = on;
    present_->setText(on ? tr("End") : tr("Present"));
    scaleType();
    emit presentationRequested(on);
}

/// The views need their room on a small projector, so the type grows with the screen.
void LessonsPage::scaleType() {
    const double room = presenting_ ? std::clamp(std::min(width() / 1280.0, height() / 700.0), 0.9, 3.0) : 1;
    steps_->setTypeScale(presenting_ ? 1.25 * room : 1);
    sentence_->setTypeScale(presenting_ ? 1.15 * room : 1);
    inspect_->setTypeScale(presenting_ ? 1.08 * room : 1);
}

std::vector<Export> LessonsPage::exports() {
    if (!player_->facts())
        return {};
    const std::shared_ptr<const Lesson>& lesson = player_->lesson();
    const Facts& facts = *player_->facts();
    std::vector<Export> all{lessonPage(lesson, facts), lessonHandout(lesson, facts, false),
                            lessonHandout(lesson, facts, true)};
    std::ranges::move(inspect_->exports(), std::back_inserter(all));
    return all;
}

QList<QAction*> LessonsPage::menuActions(Menu menu) {
    if (menu == Menu::File)
        return fileActions_;
    return menu == Menu::View ? viewActions_ + inspect_->menuActions(menu) : inspect_->menuActions(menu);
}

void LessonsPage::saveLayout(QSettings& settings) const {
    Page::saveLayout(settings);
    settings.setValue("lesson", lastLesson_);
}

void LessonsPage::restoreLayout(const QSettings& settings) {
    Page::restoreLayout(settings);
    lastLesson_ = settings.value("lesson").toString();
}

void LessonsPage::showEvent(QShowEvent* /*event*/) {
    listLessons();
    if (!player_->lesson() && lessons_->count() > 0)
        openLesson(lessons_->itemData(std::max(0, lessons_->findData(lastLesson_))).toString());
}

void LessonsPage::hideEvent(QHideEvent* event) {
    if (!event->spontaneous())
        setPresenting(false);
}

void LessonsPage::resizeEvent(QResizeEvent* /*event*/) {
    if (presenting_)
        scaleType();
}

} // namespace beamscope
