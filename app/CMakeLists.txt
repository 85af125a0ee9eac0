file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(beamscope ${sources})
target_link_libraries(beamscope PRIVATE beamscope_ui ${CMAKE_DL_LIBS})
target_include_directories(beamscope PRIVATE $<TARGET_PROPERTY:beamscope_training,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(beamscope PRIVATE BEAMSCOPE_VERSION="${PROJECT_VERSION}")
set_target_properties(beamscope PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

add_library(beamscope_trainer MODULE trainer/trainer.cpp)
target_link_libraries(beamscope_trainer PRIVATE beamscope_training)
target_link_options(beamscope_trainer PRIVATE LINKER:--exclude-libs,ALL)
add_dependencies(beamscope beamscope_trainer)

# The older kind of run path also serves what is loaded later: the trainer, Qt's plugins and the libraries of both.
target_link_options(beamscope PRIVATE LINKER:--disable-new-dtags)
set_target_properties(beamscope PROPERTIES BUILD_RPATH "${CMAKE_CURRENT_BINARY_DIR}")
