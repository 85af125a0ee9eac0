#include "ui/compare/finding_marks.h"

#include "core/common/files.h"

#include <QCryptographicHash>
#include <QFile>

namespace beamscope {
namespace {

QString marksPath() {
    return dataFolder() + "/finding-marks.json";
}

QString markKey(const QString& source, const QString& target, const Finding& finding) {
    const QStringList parts{source, target, nameOf(finding.kind), QString::number(finding.span.start),
                            finding.inSource ? "source" : "target"};
    return QCryptographicHash::hash(parts.join('\n').toUtf8(), QCryptographicHash::Sha256).toHex().left(24);
}

} // namespace

FindingMarks::Mark FindingMarks::of(const QString& source, const QString& target, const Finding& finding) const {
    const QJsonValue right = marks_[markKey(source, target, finding)];
    return !right.isBool() ? Mark::None : right.toBool() ? Mark::Right : Mark::Wrong;
}

void FindingMarks::set(const QString& source, const QString& target, const Finding& finding, Mark mark) {
    load(); // another window may have saved since
    marks_.insert(markKey(source, target, finding),
                  mark == Mark::None ? QJsonValue(QJsonValue::Undefined) : QJsonValue(mark == Mark::Right));
    writeJson(marksPath(), marks_);
}

void FindingMarks::load() {
    if (QFile::exists(marksPath()))
        marks_ = readJson(marksPath());
}

} // namespace beamscope
