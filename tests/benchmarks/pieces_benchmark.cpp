// Prints the ids of each line of standard input, for tests/tools/compare_pieces.py.
//
//   pieces_benchmark TOKENIZER.json

#include "core/model/byte_pairs.h"
#include "core/text/text_file.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <cstdio>

int main(int argc, char** argv) try {
    using namespace beamscope;
    if (argc != 2)
        throw UsageError("See the top of pieces_benchmark.cpp for the arguments.");
    const BytePairs pairs(argv[1], kMaxVocabulary);
    for (const QString& line : readLines("-")) { // each is a JSON list of one text
        for (const Splitter::Part& part : pairs.split(QJsonDocument::fromJson(line.toUtf8())[0].toString()))
            std::printf("%d ", part.id);
        std::puts("");
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
