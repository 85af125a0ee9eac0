beamscope_layer(ui ui PUBLIC beamscope_lessons Qt6::Widgets Qt6::Svg Qt6::PrintSupport
                Qt6::Network QCustomPlotQt6::QCustomPlotQt6)
set_target_properties(beamscope_ui PROPERTIES AUTOMOC ON)
