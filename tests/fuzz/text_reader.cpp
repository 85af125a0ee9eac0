#include "core/text/inline_codes.h"
#include "core/text/layout.h"
#include "core/text/phrases.h"
#include "core/text/sentences.h"
#include "core/text/text_file.h"
#include "core/text/words.h"
#include "core/translation/masking.h"
#include "readers.h"
#include "tests/support/model_copy.h"

#include <QRegularExpression>

namespace beamscope::fuzz {
namespace {

QByteArrayList textSeeds() {
    return {"Dr. Lee met J. K. Novak at 3.50 p.m. in the U.S.[1] \"Stop!\" she said (twice). Well... no.\r\n",
            "We took the slow train to a small town and\nfound a garden that had been aban-\ndoned long ago.\n\nEnd",
            "# Title\n  - first\n    item\n2) Two.\n> Quoted\n> twice.\n```\ncode. Here\n```\n| tea | 3 |\na\tb",
            "<p>See <b>https://example.com/a?b=c</b>, a@example.com, `x`, {name}, %1$s or AB-12 🎉 &amp; 1,250.5</p>",
            "下雨了。他说：“走吧！”我们昨天一起去了城里的图\n书馆。 ALL CAPS E\u0301",
            QByteArray("\xff\xfeH\0i\0.\0", 8)};
}

QString lettersOf(QString text) {
    static const QRegularExpression others(R"([^\p{L}\p{N}])");
    return text.remove(others);
}

void requireInOrder(const std::vector<Span>& spans, const QString& text) {
    for (int last = 0; const Span& span : spans) {
        require(last <= span.start && span.start <= span.end && span.end <= text.size(), "spans are in order");
        last = span.end;
    }
}

void requireCovering(const std::vector<Span>& spans, const QString& text) {
    requireInOrder(spans, text);
    QString joined;
    for (const Span& span : spans)
        joined += span.of(text);
    require(lettersOf(joined) == lettersOf(text), "no letter falls between the parts");
}

void splitSentence(const QString& sentence) {
    static const auto model = Model::load(test::tinyModel("t5"), {.threads = 1});
    requireCovering(findWords(sentence), sentence);
    requireCovering(splitInTwo(sentence), sentence);
    requireCovering(splitAtPhraseEnds(sentence, 20), sentence);
    std::vector<Span> kept;
    std::ranges::transform(findCodes(sentence), std::back_inserter(kept), &InlineCode::span);
    requireInOrder(kept, sentence);
    const SplitText split =
        model->splitSource(mask({{.model = model}}, {{.source = sentence, .codes = findCodes(sentence)}}).text());
    for (const Word& word : split.words)
        requireInOrder({word.span}, split.text);
}

void readTextFile(const QByteArray& input) {
    const QString text = readText(fileHolding(input));
    for (const LineBreaks breaks : {LineBreaks::Auto, LineBreaks::Keep}) {
        const Layout layout = findLayout(text, {"en", breaks});
        std::vector<Span> spans;
        QString rebuilt;
        for (const Segment& segment : layout.segments) {
            spans.push_back(segment.span);
            rebuilt += segment.gap + segment.source;
            requireInOrder({spanInText(text, segment, {0, static_cast<int>(segment.source.size())})}, text);
            requireInOrder({blockAround(text, segment.span)}, text);
            if (breaks == LineBreaks::Auto)
                splitSentence(segment.source);
        }
        requireInOrder(spans, text);
        require(lettersOf(rebuilt + layout.tail) == lettersOf(text), "a layout loses no letter");
    }
}

} // namespace

Reader textReader() {
    return {textSeeds, readTextFile};
}

} // namespace beamscope::fuzz
