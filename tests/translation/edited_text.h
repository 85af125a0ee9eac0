#pragma once

#include "core/formats/format.h"
#include "core/translation/document_file.h"
#include "core/translation/history.h"
#include "core/translation/resplit.h"
#include "core/translation/target_editing.h"

namespace beamscope::test {

inline Provenance scriptedSettings(const QString& to, const QString& revision = "1") {
    return {"scripted", revision, "en", to};
}

/// A document and its undo steps, with a copy of the target that is kept up by the edits alone, as a pane's is. Its
/// machine shouts, and signs with the target language.
struct EditedText {
    Document document;
    History history;
    QString copy;

    explicit EditedText(const QString& source = {}) {
        translateWith("de");
        setSource(source);
        translate();
    }

    void open(const QString& path) {
        document = importFile(openSourceFile(path), document).document;
        copy = document.target();
        translate();
    }
    void follow(const Replacements& edits) { copy = Rewrite(copy, edits).text(); }
    History::Listener listener() {
        return [this](const Replacements&, const Replacements& target) { follow(target); };
    }
    void apply(History::Change change) { history.apply(document, std::move(change), false, listener()); }
    bool undo() { return history.undo(document, listener()); }
    bool redo() { return history.redo(document, listener()); }

    void editSource(const Replacements& edits) { apply(resplit(document, edits, document.contents().breaks)); }
    void setSource(const QString& text) { editSource({replacementBetween(document.source(), text)}); }
    /// These replace the first place at which some words stand.
    void inSource(const QString& old, const QString& text) { editSource({{placeOf(old, document.source()), text}}); }
    void inTarget(const QString& old, const QString& text) { type(placeOf(old, copy), text); }
    void type(Span span, const QString& text) { apply(typedInto(document, {{span, text}})); }

    void translateWith(const QString& to, const QString& revision = "1") {
        follow(document.translateWith(scriptedSettings(to, revision)));
    }
    QStringList translate(int most = 1000) {
        QStringList sources;
        std::vector<Translation> done;
        for (const Segment& segment : document.pendingSegments(0, most)) {
            sources << segment.source;
            done.push_back({{segment.source, segment.source.toUpper() + document.contents().language.left(1)}});
        }
        follow(document.deliver(std::move(done)));
        return sources;
    }

    static Span placeOf(const QString& words, const QString& text) {
        const auto start = static_cast<int>(text.indexOf(words));
        if (start < 0)
            throw std::logic_error(("\"" + words + "\" is not in \"" + text + '"').toStdString());
        return {start, start + static_cast<int>(words.size())};
    }
};

} // namespace beamscope::test
