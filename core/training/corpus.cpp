#include "core/training/corpus.h"

#include "core/model/network/lstm_shape.h"
#include "core/text/words.h"

#include <sentencepiece_processor.h>
#include <sentencepiece_trainer.h>

#include <algorithm>
#include <random>

namespace beamscope {
namespace {

/// Marks the word boundaries that have no space, as in Chinese.
constexpr auto kWordBoundary = "||||";

class MarkedLines : public sentencepiece::SentenceIterator {
public:
    explicit MarkedLines(const QStringList& lines) : lines_(lines) { Next(); }

    bool done() const override { return next_ > lines_.size(); }
    const std::string& value() const override { return value_; }
    sentencepiece::util::Status status() const override { return {}; }

    void Next() final {
        QString line = lines_.value(next_++);
        const std::vector<Span> words = findWords(line);
        for (std::size_t i = words.size(); i-- > 1;)
            if (words[i - 1].end == words[i].start)
                line.insert(words[i].start, kWordBoundary);
        value_ = line.toStdString();
    }

private:
    const QStringList& lines_;
    qsizetype next_ = 0;
    std::string value_;
};

} // namespace

ParallelText usablePairs(const ParallelText& text, const QString& name) {
    if (text.source.size() != text.target.size())
        throw Error(QString("The %1 source has %2 lines and its target has %3. They must match line for line.")
                        .arg(name)
                        .arg(text.source.size())
                        .arg(text.target.size()));
    ParallelText usable;
    for (qsizetype i = 0; i < text.source.size(); ++i) {
        if (!text.source[i].trimmed().isEmpty() && !text.target[i].trimmed().isEmpty()) {
            usable.source << text.source[i].trimmed();
            usable.target << text.target[i].trimmed();
        }
    }
    if (usable.source.isEmpty())
        throw Error(QString("The %1 files have no line with text on both sides.").arg(name));
    return usable;
}

ParallelText holdOut(ParallelText& text) {
    if (text.source.size() < 2)
        throw Error("Training needs at least two pairs of sentences.");
    const qsizetype every = std::max<qsizetype>(100, text.source.size() / 1000);
    ParallelText held;
    for (qsizetype i = text.source.size() - 1; i > 0; i -= every) {
        held.source << text.source.takeAt(i);
        held.target << text.target.takeAt(i);
    }
    return held;
}

QByteArray learnPieces(const QStringList& lines, int pieces, bool isSource) {
    const std::unordered_map<std::string, std::string> settings{
        {"model_type", "bpe"},
        {"vocab_size", std::to_string(pieces)},
        {"hard_vocab_limit", "false"},
        {"character_coverage", "0.9998"},
        {"split_digits", "true"},
        {"normalization_rule_name", isSource ? "nmt_nfkc" : "identity"},
        {"add_dummy_prefix", lines.join(QString()).count(' ') * 2 > lines.size() ? "true" : "false"},
        {"pretokenization_delimiter", kWordBoundary},
        {"unk_id", "0"},
        {"eos_id", std::to_string(LstmShape::kEnd)},
        {"bos_id", "-1"},
        {"num_threads", "1"},
        {"minloglevel", "2"}};
    MarkedLines marked(lines);
    std::string model;
    if (const auto status = sentencepiece::SentencePieceTrainer::Train(settings, &marked, &model); !status.ok())
        throw Error(QString("Cannot make a %1 vocabulary of %2 pieces; the text may have more characters than that. "
                            "SentencePiece says: %3")
                        .arg(isSource ? "source" : "target")
                        .arg(pieces)
                        .arg(QString(status.message()).section("] ", -1)));
    return QByteArray::fromStdString(model);
}

Example exampleOf(const QString& source, const QString& target, const Vocabulary& from, const Vocabulary& to) {
    Example example{SplitText{.pieces = from.encode(source)}.tokens(), SplitText{.pieces = to.encode(target)}.tokens()};
    example.target.push_back(LstmShape::kEnd);
    return example;
}

std::vector<Example> examplesOf(const ParallelText& text, const Vocabulary& from, const Vocabulary& to) {
    std::vector<Example> examples;
    for (qsizetype i = 0; i < text.source.size(); ++i) {
        Example example = exampleOf(text.source[i], text.target[i], from, to);
        if (!example.source.empty() && std::max(example.source.size(), example.target.size()) <= kMaxTrainingPieces)
            examples.push_back(std::move(example));
    }
    if (examples.empty())
        throw Error(QString("Every pair is longer than %1 pieces. Give one sentence a line.").arg(kMaxTrainingPieces));
    return examples;
}

std::vector<ExampleBatch> shuffledBatches(const std::vector<Example>& examples, int tokens, unsigned seed) {
    std::mt19937 random(seed);
    // Noise on the target length mixes the batches anew in each epoch, at the cost of a little padding.
    std::vector<std::tuple<std::size_t, std::size_t, const Example*>> order;
    order.reserve(examples.size());
    for (const Example& example : examples)
        order.emplace_back(example.source.size(), 1000 * example.target.size() + random() % 2000, &example);
    std::ranges::sort(order);

    std::vector<ExampleBatch> batches;
    std::size_t filled = 0;
    for (const auto& [length, noisy, example] : order) {
        if (batches.empty() || filled >= tokens || batches.back().front()->source.size() != length) {
            batches.emplace_back();
            filled = 0;
        }
        batches.back().push_back(example);
        filled += example->target.size();
    }
    std::ranges::shuffle(batches, random);
    return batches;
}

} // namespace beamscope
