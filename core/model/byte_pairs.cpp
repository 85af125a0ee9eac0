#include "core/model/byte_pairs.h"

#include "core/common/files.h"
#include "core/model/byte_pieces.h"
#include "core/model/tokenizer_json.h"

#include <queue>

namespace beamscope {
namespace {

/// Byte-level pieces are named with a visible character for each byte: its own, or else the next from U+0100 on.
constexpr std::array<char16_t, 256> kByteLetters = [] {
    std::array<char16_t, 256> letters{};
    char16_t spare = 256;
    for (char16_t byte = 0; byte < 256; ++byte)
        letters[byte] = (byte > 32 && byte < 127) || (byte > 160 && byte != 173) ? byte : spare++;
    return letters;
}();

QByteArray bytesNamed(const QString& name) {
    QByteArray bytes;
    for (const QChar letter : name)
        bytes += static_cast<char>(letter.unicode() < 256
                                       ? letter.unicode()
                                       : std::ranges::find(kByteLetters, letter.unicode()) - kByteLetters.begin());
    return bytes;
}

std::uint64_t pairKey(Token left, Token right) {
    return static_cast<std::uint64_t>(left) << 32U | static_cast<std::uint32_t>(right);
}

} // namespace

BytePairs::BytePairs(const QString& path, int rows) : BytePairs(Config(path, readJson(path)), rows) {}

BytePairs::BytePairs(const Config& file, int rows) : pretokenizer_(file) {
    if (!file["model"]["merges"].isArray() || !file["model"]["continuing_subword_prefix"].toString().isEmpty())
        file.fail("its model is not the BPE of a language model");
    readPieces(file, rows);
    readAdded(file, rows);
    readMerges(file);
    const bool fallback = file["model"]["byte_fallback"].toBool();
    for (int byte = 0; byte < 256; ++byte)
        byteIds_[byte] = pretokenizer_.byteLevel() ? ids_.value(QChar(kByteLetters[byte]), kNoToken)
                         : fallback                ? ids_.value(QString::asprintf("<0x%02X>", byte), kNoToken)
                                                   : kNoToken;
    unknown_ = ids_.value(file["model"]["unk_token"].toString(), kNoToken);
    wholeWordsFirst_ = file["model"]["ignore_merges"].toBool();
    for (const QJsonValue step : tokenizerSteps(file["post_processor"], "processors"))
        firstPiece_ += step["single"][0]["SpecialToken"]["id"].toString();
}

void BytePairs::readPieces(const Config& file, int rows) {
    const QJsonObject table = file["model"]["vocab"].toObject();
    ids_.reserve(table.size());
    for (auto it = table.begin(); it != table.end(); ++it) {
        const Token id = it.value().toInt(-1);
        if (id < 0 || id >= rows)
            file.fail("the vocabulary has more pieces than the weights have rows");
        const QString name = it.key();
        ids_.insert(name, id);
        pieces_.resize(std::max<std::size_t>(pieces_.size(), id + 1));
        pieces_[id] = pretokenizer_.byteLevel() ? pieceOfBytes(bytesNamed(name))
                      : isBytePiece(name)       ? pieceOfBytes(bytesOfPieces(name))
                                                : name;
    }
    controls_.resize(pieces_.size());
}

void BytePairs::readAdded(const Config& file, int rows) {
    for (const QJsonValue added : file["added_tokens"].toArray()) {
        const Token id = added["id"].toInt(-1);
        const QString text = added["content"].toString();
        if (id < 0 || id >= rows || text.isEmpty())
            continue;
        ids_.insert(text, id);
        pieces_.resize(std::max<std::size_t>(pieces_.size(), id + 1));
        controls_.resize(pieces_.size());
        pieces_[id] = text;
        // Some that steer a model, such as <think>, are not marked as special.
        controls_[id] = added["special"].toBool() || (text.startsWith('<') && text.endsWith('>'));
        allAdded_[text.front()] << text;
        if (!controls_[id])
            plainAdded_[text.front()] << text;
    }
    for (Added* added : {&allAdded_, &plainAdded_})
        for (QStringList& texts : *added)
            std::ranges::stable_sort(texts, std::greater(), &QString::size);
}

void BytePairs::readMerges(const Config& file) {
    const QJsonArray merges = file["model"]["merges"].toArray();
    merges_.reserve(merges.size());
    for (int rank = 0; const QJsonValue merge : merges) {
        const QStringList sides =
            merge.isString() ? merge.toString().split(' ') : QStringList{merge[0].toString(), merge[1].toString()};
        const Token left = ids_.value(sides.front(), kNoToken);
        const Token right = ids_.value(sides.back(), kNoToken);
        const Token made = ids_.value(sides.front() + sides.back(), kNoToken);
        if (sides.size() != 2 || std::min({left, right, made}) == kNoToken)
            file.fail("it merges pieces that it does not have");
        if (!controls_[made])
            merges_.try_emplace(pairKey(left, right), Merge{rank++, made});
    }
}

std::vector<Token> BytePairs::promptTokens(const QString& text, Place place) const {
    std::vector<Token> tokens;
    for (const Part& part : split(text, allAdded_, place))
        tokens.push_back(part.id);
    return tokens;
}

std::vector<Splitter::Part> BytePairs::split(const QString& text, const Added& added, Place place) const {
    std::vector<Part> parts;
    const auto addText = [&](Span stretch) {
        const Rewrite normal = pretokenizer_.normalised(stretch.of(text), place);
        for (const Span word : pretokenizer_.wordsOf(normal.text())) {
            for (Part& part : merged(lettersOf(word.of(normal.text())))) {
                part.span = normal.backward(part.span.moved(word.start)).moved(stretch.start);
                parts.push_back(std::move(part));
            }
        }
    };
    int start = 0;
    for (int at = 0; at < text.size(); ++at) {
        const QStringList texts = added.value(text[at]);
        const auto found = std::ranges::find_if(
            texts, [&](const QString& one) { return QStringView(text).sliced(at).startsWith(one); });
        if (found == texts.end())
            continue;
        addText({start, at});
        start = at + static_cast<int>(found->size());
        parts.push_back({ids_.value(*found), {at, start}});
        at = start - 1;
        place = Place::AfterControl;
    }
    addText({start, static_cast<int>(text.size())});
    return parts;
}

std::vector<Splitter::Part> BytePairs::lettersOf(const QString& word) const {
    const QByteArray bytes = word.toUtf8();
    if (wholeWordsFirst_) {
        QString name;
        for (const unsigned char byte : bytes)
            name += QChar(kByteLetters[byte]);
        if (const Token id = idOf(pretokenizer_.byteLevel() ? name : word); id != kNoToken && !controls_[id])
            return {{id, spanOf(word)}};
    }
    const std::vector<int> positions = utf16Positions(bytes);
    std::vector<Part> parts;
    for (int first = 0, end = 1; first < bytes.size(); ++end) {
        if (positions[end] == positions[first])
            continue;
        const Span character{positions[first], positions[end]};
        const Token whole = pretokenizer_.byteLevel() ? kNoToken : idOf(character.of(word));
        if (whole != kNoToken)
            parts.push_back({whole, character});
        for (int at = first; at < end && whole == kNoToken; ++at)
            if (const Token id = byteIds_[static_cast<unsigned char>(bytes[at])]; id != kNoToken)
                parts.push_back({id, {positions[at], positions[at + 1]}});
            else if (unknown_ != kNoToken && at == first)
                parts.push_back({unknown_, character, character.of(word)});
        first = end;
    }
    return parts;
}

/// Always merges the pair that was learnt first, and of those the leftmost.
std::vector<Splitter::Part> BytePairs::merged(std::vector<Part> parts) const {
    const auto count = static_cast<int>(parts.size());
    std::vector<int> next(count);
    std::vector<int> previous(count);
    const auto mergeAt = [&](int left) {
        const bool paired = left >= 0 && parts[left].id != kNoToken && next[left] < count;
        const auto found = paired ? merges_.find(pairKey(parts[left].id, parts[next[left]].id)) : merges_.end();
        return found == merges_.end() ? Merge{-1, kNoToken} : found->second;
    };
    std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>> waiting;
    const auto offer = [&](int left) {
        if (const int rank = mergeAt(left).rank; rank >= 0)
            waiting.emplace(rank, left);
    };
    for (int i = 0; i < count; ++i) {
        next[i] = i + 1;
        previous[i] = i - 1;
        offer(i);
    }
    while (!waiting.empty()) {
        const auto [rank, left] = waiting.top();
        waiting.pop();
        const Merge merge = mergeAt(left);
        if (merge.rank != rank) // one of the two has been merged since
            continue;
        const int right = next[left];
        parts[left] = {merge.made, {parts[left].span.start, parts[right].span.end}};
        parts[right].id = kNoToken;
        if ((next[left] = next[right]) < count)
            previous[next[left]] = left;
        offer(previous[left]);
        offer(left);
    }
    std::erase_if(parts, [](const Part& part) { return part.id == kNoToken; });
    return parts;
}

} // namespace beamscope
