#pragma once

#include <QJsonObject>

#include <optional>

namespace beamscope {

/// What the second reader made of a model's translations of a few sentences.
struct Examination {
    int sentences = 0;
    int sound = 0; ///< translations that are in the right language and mean what their sources do

    bool passed() const { return 2 * sound >= sentences; }
};

/// What has been learnt of models on this computer, so that it need not be found out again on every start.
/// Losing it costs only time, so a file that is damaged or cannot be written is no error.
class ModelRecords {
public:
    ModelRecords();

    /// Whether the present hub refused this model within the last month.
    bool refused(const QString& name) const;
    void setRefused(const QString& name, bool refused);

    /// With a `revision`, only an examination of that one counts.
    std::optional<Examination> examination(const QString& name, const QString& from, const QString& to,
                                           const QString& revision = {}) const;
    void setExamination(const QString& name, const QString& from, const QString& to, const QString& revision,
                        const Examination& examination);

    /// True the first time that it is asked of a model: a better one is mentioned once, not at every start.
    bool mention(const QString& name);

    void forget(const QString& name);

private:
    QJsonValue value(const QString& name, const QString& key) const;
    void set(const QString& name, const QString& key, const QJsonValue& value);
    void save() const;

    QJsonObject models_;
};

} // namespace beamscope
