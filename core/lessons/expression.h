#pragma once

#include "core/lessons/facts.h"

namespace beamscope {

/// A question to the facts, such as `wide.logP > greedy.logP + 0.5 and not wide#2@3.has('train')`. It can only read.
struct Expression {
    QString source;
    FactType type = FactType::Truth;
    /// Throws Error if it names a hypothesis, step or word that the facts lack.
    std::function<Fact(const Facts&)> value;

    /// `searches` are the names that it may use. Throws UsageError, saying what is wrong.
    static Expression parse(const QString& source, const QStringList& searches);
    /// The same, and it must be true or false.
    static Expression parseCondition(const QString& source, const QStringList& searches);

    /// False, too, if it speaks of something that is not there.
    bool holds(const Facts& facts) const;
};

} // namespace beamscope
