#include "core/model/attention_choice.h"

#include "core/common/error.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>

namespace beamscope {
namespace {

struct AttentionFlag {
    const char* name;
    bool AttentionChoice::*field;
};
constexpr std::array<AttentionFlag, 5> kAttentionFlags{{{"later", &AttentionChoice::later},
                                                        {"norm", &AttentionChoice::valueNorm},
                                                        {"raw", &AttentionChoice::leaveEnd},
                                                        {"words", &AttentionChoice::byWord},
                                                        {"nocopy", &AttentionChoice::noCopy}}};

} // namespace

AttentionChoice AttentionChoice::parse(const QString& text) {
    const auto wrong = [&text] {
        return UsageError(QString("The attention must be auto or LAYER[:HEAD,...], such as 4 or 4:0,3, not \"%1\".")
                              .arg(text.left(80)));
    };
    static const QRegularExpression weighted(R"(^([0-9]{1,3})(?:\*([0-9]{1,3}(?:\.[0-9]+)?))?$)");
    const auto read = [&](const QString& part) {
        const QRegularExpressionMatch match = weighted.match(part);
        const double weight = match.hasCaptured(2) ? match.captured(2).toDouble() : 1;
        if (!match.hasMatch() || weight < 1e-3)
            throw wrong();
        return std::pair(match.captured(1).toInt(), weight);
    };

    AttentionChoice choice{.heads = {}};
    for (const QString& group : text.section('/', 0, 0).split('+')) {
        const auto [layer, layerWeight] = read(group.section(':', 0, 0));
        if (!group.contains(':')) {
            choice.heads.push_back({layer, kAllHeads, layerWeight});
            continue;
        }
        for (const QString& part : group.section(':', 1).split(',')) {
            const auto [head, weight] = read(part);
            choice.heads.push_back({layer, head, layerWeight * weight});
        }
    }
    for (const QString& name : text.section('/', 1).split(',', Qt::SkipEmptyParts)) {
        static const QRegularExpression range(R"(^weigh=([0-9]{1,2}(?:\.[0-9]+)?)-([0-9]{1,2}(?:\.[0-9]+)?)$)");
        if (const auto ends = range.match(name); ends.captured(1).toDouble() < ends.captured(2).toDouble()) {
            choice.weigh = {ends.captured(1).toDouble(), ends.captured(2).toDouble()};
            continue;
        }
        const auto* flag = std::ranges::find_if(kAttentionFlags, [&name](AttentionFlag f) { return name == f.name; });
        if (flag == kAttentionFlags.end())
            throw wrong();
        choice.*flag->field = true;
    }
    return choice;
}

QString AttentionChoice::toString() const {
    QString text;
    const Head* previous = nullptr;
    for (const Head& head : heads) {
        if (previous != nullptr && previous->layer == head.layer && previous->head != kAllHeads &&
            head.head != kAllHeads)
            text += ',';
        else
            text +=
                (previous != nullptr ? "+" : "") + QString::number(head.layer) + (head.head == kAllHeads ? "" : ":");
        if (head.head != kAllHeads)
            text += QString::number(head.head);
        if (head.weight != 1)
            text += '*' + QString::number(head.weight);
        previous = &head;
    }
    QStringList flags;
    for (const AttentionFlag& flag : kAttentionFlags)
        if (this->*flag.field)
            flags << flag.name;
    if (weigh)
        flags << QString("weigh=%1-%2").arg(weigh->first).arg(weigh->second);
    return flags.isEmpty() ? text : text + '/' + flags.join(',');
}

double AttentionChoice::weightFor(double rarity) const {
    return weigh ? std::clamp((rarity - weigh->first) / (weigh->second - weigh->first), 0.0, 1.0) : 1;
}

void AttentionChoice::validate(int layers, int headsPerLayer) const {
    if (heads.empty())
        throw UsageError("Choose at least one attention head.");
    for (const Head& head : heads) {
        if (head.layer < 0 || head.layer >= layers)
            throw UsageError(
                QString("This model has attention layers 0 to %1, not %2.").arg(layers - 1).arg(head.layer));
        if (head.head < kAllHeads || head.head >= headsPerLayer)
            throw UsageError(
                QString("This model has attention heads 0 to %1, not %2.").arg(headsPerLayer - 1).arg(head.head));
    }
}

AttentionChoice AttentionChoice::spelledOut(int headsPerLayer) const {
    AttentionChoice result = *this;
    result.heads.clear();
    for (const Head& head : heads) {
        if (head.head != kAllHeads)
            result.heads.push_back(head);
        else
            for (int index = 0; index < headsPerLayer; ++index)
                result.heads.push_back({head.layer, index, head.weight / headsPerLayer});
    }
    return result;
}

} // namespace beamscope
