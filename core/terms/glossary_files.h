#pragma once

#include "core/terms/term.h"

#include <vector>

namespace beamscope {

/// The terms of a TBX file, or of CSV or TSV whose first two columns, or those headed by the two languages, are source
/// and target. Throws Error, also if the file has no terms for these languages.
std::vector<Term> readGlossary(const QString& path, const QString& from, const QString& to,
                               const QString& encoding = {});

/// As CSV. Throws Error.
void writeGlossary(const QString& path, const std::vector<Term>& terms, const QString& from, const QString& to);

/// The glossary that is kept on this computer for a pair of languages. Both throw Error.
std::vector<Term> savedTerms(const QString& from, const QString& to);
void saveTerms(const std::vector<Term>& terms, const QString& from, const QString& to);

} // namespace beamscope
