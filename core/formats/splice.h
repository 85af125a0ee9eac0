#pragma once

#include "core/formats/format.h"
#include "core/text/matching.h"
#include "core/text/text_file.h"

#include <map>

namespace beamscope {

/// A text file with some stretches replaced. Everything else stays as it is, down to the encoding and the line ends.
class Splice {
public:
    /// The first group of `declaration` finds the name of the encoding, in a format that gives it. Throws as
    /// decodeText() does.
    Splice(const QString& name, const QByteArray& bytes, const QString& encoding, const QString& declaration = {});
    explicit Splice(const SourceFile& file, const QString& declaration = {})
        : Splice(file.name, file.bytes, file.options.encoding, declaration) {}

    /// As it was read.
    const QString& source() const { return decoded_.text; }
    const QString& encoding() const { return decoded_.encoding; }
    /// That of its first line.
    const QString& lineEnd() const { return lineEnd_; }
    /// From 1. Quick for positions that grow.
    int lineAt(int position) const;
    /// "Line 3 of NAME " and the rest of the sentence.
    Error errorAt(int position, const QString& complaint) const;

    /// Takes the place of earlier replacements within the span. Insertions at one place keep their order.
    void replace(Span span, const QString& text);
    void insert(int position, const QString& text) { replace({position, position}, text); }
    void prepend(const QString& text) { replacements_[{0, 0}].prepend(text); }
    bool changed() const { return !replacements_.empty(); }

    /// A stretch of the source, with the replacements within it.
    QString text(Span span) const;
    /// The file. If its encoding cannot hold the new text, it becomes UTF-8 and says so.
    QByteArray bytes() const;

private:
    QString name_;
    QByteArray original_;
    QString declaration_;
    DecodedText decoded_;
    QString lineEnd_;
    std::map<std::pair<int, int>, QString> replacements_; ///< by start and end
    mutable std::pair<int, int> lastLine_{0, 1};          ///< a position and its line
};

/// The lines of a text, without their ends, which may be of any system.
std::vector<Span> lineSpans(const QString& text);

} // namespace beamscope
