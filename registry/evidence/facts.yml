# Evidence about a count or a setting. common.yml explains the keys.

count-differs: {strength: proof, role: ground, listed: true, for: count, says: "no way of counting what {} holds gives that number"}
partial-count: {strength: doubt, for: count, says: "the text may count only some of them, or set a limit"}
partial-checkout: {strength: doubt, for: count, says: "this checkout lacks some of the repository's files"}

value-differs: {strength: proof, role: ground, listed: true, for: setting, says: "{} gives another value, and no other file gives that one"}
other-purpose: {strength: doubt, for: setting, says: "the text may speak of something else, or tell what to set"}
gives-both-values: {strength: doubt, for: setting, says: "the sentence gives the configured value too"}
configured-value: {strength: support, role: repair, for: setting, says: "the value is {}"}
