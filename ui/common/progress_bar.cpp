#include "ui/common/progress_bar.h"

#include <QProgressBar>

namespace beamscope {

void setProgress(QProgressBar& bar, qint64 done, qint64 total) {
    constexpr int kSteps = 1000; // a count of bytes may not fit the bar's int
    bar.setRange(0, total > 0 ? kSteps : 0);
    bar.setValue(total > 0 ? static_cast<int>(kSteps * done / total) : 0);
}

QString progressText(const QString& what, qint64 done, qint64 total) {
    return total > 0 ? QString("%1: %2%").arg(what, QString::number(100 * done / total)) : what;
}

} // namespace beamscope
