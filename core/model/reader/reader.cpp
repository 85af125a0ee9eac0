#include "core/model/reader/reader.h"

#include "core/model/packed_weights.h"
#include "core/model/reader/bert.h"
#include "core/model/vocabulary.h"
#include "core/text/language_code.h"
#include "core/text/sentences.h"

#include <QDir>
#include <QThread>

namespace beamscope {
namespace {

/// The reader was trained on 128 tokens at most, and a longer sentence is read in even parts.
constexpr int kLongestRead = 126;
/// Tokens whose states fit one core's cache.
constexpr int kReaderBatch = 128;

/// Pieces first..end of one text, which are read together.
struct ReadPart {
    Reading* reading;
    int sentence;
    int first;
    int end;
};

class BertReader : public Reader {
public:
    BertReader(const QDir& folder, const Config& config, const ModelOptions& options, const Progress& progress)
        : pool_(options.threads > 0 ? options.threads : std::min(QThread::idealThreadCount(), 8)),
          vocabulary_(folder.filePath("sentencepiece.bpe.model")) {
        vocabulary_.useFairseqIds();
        const Checkpoint weights(Checkpoint::pathIn(folder.path()));
        PackedWeights cache({weights.path(), weights.stamp(), weights.size()});
        const auto onLayer = [&](int done, int total) { progress.report("Loading the second reader", done, total); };
        bert_.emplace(NetworkFiles{config, weights, nullptr, {options.precision, pool_, &cache}, onLayer});
        if (vocabulary_.size() > bert_->vocabulary())
            config.fail("the vocabulary has more pieces than the weights have rows");
        cache.save();
    }

    std::vector<Reading> read(std::span<const QString> texts, const Progress& progress,
                              const QStringList& languages) const override {
        std::vector<Reading> readings(texts.size());
        std::vector<std::vector<ReadPart>> batches;
        int room = 0;
        for (std::size_t i = 0; i < texts.size(); ++i) {
            for (const ReadPart& part : split(texts[i], languages.value(static_cast<int>(i), "en"), readings[i])) {
                if (room <= 0) {
                    batches.emplace_back();
                    room = kReaderBatch;
                }
                batches.back().push_back(part);
                room -= part.end - part.first + 2;
            }
        }
        const std::scoped_lock onePoolUser(mutex_);
        pool_.forEach(static_cast<int>(batches.size()), [&](int batch) {
            progress.check();
            encode(batches[batch]);
        });
        return readings;
    }

private:
    /// Fills in a reading but for its numbers.
    std::vector<ReadPart> split(const QString& text, const QString& language, Reading& reading) const {
        const int longest = std::min(kLongestRead, bert_->longestText() - 2);
        std::vector<ReadPart> parts;
        for (const Span sentence : findSentences(text, language)) {
            const auto first = static_cast<int>(reading.pieces.size());
            for (Piece piece : vocabulary_.encode(sentence.of(text))) {
                piece.span = piece.span.moved(sentence.start);
                reading.pieces.push_back(piece);
            }
            const int count = static_cast<int>(reading.pieces.size()) - first;
            const int cuts = (count + longest - 1) / longest;
            for (int cut = 0; cut < cuts; ++cut) {
                const ReadPart& part =
                    parts.emplace_back(ReadPart{&reading, static_cast<int>(parts.size()), first + count * cut / cuts,
                                                first + count * (cut + 1) / cuts});
                reading.sentences.push_back(
                    {reading.pieces[part.first].span.start, reading.pieces[part.end - 1].span.end});
            }
        }
        const int width = bert_->width();
        reading.pieceVectors.fill({width, std::vector<float>(reading.pieces.size() * width)});
        reading.sentenceVectors = {width, std::vector<float>(parts.size() * width)};
        return parts;
    }

    void encode(std::span<const ReadPart> parts) const {
        std::vector<std::vector<Token>> texts;
        for (const ReadPart& part : parts) {
            std::vector<Token>& tokens = texts.emplace_back(1, vocabulary_.idOf("<s>"));
            for (int piece = part.first; piece < part.end; ++piece)
                tokens.push_back(part.reading->pieces[piece].id);
            tokens.push_back(vocabulary_.end());
        }
        const int top = bert_->layers();
        const std::array<int, kLayers> kept{(top + 1) / 2, (3 * top + 3) / 4, top};
        bert_->encode(texts, [&](int layer, const Matrix& states) {
            const std::ptrdiff_t width = states.width();
            for (int row = 0; const auto& [reading, sentence, first, end] : parts) {
                const int tokens = end - first + 2;
                for (int k = 0; k < kLayers; ++k)
                    if (kept[k] == layer)
                        std::copy(states.data(row + 1), states.data(row + tokens - 1),
                                  reading->pieceVectors[k].values.begin() + first * width);
                for (int token = 0; token < tokens && layer == top; ++token)
                    rows::addScaled(std::span(reading->sentenceVectors.values).subspan(sentence * width, width),
                                    states.data(row + token), 1.0F / static_cast<float>(tokens));
                row += tokens;
            }
        });
    }

    mutable std::mutex mutex_;
    mutable ThreadPool pool_;
    Vocabulary vocabulary_;
    std::optional<Bert> bert_;
};

} // namespace

std::shared_ptr<const Reader> Reader::load(const QString& folder, const ModelOptions& options,
                                           const Progress& progress) {
    const Config config(QDir(folder).filePath("config.json"));
    if (config["model_type"].toString() != "bert")
        config.fail("a second reader must be a BERT encoder");
    return std::make_shared<BertReader>(QDir(folder), config, options, progress);
}

const Vectors& Reader::toneAxes() const {
    std::call_once(toneFound_, [this] {
        // One language is enough, since the reader puts all into one space.
        const std::vector<QString> opposites{"good",    "bad",     "wonderful", "horrible", "pleasant", "unpleasant",
                                             "love",    "hate",    "clean",     "dirty",    "helpful",  "useless",
                                             "happy",   "angry",   "praise",    "blame",    "kind",     "cruel",
                                             "success", "failure", "accept",    "refuse",   "best",     "worst"};
        const std::vector<Reading> readings = read(opposites);
        toneAxes_.width = readings.front().sentenceVectors.width;
        for (int layer = 0; layer < kLayers; ++layer) {
            const std::span<float> axis = toneAxes_.addRow();
            for (std::size_t i = 0; i < readings.size(); ++i)
                rows::addScaled(axis, readings[i].vectorsOf(readings[i].sentences, static_cast<Layer>(layer))[0].data(),
                                i % 2 == 0 ? 1 : -1);
        }
    });
    return toneAxes_;
}

const QStringList& Reader::languages() {
    static const QStringList ofModelCard =
        QString(
            "ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn mr ms my nb nl "
            "pl pt ro ru sk sl sq sr sv th tr uk ur vi zh")
            .split(' ');
    return ofModelCard;
}

bool Reader::knows(const QString& language) {
    const QString code = normalLanguageCode(language).section('-', 0, 0);
    return languages().contains(code == "no" ? "nb" : code);
}

} // namespace beamscope
