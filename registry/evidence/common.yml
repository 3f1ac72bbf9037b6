# What speaks for a fault, and what against. Each row with a `for` has a function of its name in engine/references/evidence/.
# The files of this folder are read in the order of their names. Grounds are asked first, then support and proof, then doubts.
#
# strength  proof, support or doubt
# for       the forms of mention that it is asked of:
#           path, shipped (a path in a published skill), model (the `.example` file that a step copies),
#           entry (of a drawn tree), link, anchor, import, run-on (an import with text stuck to it),
#           command, version, skill, name, member, lodging, module, dependency, subcommand
# says      the sentence for the user; `{}` is the text that the function returns
# role      history: asked first, and only of what history has lost. It needs no ground, and outweighs every doubt.
#           ground: reason enough to suspect a fault. The first that holds counts; with none, nothing is reported.
#           repair, hint: the function returns what to write instead, for a fix or only for the help. The first counts.
#           With no role, support and proof count only beside a ground.
# unless    other evidence that voids it
# cheap     true for a doubt that costs so little to see that it is asked before the grounds
# listed    true for a proof that a list lacks the name: with any doubt it may be the wrong list, and is only support.
#           Any other proof outweighs every doubt.

published-skill: {strength: doubt, cheap: true, for: shipped entry command, says: "the file is published for other projects, and speaks of theirs"}
argument: {strength: doubt, cheap: true, for: path shipped, says: "it is an argument of {}, which may create it"}
unknown-folder: {strength: doubt, cheap: true, for: path command, says: "the command runs in a folder or a package that is not here"}
link-label: {strength: doubt, cheap: true, for: path, says: "it is the label of a link, whose target is judged"}
found-nearby: {strength: doubt, cheap: true, for: path import, says: "{} exists, and may be what is meant"}
found-deeper: {strength: doubt, cheap: true, for: path shipped, says: "{} ends the same way, and may be what is meant"}
template-link: {strength: doubt, cheap: true, for: link, says: "the links of a template are for the file that is made from it"}
not-a-path: {strength: doubt, cheap: true, for: link import run-on entry, says: "it does not name one place in this workspace"}

# Grounds.
skill-reference: {strength: support, role: ground, for: path shipped, says: "an agent looks for a skill's references in the skill's own folder"}
folder-exists: {strength: support, role: ground, for: path, says: "its first folders exist"}
neighbours-resolve: {strength: support, role: ground, for: path, says: "the paths that are listed with it exist"}
near-source: {strength: support, role: ground, for: path, says: "the repository has such a file under other words, or as a folder"}
drawn-too: {strength: support, role: ground, for: path, says: "a tree of this file puts it in a real folder, which lacks it"}
familiar-form: {strength: support, role: ground, for: path, says: "it is a file to read or run, and most paths of this file exist"}
text-otherwise-true: {strength: support, role: ground, for: path model, says: "nearly all other paths of this file exist"}
branches-resolve: {strength: support, role: ground, for: path, says: "another branch of its braces exists"}
holder-gone: {strength: support, role: ground, for: path, says: "the source folder above it exists"}
skill-folder-exists: {strength: support, role: ground, for: shipped, says: "the skill ships that folder"}
tree-fits: {strength: support, role: ground, for: entry, says: "several entries of this tree exist"}
local-link: {strength: support, role: ground, for: link, says: "a link to a file of the repository is there to be followed"}
site-link: {strength: support, role: ground, for: link, says: "the agent is sent to read a page of a site whose address it is not given"}
file-import: {strength: support, role: ground, for: import, says: "it names a file, not a handle or a package"}
run-on: {strength: support, role: ground, for: run-on, says: "{} exists, but the import does not end there"}
no-such-heading: {strength: proof, role: ground, listed: true, for: anchor, says: "{} has no heading or id of that name"}
near-skill: {strength: support, role: ground, for: skill, says: "the project has a skill {}"}

other-spelling: {strength: proof, listed: true, for: path shipped model entry link import, says: "the repository spells it {}"}
names-the-file: {strength: support, for: path shipped, says: "with its folder and extension, it can only mean that file"}
links-the-file: {strength: support, for: link, says: "a link that is so close to a real file is meant to lead there"}
still-tracked: {strength: support, for: path link import entry, says: "git still tracks it, so it was deleted just now"}
thin-support: {strength: support, for: path entry link, unless: neighbours-resolve, says: "little else speaks for a fault, so without proof it is low"}

# Doubts about the place where it should be.
placeholder: {strength: doubt, unless: other-spelling, for: path shipped entry link import anchor command, says: "it has the shape of a placeholder"}
tool-output: {strength: doubt, for: entry, says: "tools give this name to their output and settings"}
branch-or-route: {strength: doubt, for: path shipped, says: "the text around it is about branches, routes or imports"}
absent-holder: {strength: doubt, unless: names-the-file, for: path shipped, says: "the text puts it in {}, which is not here"}
one-of-two: {strength: doubt, for: path, says: "the text offers it as another place for {}, which exists"}
made-here: {strength: doubt, unless: names-the-file, for: path shipped, says: "elsewhere this file creates it"}
in-submodule: {strength: doubt, for: path shipped model entry link import, says: "it lies in another repository, which may not be checked out"}
ignored-by-git: {strength: doubt, for: path shipped model entry link import, says: "git ignores it, so a working copy may have it"}
names-a-module: {strength: doubt, for: path shipped model entry link, says: "it may name a module, a symbol, or what is compiled from a file there"}
drawn-loosely: {strength: doubt, for: entry, says: "the drawing may skip a level here, or the fault lies above it"}
illustrative-tree: {strength: doubt, for: entry, says: "so much of the tree is missing that it shows a convention or another project"}
stock-layout: {strength: doubt, for: entry, says: "what exists of this tree is in most projects, so it may show any"}
offered-layout: {strength: doubt, for: entry, says: "the text offers the tree as a layout to follow, or as a result ({})"}
other-root: {strength: doubt, for: entry, says: "the tree shows {}, not this repository"}
sample-members: {strength: doubt, for: entry, says: "it may only show what kind of thing goes into its folder"}
inside-a-sample: {strength: doubt, for: path shipped entry link anchor, says: "it stands in a sample whose fence an inner fence ends early"}
said-elsewhere: {strength: doubt, for: path, says: "this file puts {} in another repository"}
old-name: {strength: doubt, for: path, says: "the text shows that it became {}"}
run-time-file: {strength: doubt, unless: other-spelling, for: path entry, says: "it is named or listed like a file that each working copy makes for itself"}
for-any-project: {strength: doubt, unless: skill-reference, for: path command, says: "little shows that this file was written for this project"}

# What to write instead.
respelled: {strength: proof, role: repair, for: path shipped model entry link import, says: "only {} has that name"}
from-the-root: {strength: support, role: repair, for: import, says: "{} exists, counted from the root"}
renamed: {strength: support, role: repair, for: path shipped model entry link import, says: "git saw it become {}"}
one-reading: {strength: support, role: repair, for: path shipped model entry link import, says: "{} is the one path that it can mean"}
mistyped: {strength: support, role: repair, for: command anchor skill, says: "it is a slip for {}"}
outside-the-skill: {strength: support, role: hint, for: shipped, says: "from the skill's folder it is {}"}
other-words: {strength: support, role: hint, for: path entry, says: "{} has the same words"}
near-match: {strength: support, role: hint, for: path shipped model entry link import command anchor, says: "{} is close"}

# Cited by rules that judge no mention of the text.
matches-no-file: {strength: proof, says: "no reading of the glob matches a file, and git ignores none that would"}
script-missing: {strength: support, says: "no folder that the command may start from has {}"}
link-leads-nowhere: {strength: proof, says: "nothing stands at {}"}
home-folder: {strength: support, says: "it starts in one person's home or temporary folder"}
