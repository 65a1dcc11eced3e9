# Decides what tangling must do, from three lists of "HASH PATH": what it may
# have written before, what it would write now, and what is on disk. Prints
# "write PATH STAGE HASH", "remove PATH" or "edited PATH".

FILENAME == ARGV[1] { is_ours[$2, $1] = 1 }
FILENAME == ARGV[2] { new[$2] = $1; stage[$2] = $3 }
FILENAME == ARGV[3] { disk[$2] = $1 }

END {
    for (path in disk) {
        if (path !~ /^tangled\/\.maps\// && !((path, disk[path]) in is_ours) && disk[path] != new[path])
            print "edited", path
        else if (new[path] == "")
            print "remove", path
    }
    for (path in stage)
        if (disk[path] != new[path])
            print "write", path, stage[path], new[path]
}
