#include "ui/startup.h"

#include "core/storage/catalogue.h"
#include "ui/common/banner.h"
#include "ui/inspect/inspect_page.h"
#include "ui/inspect/sentence_bar.h"
#include "ui/main_window.h"
#include "ui/translate/translate_page.h"

#include <QFileInfo>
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
        {"en", "Do you know the way to the old station, or should we ask someone?"},
        {"de", "Kennen Sie den Weg zum alten Bahnhof, oder sollen wir jemanden fragen?"},
        {"fr", "Connaissez-vous le chemin de la vieille gare, ou faut-il demander à quelqu'un ?"},
        {"es", "¿Conoce el camino a la estación vieja, o preguntamos a alguien?"}};
    QObject::connect(&session, &Session::engineChanged, &page, [&session, &page] {
        const QString typed = page.sentences()->source()->toPlainText();
        if (typed.isEmpty() || (examples.values().contains(typed) && !page.inspector().replaying()))
            page.setSource(examples.value(session.engine()->model->info().from));
    });
}

void offerDownload(MainWindow& window, const ListedModel& model) {
    window.banner()->showNote(
        QObject::tr("This is the built-in teaching model (Chinese to English), good for short everyday sentences only. "
                    "For real text, download %1 (%2, %3).")
            .arg(model.name, model.sizeText(), model.licence),
        QObject::tr("Download"), [&window, name = model.name] { window.session().openModel(name); });
}

} // namespace

void startUp(MainWindow& window, StartRequest request) {
    const QSettings settings;
    const bool first = !settings.contains("model/name");
    auto* inspect = window.page<InspectPage>();
    showExamples(window.session(), *inspect);
    if (first)
        window.showPage(inspect);

    const std::vector<ListedModel> models = listModels();
    const auto full = std::ranges::find_if(
        models, [](const ListedModel& model) { return model.atHand() && model.name != kTeachingModel; });
    ModelOptions& options = request.modelOptions;
    const bool named = !request.model.isEmpty();
    if (!named && first) {
        // The user's own file never goes to the teaching model unasked.
        request.model = full != models.end() ? full->name : request.file.isEmpty() ? kTeachingModel : kDefaultModel;
    } else if (!named) {
        request.model = settings.value("model/name").toString();
        options.from = settings.value("model/from").toString();
        options.to = settings.value("model/to").toString();
        if (!request.adjust)
            request.adjust = rememberedSettings(settings);
    }
    window.session().openModel(request.model, options, request.adjust);
    if (const auto offered = std::ranges::find(models, kDefaultModel, &ListedModel::name);
        !named && request.model == kTeachingModel && full == models.end() && offered != models.end())
        offerDownload(window, *offered);
    if (!request.file.isEmpty())
        window.openFile(request.file);
    else
        window.page<TranslatePage>()->keeper().recover();
}

void rememberModel(const Session& session) {
    const auto& engine = session.engine();
    if (!engine)
        return;
    QSettings settings;
    settings.remove("model");
    settings.beginGroup("model");
    const QFileInfo folder(engine->name);
    settings.setValue("name",
                      engine->name != kTeachingModel && folder.isDir() ? folder.absoluteFilePath() : engine->name);
    settings.setValue("revision", engine->revision);
    settings.setValue("from", session.modelOptions().from);
    settings.setValue("to", session.modelOptions().to);
    if (session.options() != engine->settings.defaults())
        settings.setValue("search", toJson(session.options()).toVariantMap());
    if (session.attention() != engine->settings.attention)
        settings.setValue("attention", session.attention().toString());
}

} // namespace beamscope
