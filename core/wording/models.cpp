#include "core/wording/models.h"

#include "core/text/language_code.h"

namespace beamscope {
namespace {

constexpr int kMostLanguagesNamed = 4;

QString sideText(QStringList codes, bool names) {
    if (codes.size() > kMostLanguagesNamed)
        return QString("%1 languages").arg(codes.size());
    if (names)
        std::ranges::transform(codes, codes.begin(), englishNameOf);
    return codes.join(names ? ", " : " ");
}

} // namespace

QString sizeText(const ListedModel& model) {
    if (model.bytes == 0)
        return {};
    const qint64 megabytes = std::max<qint64>(1, (model.bytes + 500000) / 1000000);
    return (model.approximate ? "about " : "") +
           (megabytes < 1000 ? QString("%1 MB").arg(megabytes) : QString("%1 GB").arg(megabytes / 1000.0, 0, 'f', 1));
}

QString stateText(const ListedModel& model) {
    static const QStringList texts{"built in",   "your folder",       "folder is gone",
                                   "downloaded", "partly downloaded", "not downloaded"};
    return texts[static_cast<int>(model.state)];
}

QString offerText(const ListedModel& model) {
    return QString("%1 (%2, %3)").arg(model.name, sizeText(model), model.licence);
}

QString languagesText(const ListedModel& model, bool names) {
    if (model.to.isEmpty())
        return model.reader ? "(checks translations)" : QString();
    if (model.withEnglish)
        return QString("%1 ↔ %2").arg(sideText({kPivotLanguage}, names), "some others");
    return model.from == model.to ? sideText(model.to, names)
                                  : QString("%1 → %2").arg(sideText(model.from, names), sideText(model.to, names));
}

QString passedOverText(const QStringList& refused, const QStringList& failed) {
    QStringList reasons;
    if (!refused.isEmpty())
        reasons << "The hub refused " + refused.join(" and ");
    if (!failed.isEmpty())
        reasons << failed.join(" and ") + " failed the examination on first use";
    return reasons.join(", and ");
}

QString examinationText(const Engine& leg) {
    const Examination examination = leg.examination.value_or(Examination());
    return QString("%1 %2 its examination: %3 of %4 sentences came out with their meaning.%5")
        .arg(leg.name, examination.passed() ? "passed" : "failed", QString::number(examination.sound),
             QString::number(examination.sentences), examination.passed() ? "" : " Do not rely on its translations.");
}

} // namespace beamscope
