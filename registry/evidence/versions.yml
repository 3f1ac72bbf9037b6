# Evidence about a version. common.yml explains the keys.

manifest-differs: {strength: proof, role: ground, listed: true, for: version, says: "{} rules that version out, as does every manifest that names it"}
compared: {strength: doubt, for: version, says: "the sentence compares two versions"}
stack-entry: {strength: support, role: repair, for: version, says: "the sentence says what the project uses, which is {}"}
