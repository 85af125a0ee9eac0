#pragma once

#include <QByteArray>
#include <QString>

#include <vector>

namespace beamscope::test {

QByteArray zipOf(const std::vector<std::pair<QString, QByteArray>>& members);

/// The least that is a DOCX or an ODT, around the XML of its body.
QByteArray docxOf(const QString& body);
QByteArray odtOf(const QString& body);

} // namespace beamscope::test
