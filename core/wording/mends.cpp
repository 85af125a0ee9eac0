#include "core/wording/mends.h"

#include "core/wording/findings.h"

#include <QHash>

namespace beamscope {

QString reasonOf(const Mend& mend) {
    const QStringList& values = mend.cause.values;
    const std::optional<FindingKind> kind = findingKindNamed(values.value(0));
    if (mend.cause.code == "formula")
        return "A letter's set phrase, in the usual wording of this language. The model was not asked.";
    if (mend.cause.code != "replaced" || !kind)
        return values.value(0);
    return filledIn("The first answer was “%1” (%2).", {values.value(1), titleOf(*kind).toLower()});
}

QString titleOf(const Repair& repair) {
    static const QHash<QString, QString> titles{{"hypothesis", "Use hypothesis %1"},
                                                {"alpha", "Set α to %1"},
                                                {"add-coverage", "Add the coverage score, α %1"},
                                                {"no-length-limit", "Lift the length limit"},
                                                {"beam", "Set the beam to %1"},
                                                {"no-length-normalisation", "Turn length normalisation off"},
                                                {"ban", "Ban “%1”"},
                                                {"no-repeats", "Forbid repeats"},
                                                {"split", "Split the sentence"}};
    return filledIn(titles.value(repair.title.code), repair.title.values);
}

} // namespace beamscope
