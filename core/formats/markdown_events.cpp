#include "core/formats/markdown_events.h"

#include "core/common/error.h"

#include <md4c.h>

namespace beamscope {
namespace {

class MarkdownParser {
public:
    explicit MarkdownParser(const QString& text) : utf8_(text.toUtf8()) {
        positions_.reserve(utf8_.size() + 1);
        int position = 0;
        for (const unsigned char byte : std::as_const(utf8_)) {
            positions_.push_back(position);
            position += byte >= 0xF0 ? 2 : (byte & 0xC0U) != 0x80 ? 1 : 0;
        }
        positions_.push_back(position);
    }

    std::vector<MarkdownBlock> parse() {
        // Bare addresses are left to the text layer, which finds them in every format.
        const MD_PARSER parser{
            .flags = MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_TASKLISTS,
            .enter_block = [](MD_BLOCKTYPE type, void*, void* self) { return of(self).startBlock(type); },
            .leave_block = [](MD_BLOCKTYPE, void*, void* self) { return of(self).startBlock(MD_BLOCK_P); },
            .enter_span = [](MD_SPANTYPE type, void*, void* self) { return of(self).span(MarkdownEvent::Enter, type); },
            .leave_span = [](MD_SPANTYPE type, void*, void* self) { return of(self).span(MarkdownEvent::Leave, type); },
            .text = [](MD_TEXTTYPE type, const char* text, MD_SIZE size,
                       void* self) { return of(self).text(type, text, size); }};
        if (md_parse(utf8_.constData(), utf8_.size(), &parser, this) != 0)
            throw Error("There is not enough memory to read this Markdown.");
        return std::move(blocks_);
    }

private:
    static MarkdownParser& of(void* self) { return *static_cast<MarkdownParser*>(self); }

    /// The items of a tight list have no paragraphs, so prose may follow the end of any block.
    int startBlock(MD_BLOCKTYPE type) {
        if (blocks_.empty() || !blocks_.back().events.empty())
            blocks_.emplace_back();
        inCodeBlock_ = type == MD_BLOCK_CODE;
        blocks_.back().kind = type == MD_BLOCK_H      ? MarkdownBlock::Heading
                              : type == MD_BLOCK_HTML ? MarkdownBlock::Html
                                                      : MarkdownBlock::Prose;
        return 0;
    }

    int span(MarkdownEvent::Kind kind, MD_SPANTYPE type) {
        const auto element = type == MD_SPAN_EM       ? MarkdownEvent::Emphasis
                             : type == MD_SPAN_STRONG ? MarkdownEvent::Strong
                             : type == MD_SPAN_DEL    ? MarkdownEvent::Struck
                             : type == MD_SPAN_A      ? MarkdownEvent::Link
                             : type == MD_SPAN_IMG    ? MarkdownEvent::Image
                                                      : MarkdownEvent::Code;
        blocks_.back().events.push_back({kind, {}, element});
        return 0;
    }

    int text(MD_TEXTTYPE type, const char* text, MD_SIZE size) {
        std::vector<MarkdownEvent>& events = blocks_.back().events;
        // What md4c makes up itself, such as the space for a line end in code, lies outside the buffer.
        const std::size_t offset =
            reinterpret_cast<std::uintptr_t>(text) - reinterpret_cast<std::uintptr_t>(utf8_.constData());
        if (type == MD_TEXT_SOFTBR || type == MD_TEXT_BR) {
            events.push_back({type == MD_TEXT_BR ? MarkdownEvent::HardBreak : MarkdownEvent::SoftBreak});
        } else if (!inCodeBlock_ && offset < positions_.size() && offset + size < positions_.size()) {
            const auto kind = type == MD_TEXT_ENTITY ? MarkdownEvent::Entity
                              : type == MD_TEXT_HTML ? MarkdownEvent::Html
                              : type == MD_TEXT_CODE ? MarkdownEvent::CodeText
                                                     : MarkdownEvent::Text;
            events.push_back({kind, {positions_[offset], positions_[offset + size]}});
        }
        return 0;
    }

    QByteArray utf8_;
    std::vector<int> positions_; ///< [bytes + 1]: where in the QString
    std::vector<MarkdownBlock> blocks_;
    bool inCodeBlock_ = false;
};

} // namespace

std::vector<MarkdownBlock> parseMarkdown(const QString& text) {
    return MarkdownParser(text).parse();
}

} // namespace beamscope
