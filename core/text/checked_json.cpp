#include "core/text/checked_json.h"

#include "core/common/error.h"

#include <array>
#include <charconv>
#include <cmath>

namespace beamscope {

void CheckedJson::refuse(const QString& expected) const {
    throw Error(QString("\"%1\" should be %2.").arg(path_, expected));
}

CheckedJson CheckedJson::operator[](const QString& key) const {
    return CheckedJson(object().value(key), path_.isEmpty() ? key : path_ + '.' + key);
}

const CheckedJson& CheckedJson::allowOnly(const QStringList& known) const {
    for (const QString& key : keys())
        if (!known.contains(key))
            throw Error(QString("\"%1\" is not one of the keys %2.").arg(key.left(40), known.join(", ")));
    return *this;
}

std::vector<CheckedJson> CheckedJson::items(qsizetype least, qsizetype most) const {
    const QJsonArray array = value_.toArray();
    if (!value_.isArray())
        refuse("a list");
    if (array.size() < least || array.size() > most)
        refuse(least == most ? QString("a list of %1").arg(most) : QString("a list of %1 to %2").arg(least).arg(most));
    std::vector<CheckedJson> result;
    result.reserve(array.size());
    for (const QJsonValue item : array)
        result.emplace_back(item, path_);
    return result;
}

QJsonObject CheckedJson::object() const {
    if (!value_.isObject())
        refuse("an object");
    return value_.toObject();
}

QString CheckedJson::text() const {
    if (!value_.isString())
        refuse("a string");
    return value_.toString();
}

bool CheckedJson::flag() const {
    if (!value_.isBool())
        refuse("true or false");
    return value_.toBool();
}

double CheckedJson::number(double low, double high) const {
    const double result = value_.toDouble(NAN);
    if (std::isnan(result) || result < low || result > high)
        refuse(QString("a number from %1 to %2").arg(low).arg(high));
    return result;
}

int CheckedJson::integer(int low, int high) const {
    const double result = value_.toDouble(NAN);
    if (result != std::floor(result) || result < low || result > high)
        refuse(QString("a whole number from %1 to %2").arg(low).arg(high));
    return static_cast<int>(result);
}

Span CheckedJson::span(qsizetype length) const {
    const std::vector<CheckedJson> ends = items(2, 2);
    const int start = ends[0].integer(0, static_cast<int>(length));
    return {start, ends[1].integer(start, static_cast<int>(length))};
}

QJsonArray toJson(Span span) {
    return {span.start, span.end};
}

double shortest(float value) {
    std::array<char, 32> digits{};
    double result = 0;
    std::from_chars(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr, result);
    return result;
}

} // namespace beamscope
