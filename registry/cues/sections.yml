# The words that bear on what a model is shown of the repository. common.yml explains the sections.
cues:
  # Of paths. Masking may miss a secret there, or other clones have another file.
  private-file: {regex: '{{secret-file}}|\.local\.|\.(?:npmrc|pypirc|netrc|pgpass|htpasswd|tfvars|tfstate|dev\.vars)$|(?:^|/)id_[a-z]+\d*$'}
