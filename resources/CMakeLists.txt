# Every file here is built into the program, at ":/" and its path below this folder.
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *)
list(REMOVE_ITEM files CMakeLists.txt)
set(entries "")
foreach(file IN LISTS files)
    string(APPEND entries "<file alias=\"${file}\">${CMAKE_CURRENT_SOURCE_DIR}/${file}</file>\n")
endforeach()
file(CONFIGURE OUTPUT resources.qrc CONTENT "<RCC><qresource prefix=\"/\">\n${entries}</qresource></RCC>\n")

# "Big" resources go straight into an object file; as C++ text the teaching model would take long to compile.
qt_add_big_resources(object "${CMAKE_CURRENT_BINARY_DIR}/resources.qrc" OPTIONS --no-compress)
set_target_properties(rcc_object_resources PROPERTIES UNITY_BUILD OFF)
add_library(beamscope_resources STATIC ${object})
set_target_properties(beamscope_resources PROPERTIES EXPORT_NAME resources LINKER_LANGUAGE CXX)
target_link_options(beamscope_resources INTERFACE "LINKER:--undefined=_Z24qInitResources_resourcesv")
target_link_libraries(beamscope_common PUBLIC beamscope_resources)
