#include "core/text/icu_message.h"

#include <unicode/messagepattern.h>

#include <memory>

namespace beamscope {
namespace {

/// ICU's parser calls itself for each level, and no message is this deep.
constexpr int kMostMessageBraces = 200;

/// Null unless the text is a valid message.
std::unique_ptr<icu::MessagePattern> parseMessage(const QString& message) {
    if (const qsizetype braces = message.count('{'); braces < 2 || braces > kMostMessageBraces)
        return {};
    UErrorCode status = U_ZERO_ERROR;
    auto pattern = std::make_unique<icu::MessagePattern>(
        icu::UnicodeString(QStringView(message).utf16(), static_cast<int>(message.size())), nullptr, status);
    return U_SUCCESS(status) ? std::move(pattern) : nullptr;
}

bool isChoice(const icu::MessagePattern::Part& part) {
    return part.getArgType() == UMSGPAT_ARG_TYPE_SELECT || UMSGPAT_ARG_TYPE_HAS_PLURAL_STYLE(part.getArgType());
}

Span spanOfPart(const icu::MessagePattern::Part& part) {
    return {part.getIndex(), part.getLimit()};
}

} // namespace

std::optional<MessageChoice> findMessageChoice(const QString& message) {
    const auto pattern = parseMessage(message);
    for (int start = 0; pattern && start < pattern->countParts(); ++start) {
        const icu::MessagePattern::Part& opening = pattern->getPart(start);
        if (!isChoice(opening))
            continue;
        const int end = pattern->getLimitPartIndex(start);
        MessageChoice choice{{opening.getIndex(), pattern->getPart(end).getLimit()},
                             opening.getArgType() == UMSGPAT_ARG_TYPE_SELECT   ? MessageChoice::Select
                             : opening.getArgType() == UMSGPAT_ARG_TYPE_PLURAL ? MessageChoice::Plural
                                                                               : MessageChoice::Ordinal,
                             spanOfPart(pattern->getPart(start + 1)).of(message)};
        for (int i = start; i < end; ++i) {
            if (pattern->getPartType(i) == UMSGPAT_PART_TYPE_ARG_SELECTOR) {
                choice.branches.push_back({spanOfPart(pattern->getPart(i))});
            } else if (pattern->getPartType(i) == UMSGPAT_PART_TYPE_MSG_START) {
                choice.branches.back().text.start = pattern->getPart(i).getLimit();
                i = pattern->getLimitPartIndex(i);
                choice.branches.back().text.end = pattern->getPatternIndex(i);
            }
        }
        return choice;
    }
    return {};
}

std::vector<Span> findMessageTexts(const QString& message) {
    const auto pattern = parseMessage(message);
    std::vector<Span> texts;
    int start = 0;
    for (int i = 0; pattern && i < pattern->countParts(); ++i) {
        const icu::MessagePattern::Part& part = pattern->getPart(i);
        const UMessagePatternPartType type = part.getType();
        if (type == UMSGPAT_PART_TYPE_MSG_START || (type == UMSGPAT_PART_TYPE_ARG_LIMIT && isChoice(part)))
            start = part.getLimit();
        else if (type == UMSGPAT_PART_TYPE_MSG_LIMIT || isChoice(part))
            texts.push_back({start, part.getIndex()});
    }
    return texts.size() > 1 ? texts : std::vector<Span>();
}

} // namespace beamscope
