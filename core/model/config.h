#pragma once

#include <QJsonObject>

namespace beamscope {

/// A model's config.json. Its numbers size buffers and index tables, so each is checked as it is read.
class Config {
public:
    explicit Config(const QString& path);
    /// Settings that were found inside the file at `path`.
    Config(QString path, QJsonObject object) : path_(std::move(path)), object_(std::move(object)) {}

    QJsonValue operator[](const QString& key) const { return object_[key]; }
    /// Throws Error unless the value, or `preset` where there is none, is in low..high.
    int integer(const QString& key, int low, int high, int preset = -1) const;
    /// The same for the small positive number of a normalisation.
    float epsilon(const QString& key, double preset) const;
    /// These settings with others that count more, or that count where they have none.
    Config under(const QJsonObject& others) const;
    Config over(const QJsonObject& others) const { return Config(path_, others).under(object_); }
    [[noreturn]] void fail(const QString& cause) const;

private:
    QString path_;
    QJsonObject object_;
};

inline constexpr int kMaxLayers = 48;
inline constexpr int kMaxWidth = 16384;
inline constexpr int kMaxVocabulary = 1 << 20;

} // namespace beamscope
