#include "ui/startup.h"

#include "core/translation/model_choice.h"
#include "ui/clipboard_requests.h"
#include "ui/inspect/inspect_page.h"
#include "ui/inspect/sentence_bar.h"
#include "ui/main_window.h"
#include "ui/models/language_chooser.h"
#include "ui/translate/translate_page.h"

#include <QJsonObject>
#include <QSettings>

namespace beamscope {
namespace {

/// Only what the user changed is kept, so that a model that is tuned again later gets its new values.
Session::Adjust rememberedSettings(const QSettings& settings) {
    return [revision = settings.value("model/revision").toString(), search = settings.value("model/search").toMap(),
            attention = settings.value("model/attention").toString()](const Engine& engine, SearchOptions& options,
                                                                      AttentionChoice& choice) {
        if (engine.revision != revision)
            return;
        options = searchOptionsFromJson(QJsonObject::fromVariantMap(search), options);
        if (!attention.isEmpty())
            choice = AttentionChoice::parse(attention);
    };
}

/// Inspect starts with an example in the model's language, and keeps to one until the user writes something else.
void showExamples(Session& session, InspectPage& page) {
    static const QHash<QString, QString> examples{
        {"zh", "我想喝一杯咖啡，再吃一个苹果。"},
        {"en", "The meeting is over. Everyone can go home now."},
        {"de", "Kennen Sie den Weg zum alten Bahnhof, oder sollen wir jemanden fragen?"},
        {"fr", "Connaissez-vous le chemin de la vieille gare, ou faut-il demander à quelqu'un ?"},
        {"es", "¿Conoce el camino a la estación vieja, o preguntamos a alguien?"}};
    QObject::connect(&session, &Session::engineChanged, &page, [&session, &page] {
        const QString typed = page.sentences()->source()->toPlainText();
        if (typed.isEmpty() || (examples.values().contains(typed) && !page.inspector().replaying()))
            page.setSource(examples.value(session.engine()->model->info().from));
    });
}

bool isReady(const ModelOptions& pair) {
    const std::vector<Route> routes = routesFor(pair.from, pair.to);
    return !pair.from.isEmpty() && !pair.to.isEmpty() && !routes.empty() && routes.front().missing().empty();
}

void openTeachingModel(MainWindow& window, const StartRequest& request) {
    window.session().openModel(kTeachingModel, request.modelOptions, request.adjust);
    window.languages().offer(kPivotLanguage, defaultTarget(kPivotLanguage),
                             QObject::tr("This is the built-in teaching model (Chinese to English), good for short "
                                         "everyday sentences only."));
}

/// English to German, unless the computer has a model only for other languages.
ModelOptions firstLanguages(const ModelOptions& options) {
    if (!isReady(withLanguages(options, {}))) {
        for (const ListedModel& model : listModels()) {
            ModelOptions own{options.precision, options.threads, model.from.value(0), model.to.value(0)};
            if (model.atHand() && isReady(own))
                return own;
        }
    }
    return withLanguages(options, {});
}

void openFirstModel(MainWindow& window, StartRequest request) {
    const QSettings settings;
    Session& session = window.session();
    LanguageChooser& languages = window.languages();
    ModelOptions& options = request.modelOptions;
    const bool languagesGiven = !options.from.isEmpty() || !options.to.isEmpty();
    session.setModelOptions(options);
    languages.setDetecting(options.from.isEmpty() && request.model.isEmpty() &&
                           settings.value(kDetectSetting, true).toBool());

    if (request.model.isEmpty() && !languagesGiven && settings.contains("model/name")) {
        request.model = settings.value("model/name").toString();
        options.from = settings.value("model/from").toString();
        options.to = settings.value("model/to").toString();
        if (!request.adjust)
            request.adjust = rememberedSettings(settings);
        if (request.model == kTeachingModel && request.hasText())
            request = {request.file, {}, {options.precision, options.threads}, {}, request.clipboard};
        else if (request.model == kTeachingModel && !isReady(firstLanguages({})))
            return openTeachingModel(window, request);
    }
    if (!request.model.isEmpty())
        return session.openModel(request.model, options, request.adjust);
    if (options.from.isEmpty() && options.to == kPivotLanguage)
        options.from = defaultTarget(kPivotLanguage); // until there is a text to tell
    const ModelOptions pair = languagesGiven ? withLanguages(options, {}) : firstLanguages(options);
    // The user's own text never goes to the teaching model unasked.
    if (languagesGiven || isReady(pair) || request.hasText())
        languages.choose(pair.from, pair.to, request.adjust);
    else
        openTeachingModel(window, request);
}

} // namespace

void startUp(MainWindow& window, const StartRequest& request) {
    auto* inspect = window.page<InspectPage>();
    showExamples(window.session(), *inspect);
    if (!QSettings().contains("model/name"))
        window.showPage(inspect);
    openFirstModel(window, request);
    auto* translate = window.page<TranslatePage>();
    auto* clipboard = new ClipboardRequests(window);
    QObject::connect(clipboard, &ClipboardRequests::received, translate, &TranslatePage::openPasted);
    if (request.clipboard)
        clipboard->request();
    else if (!request.file.isEmpty())
        window.openFile(request.file);
    else
        translate->keeper().recover();
}

void rememberModel(const Session& session) {
    const auto& engine = session.engine();
    if (!engine)
        return;
    QSettings settings;
    settings.remove("model");
    settings.beginGroup("model");
    settings.setValue("name",
                      engine->name == kTeachingModel || engine->onward ? engine->route() : listedName(engine->name));
    settings.setValue("revision", engine->revision);
    settings.setValue("from", session.modelOptions().from);
    settings.setValue("to", session.modelOptions().to);
    if (session.options() != engine->settings.defaults())
        settings.setValue("search", toJson(session.options()).toVariantMap());
    if (session.attention() != engine->settings.attention)
        settings.setValue("attention", session.attention().toString());
}

} // namespace beamscope
