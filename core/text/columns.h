#pragma once

#include <QStringList>

#include <vector>

namespace beamscope {

/// Rows of cells as lines for a terminal, each column as wide as its widest cell. Columns of numbers are flush right.
QString columnsText(const std::vector<QStringList>& rows, int indent = 0, const QList<int>& numberColumns = {});

} // namespace beamscope
