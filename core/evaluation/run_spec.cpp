#include "core/evaluation/run_spec.h"

#include "core/common/error.h"
#include "core/model/model_settings.h"

#include <QLocale>
#include <QRegularExpression>

#include <algorithm>

namespace beamscope {
namespace {

QString beamAndWeights(const SearchOptions& options, Terms terms) {
    QStringList settings;
    for (const Weight& weight : weightsOf(terms))
        settings << weight.flag + ('=' + QString::number(options.*weight.value, 'f', QLocale::FloatingPointShortest));
    if (options.maxLength > 0)
        settings << QString("max-length=%1").arg(options.maxLength);
    return '@' + QString::number(options.beam) + (settings.isEmpty() ? "" : ":") + settings.join(',');
}

} // namespace

std::vector<Weight> weightsOf(Terms terms) {
    std::vector<Weight> used;
    std::ranges::copy_if(kWeights, std::back_inserter(used), [&](const Weight& weight) { return terms.*weight.term; });
    return used;
}

QString specOf(const SearchOptions& options) {
    return nameOf(options.scoring) + beamAndWeights(options, options.scoring.final);
}

QString pruningSpecOf(const SearchOptions& options) {
    return beamAndWeights(options, options.scoring.step);
}

QString weightsText(const SearchOptions& options) {
    QStringList parts;
    for (const Weight& weight : weightsOf(options.scoring.final))
        parts << QString("%1 %2").arg(weight.symbol).arg(options.*weight.value);
    return parts.join(", ");
}

SearchOptions parseSpec(const QString& spec, const std::function<SearchOptions(const Scoring&)>& defaults) {
    static const QRegularExpression form(R"(^([^@:]+)(?:@(\d{1,6}))?(?::(.+))?$)");
    const auto wrong = [&spec] {
        return UsageError(QString("\"%1\" is not a run such as ln, ln@4 or cs@10:alpha=0.3,beta=0.2.").arg(spec));
    };
    const QRegularExpressionMatch match = form.match(spec);
    if (!match.hasMatch())
        throw wrong();

    QJsonObject given;
    if (!match.captured(2).isEmpty())
        given["beam"] = match.captured(2).toInt();
    for (const QString& setting : match.captured(3).split(',', Qt::SkipEmptyParts)) {
        const QString name = setting.section('=', 0, 0);
        bool valid = false;
        given[name] = setting.section('=', 1).toDouble(&valid);
        const auto named = [&name](const Weight& weight) { return name == weight.flag; };
        if (!valid || (name != "max-length" && std::ranges::none_of(kWeights, named)))
            throw wrong();
    }
    return searchOptionsFromJson(given, defaults(scoringNamed(match.captured(1).toStdString())));
}

std::vector<int> parseBeams(const QString& list) {
    std::vector<int> beams;
    for (const QString& item : QString(list).replace(',', ' ').split(' ', Qt::SkipEmptyParts))
        beams.push_back(item.toInt());
    if (beams.empty() || std::ranges::min(beams) < 1 || std::ranges::max(beams) > kMaxBeam)
        throw UsageError(
            QString("Beam sizes are whole numbers from 1 to %1, such as 4,10, not \"%2\".").arg(kMaxBeam).arg(list));
    return beams;
}

} // namespace beamscope
