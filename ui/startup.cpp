#include "ui/startup.h"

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

} // namespace

void startUp(MainWindow& window, StartRequest request) {
    const QSettings settings;
    if (request.model.isEmpty()) {
        request.model = settings.value("model/name", kDefaultModel).toString();
        if (request.modelOptions.from.isEmpty() && request.modelOptions.to.isEmpty()) {
            request.modelOptions.from = settings.value("model/from").toString();
            request.modelOptions.to = settings.value("model/to").toString();
        }
        if (!request.adjust)
            request.adjust = rememberedSettings(settings);
    }
    window.session().openModel(request.model, request.modelOptions, request.adjust);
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
