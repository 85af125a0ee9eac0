#include "ui/models/prompt_dialog.h"

#include "ui/common/banner.h"
#include "ui/common/card.h"

#include <QFontDatabase>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSpinBox>

namespace beamscope {

PromptDialog::PromptDialog(Session& session, QWidget* parent)
    : QDialog(parent), session_(session), banner_(new Banner), text_(new QPlainTextEdit), context_(new QSpinBox) {
    setWindowTitle(tr("Prompt of %1").arg(shortModelName(session.engine()->name)));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(720, 420);
    const Prompt prompt = session.engine()->model->info().prompt.value_or(Prompt());
    text_->setObjectName("prompt");
    text_->setAccessibleName(tr("Prompt"));
    text_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    text_->setTabChangesFocus(true);
    text_->setPlainText(prompt.text);
    auto* help =
        new Label(tr("This is all that the model reads before it answers. {text} stands for your sentence, and "
                     "only that counts for coverage. {from} and {to} stand for the languages."),
                  Label::Muted);
    help->setWordWrap(true);

    context_->setObjectName("context");
    context_->setRange(0, kMostContext);
    context_->setValue(prompt.context);
    context_->setToolTip(plainTip(tr("The model also reads so many sentences before, with their translations, so that "
                                     "pronouns and terms agree. This is slower.")));
    auto* caption = new Label(tr("Sentences of &context"));
    caption->setBuddy(context_);
    auto* reset = new QPushButton(tr("&Reset"));
    auto* cancel = new QPushButton(tr("Cancel"));
    QPushButton* use = primaryButton(tr("&Use"));
    reset->setObjectName("reset");
    use->setObjectName("use");
    auto* row = new QHBoxLayout;
    row->addWidget(caption);
    row->addWidget(context_);
    row->addStretch();
    for (QPushButton* button : {reset, cancel, use})
        row->addWidget(button);
    use->setDefault(true);

    auto* column = new QVBoxLayout(this);
    column->addWidget(banner_);
    column->addWidget(new Card({}, text_), 1);
    column->addWidget(help);
    column->addLayout(row);
    connect(use, &QPushButton::clicked, this, [this] { save(Prompt{text_->toPlainText(), context_->value()}); });
    connect(reset, &QPushButton::clicked, this, [this] { save(std::nullopt); });
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(&session, &Session::engineChanged, this, &QDialog::reject);
}

void PromptDialog::save(const std::optional<Prompt>& prompt) {
    const Engine& engine = *session_.engine();
    try {
        Prompt::save(engine.model->info().fingerprint, prompt);
    } catch (const std::exception& error) {
        banner_->showError(error.what());
        return;
    }
    session_.openModel(engine.route(), session_.modelOptions(),
                       [options = session_.options(), attention = session_.attention()](
                           const Engine&, SearchOptions& newOptions, AttentionChoice& newAttention) {
                           newOptions = options;
                           newAttention = attention;
                       });
    accept();
}

} // namespace beamscope
