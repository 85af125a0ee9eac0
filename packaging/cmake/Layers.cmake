# beamscope_layer(NAME FOLDER [PUBLIC libraries...] [PRIVATE libraries...])
#
# Makes the static library beamscope_NAME from every source under FOLDER. Its include path holds a link to that
# folder alone, so including a header of a layer that is not linked fails to compile.
function(beamscope_layer name folder)
    cmake_parse_arguments(arg "" "" "PUBLIC;PRIVATE" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS
         "${PROJECT_SOURCE_DIR}/${folder}/*.cpp" "${PROJECT_SOURCE_DIR}/${folder}/*.h")
    add_library(beamscope_${name} STATIC ${sources})
    set_target_properties(beamscope_${name} PROPERTIES EXPORT_NAME ${name} LINKER_LANGUAGE CXX)

    set(root "${PROJECT_BINARY_DIR}/include/${name}")
    cmake_path(GET folder PARENT_PATH parent)
    file(MAKE_DIRECTORY "${root}/${parent}")
    file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${root}/${folder}" SYMBOLIC)
    target_include_directories(beamscope_${name} PUBLIC "$<BUILD_INTERFACE:${root}>")
    target_link_libraries(beamscope_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()
