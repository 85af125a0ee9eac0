#pragma once

#include "core/text/span.h"

#include <QJsonArray>
#include <QJsonObject>

#include <vector>

namespace beamscope {

/// A value from a file that may be damaged. Asking for it as something that it is not throws Error with its path.
class CheckedJson {
public:
    explicit CheckedJson(QJsonValue value, QString path = {}) : value_(std::move(value)), path_(std::move(path)) {}

    CheckedJson operator[](const QString& key) const;
    bool has(const QString& key) const { return object().contains(key); }
    QStringList keys() const { return object().keys(); }
    /// Refuses any other key, which in a file that a person wrote is most likely a typing error.
    const CheckedJson& allowOnly(const QStringList& known) const;
    std::vector<CheckedJson> items(qsizetype least = 0, qsizetype most = 1 << 24) const;
    bool isNull() const { return value_.isNull() || value_.isUndefined(); }

    const QJsonValue& value() const { return value_; }
    QJsonObject object() const;
    QString text() const;
    bool flag() const;
    double number(double low, double high) const;
    int integer(int low, int high) const;
    /// `[start, end]` within a text of this length.
    Span span(qsizetype length) const;

    [[noreturn]] void refuse(const QString& expected) const;

private:
    QJsonValue value_;
    QString path_;
};

QJsonArray toJson(Span span);

/// The shortest number that reads back as the same float.
double shortest(float value);

} // namespace beamscope
