#include "core/model/architecture.h"

#include "core/common/error.h"
#include "core/common/files.h"
#include "core/common/registry.h"

namespace beamscope {

static const std::vector<Architecture>& registry() {
    using Family = Architecture();
    static const std::vector all{
        BEAMSCOPE_EXTERN(Family, t5Family)(),     BEAMSCOPE_EXTERN(Family, mt5Family)(),
        BEAMSCOPE_EXTERN(Family, marianFamily)(), BEAMSCOPE_EXTERN(Family, m2m100Family)(),
        BEAMSCOPE_EXTERN(Family, mbartFamily)(),  BEAMSCOPE_EXTERN(Family, mozillaFamily)(),
        BEAMSCOPE_EXTERN(Family, lstmFamily)(),   BEAMSCOPE_EXTERN(Family, languageModelFamily)(),
        BEAMSCOPE_EXTERN(Family, bertFamily)(),
    };
    return all;
}

const Architecture& Architecture::of(const QDir& folder, const QString& modelName) {
    if (!folder.exists("config.json"))
        for (const Architecture& each : registry())
            if (each.ownLayout && !each.ownLayout->findWeights(folder).isEmpty())
                return each;
    const Config config(folder.filePath("config.json"));
    const QString type = config["model_type"].toString();
    QStringList titles;
    for (const Architecture& each : registry()) {
        if (each.modelTypes.contains(type) && (each.fits == nullptr || each.fits(config)))
            return each;
        if (each.network != nullptr)
            titles << each.title;
    }
    throw Error(QString("%1 has the architecture \"%2\". Beamscope runs %3.")
                    .arg(modelName, type.isEmpty() ? "unknown" : type.left(40), titles.join("; ")));
}

const Architecture* Architecture::named(const QString& name) {
    const auto found = std::ranges::find(registry(), name, &Architecture::name);
    return found == registry().end() ? nullptr : &*found;
}

QString firstFileOf(const QDir& folder, const QStringList& names) {
    const auto found = std::ranges::find_if(names, [&folder](const QString& name) { return folder.exists(name); });
    return found == names.end() ? QString() : folder.filePath(*found);
}

QString requireFileOf(const QDir& folder, const QStringList& names) {
    QString path = firstFileOf(folder, names);
    if (path.isEmpty())
        throw Error(QString("%1 has no %2.").arg(folder.path(), names.join(" or ")));
    return path;
}

QJsonObject readOptionalJson(const QDir& folder, const QString& name) {
    return folder.exists(name) ? readJson(folder.filePath(name)) : QJsonObject();
}

} // namespace beamscope
