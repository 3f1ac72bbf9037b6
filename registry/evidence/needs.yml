# Evidence about a file that a command needs. common.yml explains the keys, and its grounds are asked first.

stub-missing: {strength: support, role: ground, for: path, says: "the repository keeps its own programs in `bin/`"}
command-needs-it: {strength: support, role: ground, for: path, says: "the command cannot run without it, and no other step brings it"}
