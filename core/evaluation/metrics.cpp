#include "core/evaluation/metrics.h"

#include "core/common/error.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace beamscope {
namespace {

/// What Python splits at: Unicode's spaces and the four ASCII separators.
QString withPlainSpaces(QString text) {
    for (QChar& character : text)
        if (character.isSpace() || (character.unicode() >= 0x1c && character.unicode() <= 0x1f))
            character = ' ';
    return text;
}

Reference::Windows sortedWindows(const QList<uint>& symbols) {
    Reference::Windows windows(symbols.size());
    for (qsizetype start = 0; start < symbols.size(); ++start)
        std::copy_n(symbols.begin() + start, std::min<qsizetype>(6, symbols.size() - start), windows[start].begin());
    std::ranges::sort(windows);
    return windows;
}

Reference::Windows characterWindows(const QString& text) {
    QList<uint> symbols = withPlainSpaces(text).remove(' ').toUcs4();
    for (uint& symbol : symbols)
        ++symbol; // zero is the padding
    return sortedWindows(symbols);
}

NgramCounts countNgrams(const Reference::Windows& output, const Reference::Windows& reference, int order) {
    NgramCounts counts{.output = std::max(0, static_cast<int>(output.size()) - order + 1),
                       .reference = std::max(0, static_cast<int>(reference.size()) - order + 1)};
    for (auto a = output.begin(), b = reference.begin(); a != output.end() && b != reference.end();) {
        const auto [inA, inB] = std::mismatch(a->begin(), a->begin() + order, b->begin());
        if (inA == a->begin() + order) {
            counts.matches += (*a)[order - 1] != 0 ? 1 : 0;
            ++a;
            ++b;
        } else {
            ++(*inA < *inB ? a : b);
        }
    }
    return counts;
}

double shareOf(int part, int whole) {
    return whole > 0 ? static_cast<double>(part) / whole : 0;
}

} // namespace

QString nameOf(BleuTokenizer tokenizer) {
    return tokenizer == BleuTokenizer::Chinese ? "zh" : "13a";
}

BleuTokenizer bleuTokenizerNamed(const QString& name) {
    if (name != "13a" && name != "zh")
        throw UsageError(QString("BLEU's tokenizer must be 13a or zh, not \"%1\".").arg(name));
    return name == "zh" ? BleuTokenizer::Chinese : BleuTokenizer::Standard;
}

QStringList bleuWords(QString text, BleuTokenizer tokenizer) {
    // sacreBLEU means U+20000 to U+2A6D6 where it takes U+2001 to U+2A6D. Equal scores need the same slip.
    static const QRegularExpression chinese(R"(([\x{2001}-\x{2a6d}\x{2e80}-\x{2fdf}\x{2ff0}-\x{303f}\x{3100}-\x{312f})"
                                            R"(\x{31a0}-\x{31ef}\x{3200}-\x{4db5}\x{4e00}-\x{9fbb}\x{f900}-\x{fa2d})"
                                            R"(\x{fa30}-\x{fa6a}\x{fa70}-\x{fad9}\x{fe10}-\x{fe1f}\x{fe30}-\x{fe4f})"
                                            R"(\x{ff00}-\x{ffef}]))");
    static const QRegularExpression symbol(R"(([{-~\[-`!-&(-+:-@/]))");
    static const QRegularExpression stopAfterText("([^0-9])([.,])");
    static const QRegularExpression stopBeforeText("([.,])([^0-9])");
    static const QRegularExpression dashAfterDigit("([0-9])(-)");

    if (tokenizer == BleuTokenizer::Chinese) {
        text = withPlainSpaces(text).trimmed().replace(chinese, R"( \1 )");
    } else {
        text.remove("<skipped>")
            .replace("&quot;", "\"")
            .replace("&amp;", "&")
            .replace("&lt;", "<")
            .replace("&gt;", ">");
        text = ' ' + withPlainSpaces(text) + ' ';
    }
    text.replace(symbol, R"( \1 )").replace(stopAfterText, R"(\1 \2 )").replace(stopBeforeText, R"( \1 \2)");
    return text.replace(dashAfterDigit, R"(\1 \2 )").split(' ', Qt::SkipEmptyParts);
}

MetricCounts& MetricCounts::operator+=(const MetricCounts& other) {
    const auto add = [](auto& sums, const auto& more) {
        for (std::size_t n = 0; n < sums.size(); ++n) {
            sums[n].output += more[n].output;
            sums[n].reference += more[n].reference;
            sums[n].matches += more[n].matches;
        }
    };
    add(words, other.words);
    add(characters, other.characters);
    sentences += other.sentences;
    lengthDifference += other.lengthDifference;
    return *this;
}

double MetricCounts::bleu() const {
    if (words.front().matches == 0 || words.back().output == 0)
        return 0;
    double logPrecision = 0;
    double smoothing = 1;
    for (const NgramCounts& order : words) {
        if (order.matches == 0)
            smoothing /= 2;
        logPrecision += std::log((order.matches > 0 ? order.matches : smoothing) / order.output) / 4;
    }
    const double logBrevity = std::min(0.0, 1 - shareOf(words[0].reference, words[0].output));
    return 100 * std::exp(logBrevity + logPrecision);
}

double MetricCounts::chrf() const {
    double precision = 0;
    double recall = 0;
    int orders = 0;
    for (const NgramCounts& order : characters) {
        precision += shareOf(order.matches, order.output);
        recall += shareOf(order.matches, order.reference);
        orders += order.output > 0 && order.reference > 0 ? 1 : 0;
    }
    return recall > 0 ? 100 * 5 * precision * recall / (4 * precision + recall) / orders : 0;
}

double MetricCounts::meanLength() const {
    return shareOf(words[0].output, sentences);
}

double MetricCounts::meanReferenceLength() const {
    return shareOf(words[0].reference, sentences);
}

double MetricCounts::meanLengthDifference() const {
    return shareOf(lengthDifference, sentences);
}

double MetricCounts::lengthRatio() const {
    return shareOf(words[0].output, words[0].reference);
}

Reference::Reference(const QString& text, BleuTokenizer tokenizer)
    : tokenizer_(tokenizer), characters_(characterWindows(text)) {
    QList<uint> ids;
    for (const QString& word : bleuWords(text, tokenizer)) {
        if (!wordIds_.contains(word))
            wordIds_.insert(word, wordIds_.size() + 1);
        ids << wordIds_.value(word);
    }
    words_ = sortedWindows(ids);
}

MetricCounts Reference::score(const QString& output) const {
    QList<uint> ids;
    for (const QString& word : bleuWords(output, tokenizer_))
        ids << wordIds_.value(word, wordIds_.size() + 1);
    const Windows words = sortedWindows(ids);
    const Windows characters = characterWindows(output);

    MetricCounts counts{.sentences = 1};
    for (int n = 0; n < counts.words.size(); ++n)
        counts.words[n] = countNgrams(words, words_, n + 1);
    for (int n = 0; n < counts.characters.size(); ++n)
        if (characters_.size() > n) // sacreBLEU skips an order that the reference is too short for
            counts.characters[n] = countNgrams(characters, characters_, n + 1);
    counts.lengthDifference = std::abs(counts.words[0].output - counts.words[0].reference);
    return counts;
}

} // namespace beamscope
