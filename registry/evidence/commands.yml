# Evidence about a script or a target. common.yml explains the keys.

ordinary-words: {strength: doubt, cheap: true, for: command, says: "the words read as a sentence"}
not-in-manifest: {strength: proof, role: ground, listed: true, for: command, says: "{} does not define it, nor does a manifest above"}
stands-for-any: {strength: doubt, for: command, says: "such a name stands for any of its kind"}
other-manifest: {strength: doubt, for: command, says: "this file makes the tool read {}, which may have it"}
on-another-machine: {strength: doubt, for: command, says: "the command may run on a machine that has other files"}
defined-in-the-text: {strength: doubt, for: command, says: "a code block of this file shows how to define it"}
may-be-a-program: {strength: doubt, for: command, says: "the tool would also run an installed program of that name"}
needs-no-script: {strength: doubt, for: command, says: "the tool knows the name without a script, or takes it for an argument"}
defined-elsewhere: {strength: doubt, for: command, says: "{} has it, and the command may be meant for that folder"}
in-a-loaded-file: {strength: doubt, for: command, says: "the manifest loads {}, which may define it"}
no-manifest-there: {strength: proof, says: "the folder has no {}, and the tool looks nowhere else"}
script-needs-run: {strength: support, says: "{} has a script of that name, which only `run` reaches"}
other-lock-file: {strength: proof, says: "{} chooses the package manager, and no folder has a lock file of this one"}
