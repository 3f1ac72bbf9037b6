import pytest

from groundrules.engine.base.source import Source
from groundrules.engine.base.text import normalise
from groundrules.engine.project.dependencies import entries, is_manifest
from groundrules.engine.syntax.document import Document


def declared(path, text):
    found = entries(Document(path, Source(normalise(text), text))) or ()
    wanted = (one for one in found if one.role in ("dependency", "secondary", "indirect"))
    return sorted(wanted, key=lambda one: one.line)


# A manifest, and the name, version and line of each dependency.
MANIFESTS = {
    "package.json": (
        '{"name": "kiln",\n"scripts": {"zod": "x"},\n"engines": {"node": "22"},\n"dependencies": {\n"zod-x": "1",\n"zod": "^4"}}',
        [("zod-x", "1", 5), ("zod", "^4", 6)],
    ),
    "deno.jsonc": (
        '{// maps\n"imports": {"a": "jsr:@std/fs@^1.0", "b": "./b.ts"}}',
        [("@std/fs", "^1.0", 2)],
    ),
    "pyproject.toml": (
        "[project]\ndependencies = [\n\"Flask[async]>=3; os_name=='nt'\"]\n"
        '[tool.poetry.dependencies]\npython = "3"\nrich = {version = "^14"}',
        [("Flask", ">=3", 3), ("rich", "^14", 6)],
    ),
    "requirements/dev.txt": (
        "-r base.txt\n# old\nruff==0.5 # lint\nhttps://example.com/a.zip\nmypy",
        [("ruff", "==0.5", 3), ("mypy", "", 5)],
    ),
    "Pipfile": ('[packages]\nhttpx = "*"', [("httpx", "*", 2)]),
    "go.mod": (
        "go 1.22\nrequire (\n\ta.io/b v1.2.0\n)\nrequire c.io/d v0.1.0\nexclude (\n\te.io/f v1.0.0\n)",
        [("a.io/b", "1.2.0", 3), ("c.io/d", "0.1.0", 5)],
    ),
    "Cargo.toml": (
        "[dependencies]\nserde = {version = '1'}\n[target.'cfg(unix)'.dependencies]\nnix = '0.29'",
        [("serde", "1", 2), ("nix", "0.29", 4)],
    ),
    "pom.xml": (
        '<project xmlns="urn:pom"><properties><v>2.1</v></properties><dependencies>\n<dependency><groupId>a.b</groupId>\n'
        "<artifactId>c</artifactId><version>${v}</version></dependency></dependencies></project>",
        [("a.b:c", "2.1", 3)],
    ),
    "build.gradle.kts": (
        'dependencies {\n  testImplementation("a.b:c:1.0")\n  // api("a.b:old:1")\n  api(project(":core"))\n}',
        [("a.b:c", "1.0", 2)],
    ),
    "gradle/libs.versions.toml": (
        '[versions]\nok = "4.1"\n[libraries]\nx = {module = "a.b:c", version.ref = "ok"}\ny = "d.e:f:2"',
        [("a.b:c", "4.1", 4), ("d.e:f", "2", 5)],
    ),
    "src/My App.csproj": (
        '<Project><ItemGroup>\n<!-- <PackageReference Include="Old" /> -->\n'
        '<PackageReference Include="Polly" Version="8.0" /></ItemGroup></Project>',
        [("Polly", "8.0", 3)],
    ),
    "Gemfile": (
        "ruby '3.3'\ngem 'rails', '~> 7.1'\n# gem 'old'\n  gem \"pg\"",
        [("rails", "~> 7.1", 2), ("pg", "", 4)],
    ),
    "kiln.gemspec": ("s.add_runtime_dependency('rake', '>= 13')", [("rake", ">= 13", 1)]),
    "composer.json": ('{"require": {"php": "^8.2",\n"a/b": "^1"}}', [("a/b", "^1", 2)]),
    "mix.exs": (
        '[{:plug, "~> 1.15"},\n{:x, path: "../x"}, {:ok, "done"}]',
        [("plug", "~> 1.15", 1), ("x", "", 2)],
    ),
    "Package.swift": ('.package(url: "https://example.com/a/nio.git", from: "2.0.0")', [("nio", "2.0.0", 1)]),
    "pubspec.yaml": ("dependencies:\n  http: 1.10\n  path:\n", [("http", "1.10", 2), ("path", "", 3)]),
    "CMakeLists.txt": (
        'find_package(Boost 1.80 REQUIRED)\nFetchContent_Declare(fmt\n GIT_TAG v10.2.1)\nCPMAddPackage("gh:a/json@3.1")',
        [("Boost", ">=1.80", 1), ("fmt", "10.2.1", 2), ("json", "3.1", 4)],
    ),
    "vcpkg.json": (
        '{"dependencies": ["zlib",\n{"name": "fmt", "version>=": "10"}]}',
        [("zlib", "", 1), ("fmt", ">=10", 2)],
    ),
    "conanfile.txt": ("[requires]\nzlib/1.3\n[generators]\nCMakeDeps", [("zlib", "1.3", 2)]),
}


@pytest.mark.parametrize("path", MANIFESTS)
def test_each_format_gives_its_dependencies(path):
    text, expected = MANIFESTS[path]
    assert is_manifest(path)
    assert [one[:3] for one in declared(path, text)] == expected
    assert declared(path, "\ufeff" + text.replace("\n", "\r\n")) == declared(path, text)


@pytest.mark.parametrize("path", MANIFESTS)
@pytest.mark.parametrize("text", ["", "{[<", "[1]", "<a>b</a>", '{"dependencies": 3}', "[" * 5000])
def test_what_cannot_be_read_declares_nothing(path, text):
    assert declared(path, text) == []


def test_go_tells_indirect_dependencies_apart():
    found = declared("go.mod", "require (\n\ta.io/b v1.0.0 // indirect\n\tc.io/d v1.0.0\n)\n")
    assert [(one.name, one.role) for one in found] == [("a.io/b", "indirect"), ("c.io/d", "dependency")]


@pytest.mark.parametrize("path", [".nvmrc", "package.json.bak", "docs/notes.txt", "requirements.md"])
def test_other_files_are_no_manifests(path):
    assert not is_manifest(path)
