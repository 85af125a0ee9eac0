beamscope_layer(search core/search)
beamscope_layer(common core/common PUBLIC Qt6::Core)
beamscope_layer(text core/text PUBLIC beamscope_common PRIVATE ICU::uc ICU::i18n cld2)
beamscope_layer(formats core/formats PUBLIC beamscope_text PRIVATE ICU::uc ICU::i18n expat md4c md4c-html zip)
beamscope_layer(terms core/terms PUBLIC beamscope_formats)
beamscope_layer(model core/model PUBLIC beamscope_search beamscope_text PRIVATE Beamscope::numerics Threads::Threads zstd z zip)
beamscope_layer(training core/training PUBLIC beamscope_model PRIVATE Beamscope::torch Beamscope::numerics)
beamscope_layer(analysis core/analysis PUBLIC beamscope_model beamscope_terms)
beamscope_layer(storage core/storage PUBLIC beamscope_model PRIVATE Qt6::Network zstd)
beamscope_layer(translation core/translation PUBLIC beamscope_analysis beamscope_storage)
beamscope_layer(wording core/wording PUBLIC beamscope_translation)
beamscope_layer(evaluation core/evaluation PUBLIC beamscope_wording)
beamscope_layer(lessons core/lessons PUBLIC beamscope_evaluation)

# Qt's `slots` macro breaks Torch's headers.
target_compile_definitions(beamscope_training PRIVATE QT_NO_KEYWORDS)

# Highway compiles each kernel file once per instruction set, by including it again. Regrouping the integer sums
# would push them out of the registers.
file(GLOB kernels CONFIGURE_DEPENDS model/kernels/*.cpp)
set_source_files_properties(${kernels} PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "-O2;$<$<CXX_COMPILER_ID:GNU>:-fno-tree-reassoc>")
