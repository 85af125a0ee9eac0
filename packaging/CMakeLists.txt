# Two components: "program", which the .deb and the archive hold, and "development", the core as a CMake package.
set(private_folder "${CMAKE_INSTALL_LIBDIR}/beamscope")
set(doc_folder "${CMAKE_INSTALL_DATADIR}/doc/beamscope")
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)

file(RELATIVE_PATH run_path "/${CMAKE_INSTALL_BINDIR}" "/${private_folder}")
set_target_properties(beamscope PROPERTIES INSTALL_RPATH "$ORIGIN/${run_path}")
set_target_properties(beamscope_trainer PROPERTIES INSTALL_RPATH "$ORIGIN")
install(TARGETS beamscope RUNTIME)
install(TARGETS beamscope_trainer LIBRARY DESTINATION "${private_folder}")
configure_file(cmake/InstallPrivateLibraries.cmake.in InstallPrivateLibraries.cmake @ONLY)
install(SCRIPT "${CMAKE_CURRENT_BINARY_DIR}/InstallPrivateLibraries.cmake")

install(FILES desktop/beamscope.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
install(FILES desktop/beamscope.xml DESTINATION "${CMAKE_INSTALL_DATADIR}/mime/packages")
install(FILES desktop/org.beamscope.Beamscope.metainfo.xml DESTINATION "${CMAKE_INSTALL_DATADIR}/metainfo")
install(FILES ../resources/icons/beamscope.svg DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
install(FILES completion/beamscope DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(FILES completion/_beamscope DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions")
install(FILES completion/beamscope.fish DESTINATION "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d")
install(FILES beamscope.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES ../LICENSE DESTINATION "${doc_folder}" RENAME copyright)
install(FILES ../README.md DESTINATION "${doc_folder}" OPTIONAL)
install(DIRECTORY ../docs DESTINATION "${doc_folder}")

set(core_layers search common text formats terms model training analysis storage translation wording evaluation resources)
list(TRANSFORM core_layers PREPEND beamscope_)
set(config_folder "${CMAKE_INSTALL_LIBDIR}/cmake/Beamscope")
install(TARGETS ${core_layers} EXPORT BeamscopeTargets
        ARCHIVE COMPONENT development INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/beamscope")
install(EXPORT BeamscopeTargets NAMESPACE Beamscope:: DESTINATION "${config_folder}" COMPONENT development)
install(DIRECTORY ../core DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/beamscope" COMPONENT development
        FILES_MATCHING PATTERN *.h)
include(CMakePackageConfigHelpers)
configure_package_config_file(cmake/BeamscopeConfig.cmake.in BeamscopeConfig.cmake
                              INSTALL_DESTINATION "${config_folder}" PATH_VARS private_folder)
write_basic_package_version_file(BeamscopeConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/BeamscopeConfig.cmake"
              "${CMAKE_CURRENT_BINARY_DIR}/BeamscopeConfigVersion.cmake"
        DESTINATION "${config_folder}" COMPONENT development)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME beamscope)
set(CPACK_PACKAGE_CONTACT "The Beamscope project")
set(CPACK_PACKAGE_DESCRIPTION "Beamscope runs translation models on this computer. It underlines what a translation
left out or repeated, says why, and shows the live beam search with its attention and coverage.")
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};Beamscope;program;/")
set(CPACK_STRIP_FILES ON)
set(CPACK_THREADS 0)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION text)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-wayland, qt6-svg-plugins | libqt6svg6 (<< 6.5), libssl3, \
ca-certificates, fonts-inter, poppler-utils")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-noto-cjk, fonts-noto-color-emoji")
include(CPack)
