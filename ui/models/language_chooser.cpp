#include "ui/models/language_chooser.h"

#include "core/model/reader/reader.h"
#include "core/text/language_code.h"
#include "core/text/language_detection.h"
#include "core/wording/models.h"
#include "ui/common/banner.h"

namespace beamscope {
namespace {

constexpr int kDetectionPauseMs = 400;

QString pairText(const QString& from, const QString& to) {
    return LanguageChooser::tr("%1 to %2").arg(englishNameOf(from), englishNameOf(to));
}

} // namespace

LanguageChooser::LanguageChooser(Session& session, Banner& banner, QObject* parent)
    : QObject(parent), session_(session), banner_(banner) {
    pause_.setSingleShot(true);
    pause_.setInterval(kDetectionPauseMs);
    connect(&pause_, &QTimer::timeout, this, &LanguageChooser::detect);
    connect(&session, &Session::textOffered, this, [this](const QString& text) {
        sample_ = text;
        pause_.start();
    });
    connect(&session, &Session::languagesRequested, this,
            [this](const QString& from, const QString& to) { choose(from, to); });
    connect(&session, &Session::engineChanged, this, &LanguageChooser::adoptEngine);
    connect(&session, &Session::failed, this, &LanguageChooser::goOnAfterRefusal);
}

bool LanguageChooser::satisfied() const {
    const auto& engine = session_.engine();
    return engine && engine->from() == from_ && engine->to() == to_;
}

void LanguageChooser::setDetecting(bool on) {
    detecting_ = on;
    emit changed();
    detect();
}

void LanguageChooser::setFrom(const QString& language) {
    const bool teaching = satisfied() && session_.engine()->name == kTeachingModel;
    const QString to = language != to_ ? to_ : teaching ? QString() : from_;
    choose(language, to.isEmpty() ? defaultTarget(language) : to);
}

void LanguageChooser::setTo(const QString& language) {
    const QString from = language != from_ ? from_ : to_;
    choose(from.isEmpty() ? defaultTarget(language) : from, language);
}

void LanguageChooser::choose(const QString& from, const QString& to, Session::Adjust adjust) {
    std::tie(from_, to_) = std::pair(from, to); // they may be these very members, crossed
    swapping_ = false;
    adjust_ = std::move(adjust);
    openWanted();
}

void LanguageChooser::swap() {
    if (from_.isEmpty() || to_.isEmpty())
        return;
    swapping_ = satisfied();
    std::swap(from_, to_);
    openWanted();
}

void LanguageChooser::openWanted(const QString& reason) {
    session_.cancelOpening();
    emit changed();
    if (satisfied() && reason.isEmpty())
        return banner_.clear();
    const std::vector<Route> routes = routesFor(from_, to_);
    if (const auto used = used_.find({from_, to_}); used != used_.end() && Engine::isAtHand(used->second)) {
        open(used->second, from_, to_);
    } else if (!routes.empty() && routes.front().missing().empty()) {
        open(routes.front().name(), from_, to_);
        if (!reason.isEmpty())
            banner_.showNote(tr("%1 %2 is used instead.").arg(reason, routes.front().name()));
    } else {
        offer(from_, to_, reason);
    }
}

void LanguageChooser::offer(const QString& from, const QString& to, const QString& reason) {
    const std::vector<Route> routes = routesFor(from, to);
    if (routes.empty())
        return banner_.showNote(tr("%1 No model is at hand for %2.").arg(reason, pairText(from, to)).trimmed(),
                                tr("Models…"), [this] { emit modelsRequested(); });
    QStringList models;
    for (const ListedModel& model : routes.front().missing())
        models << offerText(model);
    const std::optional<ListedModel> reader = cataloguedModel(kReaderName);
    const QString checking = reader && Engine::lacksReader(routes.front().name(), session_.modelOptions())
                                 ? tr(" The second reader, which checks translations, comes with it (%1, %2).")
                                       .arg(sizeText(*reader), reader->licence)
                                 : QString();
    const QString text =
        routes.front().legs.size() > 1 ? tr("%1 %2 goes through English, and needs %3.") : tr("%1 %2 needs %3.");
    banner_.showNote(text.arg(reason, pairText(from, to), models.join(tr(" and "))).trimmed() + checking,
                     tr("Download"), [this, route = routes.front()] { open(route.name(), route.from, route.to); });
}

void LanguageChooser::open(const QString& route, const QString& from, const QString& to) {
    ModelOptions options = session_.modelOptions();
    from_ = options.from = from;
    to_ = options.to = to;
    opening_ = route;
    session_.openModel(route, options, adjust_, swapping_);
    emit changed();
}

void LanguageChooser::detect() {
    if (from_.isEmpty() && !session_.opening().isEmpty())
        return pause_.start(); // the model that is on its way may well be for this text
    if (!detecting_ || (from_.isEmpty() && session_.engine()))
        return;
    const std::optional<QString> language = from_.isEmpty() ? detectLanguage(sample_) : otherLanguage(sample_, from_);
    if (language && sourceLanguages().contains(*language))
        setFrom(*language);
}

void LanguageChooser::adoptEngine() {
    const std::shared_ptr<const Engine> engine = session_.engine();
    const bool chosenHere = std::exchange(opening_, {}) == engine->route();
    from_ = engine->from();
    to_ = engine->to();
    swapping_ = false;
    adjust_ = {};
    emit changed();
    if (const Engine* failed = engine->failedLeg()) {
        if (chosenHere && !routesFor(from_, to_).empty() && routesFor(from_, to_)[0].name() != engine->route())
            QTimer::singleShot(0, this, [this, name = failed->name] { openWanted(passedOverText({}, {name}) + '.'); });
        else
            banner_.showError(examinationText(*failed));
        return;
    }
    used_[{from_, to_}] = engine->route();

    const std::vector<Route> routes = routesFor(from_, to_);
    const bool best = !routes.empty() && routes.front().name() == engine->route();
    const std::optional<ListedModel> better = chosenHere && best ? betterThan(routes.front()) : std::nullopt;
    if (better && banner_.isHidden() && ModelRecords().mention(better->name))
        banner_.showNote(tr("%1 translates %2 better.").arg(offerText(*better), pairText(from_, to_)), tr("Download"),
                         [this, name = better->name, from = from_, to = to_] { open(name, from, to); });
}

void LanguageChooser::goOnAfterRefusal() {
    if (!session_.opening().isEmpty())
        return; // something else failed
    QStringList refused = std::exchange(opening_, {}).split(kLegSeparator, Qt::SkipEmptyParts);
    refused.removeIf([](const QString& name) { return Engine::isAtHand(name) || !ModelRecords().refused(name); });
    if (refused.isEmpty())
        return;
    const QString reason = passedOverText(refused, {}) + '.';
    if (satisfied())
        banner_.showNote(reason);
    else
        openWanted(reason);
}

} // namespace beamscope
