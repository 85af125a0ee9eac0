#include "core/storage/n_best_fields.h"

#include "core/common/error.h"
#include "core/model/model.h"
#include "core/text/words.h"

#include <algorithm>
#include <numeric>

namespace beamscope {
namespace {

constexpr QChar kPieceMark(0x2581);

/// Punctuation and scripts without spaces get tokens of their own, so that each word has its own coverage.
QStringList cutIntoWords(const QStringList& tokens) {
    const QString text = splitOfTokens(tokens).text;
    QStringList words;
    int end = -1;
    for (const Span span : findWords(text))
        words << (std::exchange(end, span.end) == span.start ? "" : " ") + span.of(text);
    return words;
}

} // namespace

QStringList spacedTokens(QStringList tokens) {
    if (tokens.endsWith("</s>"))
        tokens.removeLast();
    const bool marked = tokens.join(QString()).contains(kPieceMark);
    bool starts = true;
    for (QString& token : tokens) {
        const bool goesOn = marked || token.endsWith("@@");
        token = marked ? token.replace(kPieceMark, ' ') : token.chopped(goesOn ? 2 : 0);
        if (std::exchange(starts, !goesOn) && !token.startsWith(' '))
            token.prepend(' ');
    }
    return tokens;
}

void setTokenScores(NBest::Item& item, std::vector<double> logProbs) {
    item.logProb = std::accumulate(logProbs.begin(), logProbs.end(), 0.0);
    if (logProbs.size() == item.tokens.size() || logProbs.size() == item.length()) {
        logProbs.resize(item.length());
        item.logProbs = std::move(logProbs);
    }
}

void setAttention(NBest::Item& item, AttentionRows rows, int sources) {
    if (rows.size() != item.tokens.size() && rows.size() != item.length())
        throw Error(QString("The hypothesis has %1 tokens, but its alignment has %2 rows. It must be printed in the "
                            "model's own pieces: give Marian --no-spm-decode, and fairseq no --remove-bpe.")
                        .arg(item.tokens.size())
                        .arg(rows.size()));
    for (std::vector<float>& row : rows) {
        if (row.size() != sources && row.size() != sources + 1)
            throw Error(QString("The source has %1 tokens, but the alignment has %2 columns. The source must be given "
                                "in the model's own pieces, with spaces between them.")
                            .arg(sources)
                            .arg(row.size()));
        if (row.size() == sources)
            continue;
        row.pop_back();
        if (const float sum = std::accumulate(row.begin(), row.end(), 0.0F); sum > 0)
            for (float& weight : row)
                weight /= sum;
    }
    rows.resize(item.length(), std::vector<float>(sources));
    item.attention = std::move(rows);
}

NBest completed(NBest list) {
    if (!list.aligned()) {
        list.source = cutIntoWords(list.source);
        for (NBest::Item& item : list.items) {
            item.attention.clear();
            if (item.logProbs.empty())
                item.tokens = cutIntoWords(item.tokens);
        }
    }
    if (list.source.isEmpty() || list.source.size() > kMaxSourcePieces)
        throw Error(
            QString("The source must have 1 to %1 tokens, not %2.").arg(kMaxSourcePieces).arg(list.source.size()));
    if (list.items.empty() || list.items.size() > kMaxBeam)
        throw Error(QString("A sentence must have 1 to %1 hypotheses, not %2.").arg(kMaxBeam).arg(list.items.size()));
    for (const NBest::Item& item : list.items)
        if (item.length() == 0 || item.length() > kMaxOutputTokens)
            throw Error(
                QString("A hypothesis must have 1 to %1 tokens, not %2.").arg(kMaxOutputTokens).arg(item.length()));
    if (list.weights() > NBest::kMostWeights)
        throw Error(QString("The tokens of all hypotheses times those of the source make %1, and the limit is %2. "
                            "Keep fewer hypotheses.")
                        .arg(list.weights())
                        .arg(NBest::kMostWeights));
    return list;
}

} // namespace beamscope
