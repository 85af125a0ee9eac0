#pragma once

#include "core/terms/memory.h"

#include <QWidget>

namespace beamscope {

/// What the memory has for one segment: each match's source, with its differences marked, and its translation. Hidden
/// while there is none.
class MatchList : public QWidget {
    Q_OBJECT
public:
    MatchList();

    void setMatches(const QString& source, std::vector<FuzzyMatch> matches);

signals:
    void chosen(const QString& target);

private:
    void showMatches();

    QString source_;
    std::vector<FuzzyMatch> matches_;
};

} // namespace beamscope
