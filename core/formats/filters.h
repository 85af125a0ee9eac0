#pragma once

#include "core/formats/pass.h"

namespace beamscope {

// One for each line of the registry in format.cpp.

QString plainText(const SourceFile& file);
QString pdfText(const SourceFile& file);

QByteArray filterMarkdown(const SourceFile& file, Pass& pass);
QByteArray filterHtml(const SourceFile& file, Pass& pass);
QByteArray filterDocx(const SourceFile& file, Pass& pass);
QByteArray filterOdt(const SourceFile& file, Pass& pass);
QByteArray filterSubtitles(const SourceFile& file, Pass& pass);
QByteArray filterPo(const SourceFile& file, Pass& pass);
QByteArray filterXliff(const SourceFile& file, Pass& pass);
QByteArray filterJson(const SourceFile& file, Pass& pass);
QByteArray filterCsv(const SourceFile& file, Pass& pass);
QByteArray filterTsv(const SourceFile& file, Pass& pass);

} // namespace beamscope
