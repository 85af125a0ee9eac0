#include "core/model/pretokenizer.h"

#include "core/model/tokenizer_json.h"
#include "core/text/matching.h"

namespace beamscope {
namespace {

/// What "ByteLevel" cuts at: GPT-2's pattern.
constexpr auto kByteLevelWords = R"('s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+)";

[[noreturn]] void refuseStep(const Config& file, const QJsonValue& step) {
    file.fail(QString("its step \"%1\" is not supported").arg(step["type"].toString().left(40)));
}

} // namespace

Pretokenizer::Pretokenizer(const Config& file) {
    for (const QJsonValue step : tokenizerSteps(file["normalizer"], "normalizers"))
        readNormaliser(step, file);
    for (const QJsonValue step : tokenizerSteps(file["pre_tokenizer"], "pretokenizers"))
        readCut(step, file);
}

void Pretokenizer::readNormaliser(const QJsonValue& step, const Config& file) {
    if (step["type"] == "NFC")
        composes_ = true;
    else if (step["type"] == "Replace" && step["pattern"]["String"] == " " && step["content"] == "▁")
        marksSpaces_ = true;
    else if (step["type"] == "Prepend" && step["prepend"] == "▁")
        spaceFirst_ = spaceAfterControl_ = spaceBeforeSpace_ = true;
    else
        refuseStep(file, step);
}

void Pretokenizer::readCut(const QJsonValue& step, const Config& file) {
    using enum Cut::Kind;
    const QString behaviour = step["behavior"].toString();
    if (step["type"] == "ByteLevel") {
        byteLevel_ = true;
        spaceFirst_ = spaceAfterControl_ = step["add_prefix_space"].toBool();
        if (step["use_regex"].toBool(true))
            addCut(kByteLevelWords, Apart, file);
    } else if (step["type"] == "Metaspace") {
        const QString scheme =
            step["prepend_scheme"].toString(step["add_prefix_space"].toBool(true) ? "always" : "never");
        marksSpaces_ = true;
        spaceFirst_ = scheme != "never";
        spaceAfterControl_ = scheme == "always";
        if (step["split"].toBool(true))
            addCut("▁", WithNext, file);
    } else if (step["type"] == "Digits") {
        addCut(step["individual_digits"].toBool() ? R"(\p{N})" : R"(\p{N}+)", Apart, file);
    } else if (const bool inverted = step["invert"].toBool();
               step["type"] == "Split" &&
               (behaviour == "Isolated" || behaviour == (inverted ? "Removed" : "MergedWithPrevious"))) {
        addCut(step["pattern"]["Regex"].toString(QRegularExpression::escape(step["pattern"]["String"].toString())),
               behaviour == "Isolated" ? Apart
               : inverted              ? Only
                                       : WithPrevious,
               file);
    } else {
        refuseStep(file, step);
    }
}

void Pretokenizer::addCut(const QString& pattern, Cut::Kind kind, const Config& file) {
    cuts_.push_back({QRegularExpression(pattern, QRegularExpression::UseUnicodePropertiesOption), kind});
    if (!cuts_.back().pattern.isValid())
        file.fail("it has a pattern that cannot be read");
}

Rewrite Pretokenizer::normalised(const QString& text, Place place) const {
    const QString space = marksSpaces_ ? "▁" : " ";
    std::vector<Replacement> changes;
    const bool spaced = place == Place::First ? spaceFirst_ : place == Place::AfterControl && spaceAfterControl_;
    if (spaced && !text.isEmpty() && (spaceBeforeSpace_ || !text.startsWith(' ')))
        changes.push_back({{0, 0}, space});
    QString marked = text;
    marked.replace(' ', space);
    if (!composes_ || marked == marked.normalized(QString::NormalizationForm_C))
        return {marked, std::move(changes)};
    static const QRegularExpression character(R"(\X)");
    for (const QRegularExpressionMatch& one : character.globalMatch(marked))
        if (const QString composed = one.captured().normalized(QString::NormalizationForm_C);
            composed != one.captured())
            changes.push_back({spanOf(one), composed});
    return {marked, std::move(changes)};
}

std::vector<Span> Pretokenizer::wordsOf(const QString& text) const {
    std::vector<Span> words{spanOf(text)};
    for (const auto& [pattern, kind] : cuts_) {
        std::vector<Span> parts;
        for (const Span word : words) {
            int start = word.start;
            const auto cutAt = [&](int end, bool kept) {
                if (const Span part{std::exchange(start, end), end}; kept && part.length() > 0)
                    parts.push_back(part);
            };
            for (const QRegularExpressionMatch& match : pattern.globalMatch(word.of(text))) {
                if (kind != Cut::Kind::WithPrevious)
                    cutAt(word.start + spanOf(match).start, kind != Cut::Kind::Only);
                if (kind != Cut::Kind::WithNext)
                    cutAt(word.start + spanOf(match).end, true);
            }
            cutAt(word.end, kind != Cut::Kind::Only);
        }
        words = std::move(parts);
    }
    return words;
}

} // namespace beamscope
