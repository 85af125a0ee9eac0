#include "ui/lessons/lesson_player.h"

#include "core/lessons/rehearsal.h"
#include "ui/inspect/beam_card.h"
#include "ui/inspect/inspect_page.h"
#include "ui/lessons/scene.h"

namespace beamscope {
namespace {

InspectPage::Part partOfView(const QString& view) {
    using enum InspectPart;
    constexpr std::array kParts{Search, Map, Beam, Attention, Hypotheses, Findings, Why}; // as kLessonViews
    return kParts.at(kLessonViews.indexOf(view));
}

bool hasModel(const Session& session, const QString& name) {
    return session.engine() && session.engine()->name == name;
}

} // namespace

LessonPlayer::LessonPlayer(const Session& shared, InspectPage& inspect, QObject* parent)
    : QObject(parent), shared_(shared), session_(inspect.session()), inspect_(inspect), channel_(shared.worker()) {
    connect(&session_, &Session::engineChanged, this, &LessonPlayer::decode);
    connect(&session_, &Session::optionsChanged, this, &LessonPlayer::keepLessonWeights);
    connect(&session_, &Session::failed, this, &LessonPlayer::failed);
    connect(&channel_, &Channel::failed, this, &LessonPlayer::failed);
    connect(&inspect, &InspectPage::shown, this, &LessonPlayer::followViews);
    connect(&inspect.state(), &InspectState::selectionChanged, this, &LessonPlayer::followViews, Qt::QueuedConnection);
}

void LessonPlayer::open(std::shared_ptr<const Lesson> lesson, int step) {
    lesson_ = std::move(lesson);
    index_ = std::min(step, static_cast<int>(lesson_->steps.size()) - 1);
    facts_.reset();
    channel_.cancel();
    session_.cancelOpening();
    inspect_.setSource({});
    emit waiting();
    if (hasModel(session_, lesson_->model))
        decode();
    else if (hasModel(shared_, lesson_->model))
        session_.setEngine(shared_.engine(), shared_.modelOptions());
    else if (!needsConsent())
        openModel();
}

bool LessonPlayer::needsConsent() const {
    return lesson_ && lesson_->model != kTeachingModel && !hasModel(session_, lesson_->model) &&
           !hasModel(shared_, lesson_->model) && session_.opening().isEmpty();
}

void LessonPlayer::openModel() {
    session_.openModel(lesson_->model, {.threads = shared_.modelOptions().threads, .reader = false});
    emit waiting();
}

void LessonPlayer::decode() {
    channel_.run([lesson = lesson_,
                  engine = session_.engine()](const Job& job) { return decodeLesson(*lesson, *engine, job.progress); },
                 [this](Facts facts) {
                     facts_ = std::move(facts);
                     goTo(index_);
                 });
}

void LessonPlayer::goTo(int step) {
    index_ = step;
    solved_ = false;
    const LessonStep& current = lesson_->steps[step];
    std::vector<InspectPage::Part> parts(current.views.size());
    std::ranges::transform(current.views, parts.begin(), partOfView);
    inspect_.setVisibleParts(parts);
    inspect_.highlight({partOfView(current.watch)});
    QHash<QString, QString> glosses;
    for (const Gloss& gloss : lesson_->sentenceOf(current.scene).words)
        glosses[gloss.word] = (gloss.reading + ' ' + gloss.meaning).trimmed();
    inspect_.setGlosses(glosses);
    showScene(current.scene, true);
    emit stepStarted(withScene(*facts_, current.scene));
}

void LessonPlayer::showScene(const Scene& scene, bool afresh) {
    coming_ = scene;
    inspect_.beam()->playback()->pause();
    if (afresh || inspect_.inspector().steering() != Steering())
        inspect_.setSource({});
    const SearchOptions& options = lesson_->searches.at(scene.search).options;
    scoring_ = options.scoring;
    session_.setOptions(options);
    session_.setAttention(facts_->searches.at(scene.search)->attention);
    inspect_.setSource(lesson_->sentenceOf(scene).text);
    followViews();
}

void LessonPlayer::followViews() {
    if (!facts_ || !inspect_.inspector().settled() || !inspect_.inspection())
        return;
    InspectState& state = inspect_.state();
    if (const std::optional<Scene> scene = std::exchange(coming_, std::nullopt))
        applyScene(state, *scene, *facts_);
    const LessonTask& task = step()->task;
    if (solved_ || !task.until)
        return;
    Facts facts = *facts_;
    facts.searches["now"] = inspect_.inspection();
    facts.shownStep = state.step() + 1;
    facts.shownRank = state.selectedRank() + 1;
    if (task.until->holds(facts)) {
        solved_ = true;
        inspect_.beam()->playback()->pause();
        emit stepSolved(facts, -1, true);
    }
}

/// Choosing a scoring brings the model's tuned weights, but the text speaks of the lesson's.
void LessonPlayer::keepLessonWeights() {
    const SearchOptions chosen = session_.options();
    if (!facts_ || std::exchange(scoring_, chosen.scoring) == chosen.scoring)
        return;
    std::vector<const LessonSearch*> searches{&lesson_->searches.at(step()->task.outcome.search),
                                              &lesson_->searches.at(step()->scene.search)};
    for (const auto& [name, search] : lesson_->searches)
        searches.push_back(&search);
    for (const LessonSearch* search : searches) {
        if (SearchOptions options = search->options; options.scoring == chosen.scoring) {
            options.beam = chosen.beam;
            session_.setOptions(options);
            return;
        }
    }
}

void LessonPlayer::resolve(int choice) {
    if (!facts_ || solved_ || choice >= std::ssize(step()->task.choices))
        return;
    solved_ = true;
    const Scene& outcome = step()->task.outcome;
    showScene(outcome, false);
    emit stepSolved(withScene(*facts_, outcome), choice, choice >= 0);
}

} // namespace beamscope
