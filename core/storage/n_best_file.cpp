#include "core/storage/n_best_file.h"

#include "core/common/error.h"
#include "core/common/files.h"
#include "core/storage/n_best_fields.h"
#include "core/storage/n_best_json.h"
#include "core/text/text_file.h"

#include <QFile>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace beamscope {
namespace {

constexpr qint64 kMaxNBestBytes = qint64{256} << 20;

const QRegularExpression& nBestLineStart(NBestFormat format) {
    static const QRegularExpression moses(R"(^(\d{1,9}) \|\|\| .*\|\|\|)", QRegularExpression::MultilineOption);
    static const QRegularExpression fairseq(R"(^[SHPA]-(\d{1,9})\t)", QRegularExpression::MultilineOption);
    return format == NBestFormat::Moses ? moses : fairseq;
}

QStringList wordsOfField(const QString& field) {
    static const QRegularExpression blanks("[ \\t]+"); // other spaces may be tokens
    return field.split(blanks, Qt::SkipEmptyParts);
}

double printedNumber(const QString& text) {
    bool valid = false;
    const double value = text.toDouble(&valid);
    if (!valid || !std::isfinite(value) || std::abs(value) > 1e9)
        throw Error(QString("\"%1\" stands where a number should.").arg(text.left(40)));
    return value;
}

std::vector<double> printedNumbers(const QString& field, double factor = 1) {
    std::vector<double> numbers;
    for (const QString& word : wordsOfField(field))
        numbers.push_back(factor * printedNumber(word));
    return numbers;
}

/// Links such as "0-0 2-1" from source to target, or for each target token its weights with commas between.
void readAlignment(NBest::Item& item, const QString& field, int sources) {
    static const QRegularExpression link(R"(^(\d{1,4})-(\d{1,4})$)");
    const QStringList words = wordsOfField(field);
    AttentionRows rows;
    if (field.contains(',')) {
        for (const QString& word : words) {
            rows.emplace_back();
            for (const QString& weight : word.split(','))
                rows.back().push_back(static_cast<float>(std::clamp(printedNumber(weight), 0.0, 1.0)));
        }
    } else {
        if (qint64{item.length()} * sources > NBest::kMostWeights)
            throw Error("The sentence is too long.");
        rows.assign(item.length(), std::vector<float>(sources + 1)); // Marian links the end tokens too
        for (const QString& word : words) {
            const QRegularExpressionMatch match = link.match(word);
            if (!match.hasMatch() || match.captured(1).toInt() > sources || match.captured(2).toInt() >= item.length())
                throw Error(QString("\"%1\" is no link between %2 source tokens and %3 target tokens. Both must be "
                                    "given in the tokens that were aligned.")
                                .arg(word.left(40), QString::number(sources), QString::number(item.tokens.size())));
            rows[match.captured(2).toInt()][match.captured(1).toInt()] = 1;
        }
    }
    setAttention(item, std::move(rows), sources);
}

/// Moses: id, text, features, total, phrases, links. Marian: id, text, alignment, word scores, features, total.
/// Only the id, the text, the features and the total are always there.
void readMosesLine(NBest& list, const QString& line) {
    static const QRegularExpression marianScore(R"((?:^| )F\d+= ?(\S+))");
    const QStringList fields = line.split("|||");
    const auto features = std::find_if(fields.begin() + 2, fields.end() - 1, [](const QString& field) {
        return field.contains(QRegularExpression("[A-Za-z]\\w*[=:]")) && !field.contains("WordScores=");
    });
    if (features == fields.end() - 1)
        throw Error("It lacks the features and the total score.");
    NBest::Item& item = list.items.emplace_back(NBest::Item{spacedTokens(wordsOfField(fields[1]))});
    const int sources = static_cast<int>(list.source.size());
    if (!marianScore.match(*features).hasMatch()) {
        list.system = "Moses";
        item.logProb = printedNumber(features[1].trimmed());
        if (const QString& last = fields.back();
            fields.end() - features > 2 && last.contains('-') && !last.contains('='))
            readAlignment(item, last, sources);
        return;
    }
    list.system = "Marian";
    for (const QRegularExpressionMatch& score : marianScore.globalMatch(*features)) // the total is divided by a length
        item.logProb += printedNumber(score.captured(1));
    for (auto field = fields.begin() + 2; field != features; ++field) {
        if (field->contains("WordScores="))
            setTokenScores(item, printedNumbers(field->section('=', 1)));
        else
            readAlignment(item, *field, sources);
    }
}

void readFairseqLine(NBest& list, const QString& line) {
    list.system = "fairseq";
    const QString field = line.section('\t', line.startsWith('H') ? 2 : 1);
    if (line.startsWith('S'))
        list.source = list.source.isEmpty() ? spacedTokens(wordsOfField(field)) : list.source;
    else if (line.startsWith('H')) // its score is a mean over the tokens, which the P line then replaces
        list.items.push_back({spacedTokens(wordsOfField(field)), true, NAN});
    else if (list.items.empty())
        throw Error("It comes before its hypothesis.");
    else if (line.startsWith('P'))
        setTokenScores(list.items.back(), printedNumbers(field, std::numbers::ln2)); // fairseq prints base 2
    else
        readAlignment(list.items.back(), field, static_cast<int>(list.source.size()));
}

} // namespace

std::optional<NBestFormat> NBestFile::formatOf(const QString& path) {
    QFile file(path);
    const QString head = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.read(1 << 18)).trimmed() : QString();
    static const QRegularExpression json(R"(\A\{\s*"n_best"\s*:)");
    if (json.match(head).hasMatch())
        return NBestFormat::Json;
    if (nBestLineStart(NBestFormat::Moses).match(head).capturedStart() == 0)
        return NBestFormat::Moses;
    if (head.contains(QRegularExpression("^H-\\d+\\t-?[\\d.]+", QRegularExpression::MultilineOption)))
        return NBestFormat::Fairseq;
    return std::nullopt;
}

NBestFile::NBestFile(const QString& path, const QString& sourcePath) : path_(path) {
    if (const std::optional<NBestFormat> format = formatOf(path); format == NBestFormat::Json) {
        format_ = *format;
        json_ = readJson(path, kMaxNBestBytes)["n_best"].toArray();
    } else {
        lines_ = readLines(path); // first, so that a file that cannot be read is called that
        if (!format)
            throw Error(QString("%1 is no n-best list of Moses, Marian or fairseq, nor JSON that begins with "
                                "\"n_best\".")
                            .arg(path));
        format_ = *format;
    }
    std::map<int, std::vector<int>> byId; // fairseq prints its sentences by length
    for (int line = 0; line < lines_.size(); ++line) {
        if (const QRegularExpressionMatch match = nBestLineStart(format_).match(lines_[line]); match.hasMatch())
            byId[match.captured(1).toInt()].push_back(line);
        else if (format_ == NBestFormat::Moses && !lines_[line].trimmed().isEmpty())
            throw Error(QString("%1, line %2: It does not begin with a number and |||, or is cut off.")
                            .arg(path)
                            .arg(line + 1));
    }
    sentences_.assign(byId.begin(), byId.end());
    if (count() == 0)
        throw Error(QString("%1 holds no sentences.").arg(path));
    if (format_ == NBestFormat::Json || (format_ == NBestFormat::Fairseq && sourcePath.isEmpty()))
        return;
    if (sourcePath.isEmpty())
        throw UsageError(
            QString("%1 does not hold its source sentences. Name the file that was translated.").arg(path));
    sources_ = readLines(sourcePath);
    if (sentences_.back().first >= sources_.size())
        throw Error(
            QString("%1 translates line %2 of its source, but %3 has only %4.")
                .arg(path, QString::number(sentences_.back().first + 1), sourcePath, QString::number(sources_.size())));
}

NBest NBestFile::sentence(int index) const {
    QString place = QString("sentence %1").arg(index + 1);
    try {
        if (format_ == NBestFormat::Json)
            return nBestFromJson(CheckedJson(json_[index]));
        const auto& [id, lines] = sentences_[index];
        NBest list{.source = spacedTokens(wordsOfField(sources_.value(id)))};
        for (const int line : lines) {
            place = QString("line %1").arg(line + 1);
            (format_ == NBestFormat::Moses ? readMosesLine : readFairseqLine)(list, lines_[line]);
            if (list.items.size() > kMaxBeam || list.weights() > NBest::kMostWeights)
                break; // to be refused below, before it takes more memory
        }
        if (std::ranges::any_of(list.items, [](const NBest::Item& item) { return std::isnan(item.logProb); }))
            throw Error("A hypothesis lacks its line of scores, which begins with P-.");
        return completed(std::move(list));
    } catch (const Error& error) {
        throw Error(QString("%1, %2: %3").arg(path_, place, error.what()));
    }
}

} // namespace beamscope
