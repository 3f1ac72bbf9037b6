# The words that bear on what a type, a package or a module has. common.yml explains the sections.
cues:
  # Of a Python module's path: a compiler or a generator writes it.
  built-module: {regex: '/_|_pb2|_grpc\b|/(?:version|gen|protos?|native)(?:/|$)|generated'}
  # Of a manifest: its build adds modules to the package.
  builds-modules: {regex: 'maturin|scikit.build|mesonpy|setuptools.rust|pybind11|nanobind|ext.modules|force-include'}

words:
  # Every type has them, or the language derives them. In lower case, without underscores.
  common-members: tostring valueof hashcode gethashcode gettype getclass compareto memberwiseclone referenceequals
    hasflag tryparse getvalues getnames notifyall hasownproperty isprototypeof tolocalestring tojson fromjson copywith
    runtimetype byname tryfrom tryinto toowned clonefrom partialcmp asref asmut typeid fromstr rawvalue allcases
    hashvalue respondto isa instanceof kindof instancevariableget publicsend toh tos classeval
  # They add no member that a text would name.
  plain-decorators: derive debug clone copy default partialeq eq partialord ord hash serialize deserialize dataclass
    dataclasses frozen slots true false final
  # Platforms and common libraries have types of these names.
  library-types: Application Array Assert Buffer Channel Client Collection Color Command Config Console Context Date
    Document Duration Element Environment Error Event File Files Image Instant List Log Logger Map Math Node Object
    Option Optional Path Pattern Process Promise Queue Request Response Result Router Schema Server Session Set Stream
    String System Task Thread Time Timer Type Uri Url Value Window
