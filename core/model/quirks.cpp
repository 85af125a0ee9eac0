#include "core/model/quirks.h"

#include "core/common/files.h"

#include <QJsonArray>

namespace beamscope {

Quirks Quirks::named(const QStringList& names) {
    Quirks quirks;
    for (const QString& name : names) {
        const QJsonObject data = readJson(":/quirks/" + name + ".json");
        quirks.reliableLength = data["reliable_length"].toInt(quirks.reliableLength);
        quirks.clauseByClause = data["clause_by_clause"].toBool(quirks.clauseByClause);
        quirks.needsStop = data["needs_stop"].toBool(quirks.needsStop);
        quirks.ownScriptOnly = data["own_script_only"].toBool(quirks.ownScriptOnly);
        quirks.orders += data["orders"].toVariant().toStringList();
        quirks.leadIns += data["lead_ins"].toVariant().toStringList();
        for (const QJsonValue rule : data["unknown_letters"].toArray())
            quirks.unknownLetters[rule["language"].toString()].push_back(
                {rule["letter"].toString(), QRegularExpression(rule["place"].toString())});
    }
    return quirks;
}

} // namespace beamscope
