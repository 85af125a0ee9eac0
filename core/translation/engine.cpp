#include "core/translation/engine.h"

#include "core/analysis/calibration.h"
#include "core/storage/model_source.h"

#include <QFileInfo>

namespace beamscope {

Engine Engine::open(const QString& name, const ModelOptions& options, const Progress& progress) {
    const ModelFolder folder = name == kTeachingModel    ? ModelFolder{":/teaching"}
                               : QFileInfo(name).isDir() ? ModelFolder{name}
                                                         : fetchModel(name, progress);
    const std::shared_ptr<const Model> model = Model::load(folder.path, options, progress);
    const QString& fingerprint = model->info().fingerprint;
    std::optional<ModelSettings> settings = ModelSettings::find(fingerprint);
    if (!settings) {
        // Always in int8: it is several times quicker, and the result is kept for both precisions.
        ModelOptions quick = options;
        quick.precision = Precision::Int8;
        settings = calibrate(quick == options ? *model : *Model::load(folder.path, quick, progress), {}, progress);
        try {
            settings->save(fingerprint);
        } catch (const Error& error) { // it will be done again next time, which is no reason not to translate
            qWarning("%s", error.what());
        }
    }
    return {name, folder.revision.isEmpty() ? fingerprint : folder.revision, model, *settings};
}

} // namespace beamscope
