# Evidence about a version. common.yml explains the keys.

manifest-differs: {strength: proof, role: ground, listed: true, for: version, says: "{} rules that version out, as does every manifest that names it"}
part-of-a-name: {strength: doubt, for: version, says: "it may be the version of {}, which is something else"}
runs-elsewhere: {strength: doubt, for: version, says: "it may be the version of a place or a mode that no manifest speaks for ({})"}
compared: {strength: doubt, for: version, says: "the text compares or lists versions"}
not-of-the-stack: {strength: doubt, for: version, says: "the sentence does not say that the project uses that version"}
dates-a-feature: {strength: doubt, for: version, says: "it may be the version that a feature needs"}
ahead-of-the-manifest: {strength: doubt, for: version, says: "it is higher than the manifest's, and may be that of a toolchain, a plan or a namesake"}
may-be-the-jdk: {strength: doubt, for: version, says: "it may be the JDK, which can build for the older release that {} asks for"}
general-guide: {strength: doubt, for: version setting, says: "little shows that this file was written for this project"}
stack-entry: {strength: support, role: repair, for: version, says: "the sentence says what the project uses, which is {}"}
