# The libraries for reading and writing pictures, which any code that includes
# <png.h>, <jpeglib.h> or <turbojpeg.h> is given. Sourced by run-all and run-file.
# shellcheck shell=bash

export PICTURE_FLAGS='-lpng -lz -ljpeg -lturbojpeg'

# Fetches them if need be, and tells the compilers where they are.
use_picture_libraries() {
    local folder
    folder=$PWD/$(tools/setup pictures) || return 1
    export CPATH=$folder/include${CPATH:+:$CPATH}
    export LIBRARY_PATH=$folder/lib${LIBRARY_PATH:+:$LIBRARY_PATH}
    export LD_LIBRARY_PATH=$folder/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
}
