#pragma once

#include <QString>

class QProgressBar;

namespace beamscope {

/// Without a total, the bar only shows that work goes on.
void setProgress(QProgressBar& bar, qint64 done, qint64 total);
/// "Downloading: 31%", or only `what` without a total.
QString progressText(const QString& what, qint64 done, qint64 total);

} // namespace beamscope
