# Evidence about a script or a target. common.yml explains the keys.

ordinary-words: {strength: doubt, cheap: true, for: command, says: "the words read as a sentence"}
not-in-manifest: {strength: proof, role: ground, listed: true, for: command, says: "{} does not define it, nor does a manifest above"}
may-be-a-program: {strength: doubt, for: command, says: "the tool would also run an installed program of that name"}
needs-no-script: {strength: doubt, for: command, says: "the tool knows the name without a script, or takes it for an argument"}
defined-elsewhere: {strength: doubt, for: command, says: "{} has it, and the command may be meant for that folder"}
other-lock-file: {strength: proof, says: "{} chooses the package manager, and no folder has a lock file of this one"}
