#include "ui/models/language_bar.h"

#include "core/text/language_code.h"
#include "ui/common/text.h"
#include "ui/models/language_chooser.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QPushButton>
#include <QSettings>

namespace beamscope {
namespace {

constexpr int kModelNameWidth = 108;

QComboBox* languageBox(const QString& name, const QString& caption, int width) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(caption);
    box->setPlaceholderText(caption);
    box->setToolTip(caption);
    box->setMinimumWidth(width / 2);
    box->setMaximumWidth(width);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->setMaxVisibleItems(20);
    box->setFocusPolicy(Qt::TabFocus);
    return box;
}

} // namespace

void addLanguages(QComboBox& box, const QStringList& codes) {
    QMap<QString, QString> codeByName;
    for (const QString& code : codes)
        if (!code.isEmpty())
            codeByName[englishNameOf(code)] = code;
    for (auto it = codeByName.begin(); it != codeByName.end(); ++it)
        box.addItem(it.key(), it.value());
}

LanguageBar::LanguageBar(Session& session, LanguageChooser& chooser)
    : session_(session), chooser_(chooser), from_(languageBox("sourceLanguage", tr("Translate from"), 190)),
      swap_(new QPushButton("⇄")), to_(languageBox("targetLanguage", tr("Translate to"), 124)),
      model_(new QPushButton) {
    swap_->setObjectName("swapLanguages");
    swap_->setAccessibleName(tr("Swap languages"));
    swap_->setToolTip(tr("Swap the languages, and translate back (Ctrl+Shift+X)"));
    swap_->setStyleSheet("padding-left: 6px; padding-right: 6px;");
    model_->setObjectName("model");
    model_->setStyleSheet("padding-left: 8px; padding-right: 0; text-align: left;");
    model_->setFixedWidth(kModelNameWidth + 12); // so that the tabs stay where they are
    for (QPushButton* button : {swap_, model_}) {
        button->setFlat(true);
        button->setFocusPolicy(Qt::TabFocus);
    }
    setMinimumWidth(1); // in a narrow window it gives way to the tabs
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(2);
    for (QWidget* widget : std::initializer_list<QWidget*>{from_, swap_, to_, model_})
        row->addWidget(widget);

    connect(from_, &QComboBox::activated, this, [this](int index) {
        const QString language = from_->itemData(index).toString();
        QSettings().setValue(kDetectSetting, language.isEmpty());
        chooser_.setDetecting(language.isEmpty());
        if (!language.isEmpty())
            chooser_.setFrom(language);
    });
    connect(to_, &QComboBox::activated, this, [this](int index) { chooser_.setTo(to_->itemData(index).toString()); });
    connect(swap_, &QPushButton::clicked, &chooser, &LanguageChooser::swap);
    connect(model_, &QPushButton::clicked, &chooser, &LanguageChooser::modelsRequested);
    connect(&chooser, &LanguageChooser::changed, this, &LanguageBar::showLanguages);
    connect(&session, &Session::openingChanged, this, &LanguageBar::showModel);
    showLanguages();
}

void LanguageBar::showLanguages() {
    const QString& from = chooser_.from();
    const bool detected = chooser_.detecting() && !from.isEmpty();
    from_->clear();
    from_->addItem(detected ? tr("%1 (auto)").arg(englishNameOf(from)) : tr("Detect language"));
    addLanguages(*from_, sourceLanguages() << from);
    from_->setCurrentIndex(chooser_.detecting() ? 0 : from_->findData(from));
    to_->clear();
    addLanguages(*to_, targetLanguages() << chooser_.to());
    to_->setCurrentIndex(to_->findData(chooser_.to()));
    swap_->setEnabled(!from.isEmpty() && !chooser_.to().isEmpty());
    showModel();
}

void LanguageBar::showModel() {
    const auto& engine = session_.engine();
    const bool ready = chooser_.satisfied();
    const QString name = !session_.opening().isEmpty() ? tr("Opening…")
                         : !ready                      ? tr("No model yet")
                         : engine->onward              ? tr("via English")
                                                       : shortModelName(engine->name);
    model_->setText(plainAction(fontMetrics().elidedText(name, Qt::ElideRight, kModelNameWidth)));
    model_->setToolTip(plainTip(ready && engine->name == kTeachingModel
                                    ? tr("The teaching model is good for short everyday sentences only.")
                                    : tr("Choose, download or add a model (Ctrl+M)."),
                                ready ? engine->route() : QString()));
}

} // namespace beamscope
