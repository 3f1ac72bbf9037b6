import pytest

from support import findings_of, fix_all, flagged, report_of

DEPENDENCIES = {"react": "^19.1.0", "vite": "^7.2.0", "jest": "^29.0.0", "redis": "^4.0.0", "yaml": "^2.3.0"}
PROJECT = {
    "package.json": {"name": "kiln", "version": "3.4.1", "dependencies": DEPENDENCIES | {"glaze": "2.5.0"}},
    "packages/clay/package.json": {"name": "@kiln/clay", "version": "1.9.0"},
    "pyproject.toml": "[project]\nrequires-python = '>=3.11'\n",
    "go.mod": "module kiln\n\ngo 1.26.2\n",
    "pom.xml": "<project><parent><groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent"
    "</artifactId><version>3.4.1</version></parent><properties><java.version>21</java.version></properties></project>",
    "gradle/libs.versions.toml": "[versions]\nkotlin = '2.4.0'\n",
    "src/App/App.csproj": "<Project><PropertyGroup><TargetFramework>net9.0</TargetFramework></PropertyGroup><ItemGroup>"
    '<PackageReference Include="Kiln.Core" Version="$(CoreVersion)"/></ItemGroup></Project>',
    "Version.props": "<Project><PropertyGroup><CoreVersion>1.4.3</CoreVersion></PropertyGroup></Project>",
    "Package.swift": "// swift-tools-version: 6.0\n",
    "Gemfile": "ruby '3.3.1'\ngem 'rails', '~> 7.1'\n",
    "composer.json": {"require": {"php": "^8.3"}},
    "mix.exs": 'elixir: "~> 1.17"',
    "Cargo.toml": "[package]\nrust-version = '1.80'\nedition = '2024'\n[dependencies]\ntokio = '1.40'\n",
    "CMakeLists.txt": "set(CMAKE_CXX_STANDARD 20)\n",
    "mise.toml": "[tools]\nnode = '22'\n",
    "Dockerfile": "FROM golang:1.26.4-alpine AS build\n",
    "compose.yml": "services:\n  db:\n    image: postgres:16-alpine\n",
    ".github/workflows/ci.yml": "jobs:\n  a:\n    node-version: [20, 22]\n    bun-version: 1.3.6\n    go-version: 1.25\n",
}


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("The firing service is built on Java {}.", "17", "21"),
        ("## Stack\n\n- Java {}+", "17", "21"),
        ("It is written in Java {}.", "25", "21"),
        ("This is a Spring Boot {} application.", "2.7", "3.4"),
        ("It is written in Kotlin {}.", "2.2", "2.4"),
        ("The API targets .NET {}.", "8", "9"),
        ("Everything targets `net{}`.", "8.0", "9.0"),
        ("Requires Swift {} or later.", "5.9", "6.0"),
        ("- Ruby {}, Rails 7.1", "3.1", "3.3"),
        ("A Rails {} app.", "6", "7"),
        ("| Tool | Version |\n|---|---|\n| PHP | {} |", "8.1", "8.3"),
        ("| Tool | Version |\n|---|---|\n| Node.js | {} |", "18", "22"),
        ("- **Elixir**: {}+", "1.14", "1.17"),
        ("The MSRV is {}.", "1.70", "1.80"),
        ("We use Rust edition {}.", "2021", "2024"),
        ("- **Languages:** Go ({}+).", "1.25.0", "1.26.2"),
        ("The modules target Go **{}** (see `go.mod`).", "1.24", "1.26"),
        ("- C++{}, no exceptions", "17", "20"),
        ("Use Node {}.", "18", "22"),
        ("Python version: {}", "3.9", "3.11"),
        ("Requires Python `>={}`.", "3.9", "3.11"),
        ("- Runtime: Bun {}", "1.2.11", "1.3.6"),
        ("- Database: PostgreSQL {}", "14", "16"),
        ("The Dockerfile starts from `golang:{}-alpine`.", "1.26.1", "1.26.4"),
        ("- **glaze**: colour mixing (v{})", "1.0.2", "2.5.0"),
        ("- `Kiln.Core` - shared types ({})", "1.3.1", "1.4.3"),
        ("The current version is {}.", "3.3.0", "3.4.1"),
        ("Kiln is a small firing planner (v{}) for potters.", "2.0.0", "3.4.1"),
        ("```mermaid\ngraph TD\n  A[Kiln (v{})]\n```", "3.2.0", "3.4.1"),
        ("```yaml\nframework: react-{}\n```", "18", "19"),
        ("- Go {}", "1.25", "1.26"),
        ("技术栈：Vite {}", "5", "7"),
    ],
)
def test_a_version_that_was_left_behind(make, text, old, new):
    root = make(PROJECT | {"AGENTS.md": text.format(old)})
    assert flagged(root, "stale-version") == [old]
    fix_all(root, "stale-version")
    assert (root / "AGENTS.md").read_text(encoding="utf-8") == text.format(new)


@pytest.mark.parametrize(
    "text",
    [
        "Annotate with `list[str]` (Python 3.9+ generics).",
        "Use `match` (Python 3.10+).",
        "Use the walrus (requires Python 3.8+).",
        "`tomllib` requires Python 3.10+.",
        "| Feature | Needs |\n|---|---|\n| unions | Python 3.10+ |",
        "Mark overrides with `#[Override]` (PHP 8.1).",
        "Use records (Java 16) for values.",
        "Write generics as Go 1.18+ allows.",
        "## 技术栈\n\n- 优先使用 Go 1.18+ 泛型",
        "## Stack\n\n- Kotlin 1.9+\n- Java 25\n- PostgreSQL 17",
        "Go 1.18 is end of life.",
        "Use Java 8 streams.",
        "Use C++11 smart pointers.",
        "A consumer's React 18 would load twice.",
        "Install JDK 25 to build.",
        "Runs on Node 20.",
        "Needs Node 18+ and React 18+.",
        "- Python 3.9\n- Python 3.12",
        "Requires Python 3.9 to 3.13.",
        "- Cache: Redis 7.2",
        "The config uses YAML 1.2.",
        "- Jest: 12 suites",
        "| Runner | Tests |\n|---|---|\n| Jest | 12 |",
        "- Node 1: the leader",
        "Uses tokio 1.45.",
        "Run `uv venv --python 3.9`.",
        "Use `python:3.9` to try old code.",
        "## Changelog\n\n- React 17",
        "## Schema\n\nCurrent version: 1.0.0",
        "**Version**: 1.0.0",
        "The current version is 4.0.0.",
        "Kiln is a plugin for Blender (v2.9.0).",
        "- Presets (`@kiln/clay` v1.2.0+)",
        "Targets .NET Standard 2.0.",
        "```yaml\nruntime: python-3.9\n```",
        "<!-- Built with React 17 -->",
        "## Stack\n\n- Icons: Lucide React 0.4\n- Apollo Kotlin 4.1\n- Billing Go SDK v1.2.0",
        "- Lambda runtime: Python 3.9",
        "- Language mode: Swift 5.0",
        "- React 20 (from `react/v20`)",
        "## Stack\n\n- Glaze v1 webhooks",
    ],
)
def test_a_version_that_is_no_fault(make, text):
    assert flagged(make(PROJECT | {"AGENTS.md": text}), "stale-version") == []


@pytest.mark.parametrize(
    ("files", "text", "expected"),
    [
        ({".python-version": "3.12\n3.11\n"}, "Uses Python 3.11.", []),
        ({".nvmrc": "# for CI\n22\n"}, "Uses Node 20.", ["20"]),
        ({".ruby-version": "ruby-3.3.1\n"}, "Uses Ruby 3.1.", ["3.1"]),
        ({".nvmrc": "lts/*", "package.json": {"engines": {"node": ">=20"}}}, "Requires Node 18+.", ["18"]),
        ({"build.gradle": "jvmToolchain(21)\noptions.release = 11\n"}, "Targets Java 11.", []),
        ({"build.gradle": "jvmToolchain(21)\ntargetCompatibility = oldest\n"}, "Targets Java 11.", []),
        ({"build-logic/build.gradle": "jvmToolchain(21)"}, "Targets Java 11.", []),
        ({"app/build.gradle": "jvmToolchain(21)"}, "Targets Java 11.", ["11"]),
        ({"build.gradle": "options.release = 11"}, "Uses Java 17.", []),
        ({"build.gradle": "sourceCompatibility = 1.8"}, "It is built with Java 17.", []),
        ({"build.gradle": "options.release = 11"}, "Targets Java 17.", ["17"]),
        ({"build.gradle": "options.release = 21"}, "Uses Java 17.", ["17"]),
        ({"build.gradle": "jvmToolchain(11)"}, "Uses Java 17.", ["17"]),
        (
            {
                "build.gradle": "options.release = 11",
                ".github/workflows/a.yml": "with:\n  java-version: 11",
            },
            "Uses Java 17.",
            ["17"],
        ),
        ({"build.gradle": "options.release = 11", ".java-version": "21"}, "Uses Java 17.", ["17"]),
    ],
)
def test_where_a_runtime_is_read_from(make, files, text, expected):
    assert flagged(make(files | {"AGENTS.md": text}), "stale-version") == expected


@pytest.mark.parametrize(
    "other",
    ["matrix:\n  java: [11, 21]", "matrix:\n  jdk: [11, 17]\nwith:\n  java-version: ${{ matrix.jdk }}"],
)
def test_ci_that_tries_several_jdks_picks_none(make, other):
    files = {
        "AGENTS.md": "It is built with Java 17.",
        "build.gradle": "options.release = 11",
        ".github/workflows/release.yml": "with:\n  java-version: 11",
        ".github/workflows/test.yml": other,
    }
    assert flagged(make(files), "stale-version") == []


@pytest.mark.parametrize("text", ["- React 18 (`^18.2.0`)", "- [React 18](https://18.react.test)"])
def test_no_fix_leaves_the_old_number_beside_the_new(make, text):
    [finding] = findings_of(make(PROJECT | {"AGENTS.md": text}), "stale-version")
    assert finding.fix is None


def test_a_template_need_not_parse(make):
    root = make({"templates/app/pyproject.toml": "{% if python %}", "AGENTS.md": "Uses Python 3.12."})
    assert report_of(root).gaps == ()


def test_a_difference_within_a_release_is_low(make):
    root = make(PROJECT | {"AGENTS.md": "- Vite 7.1\n- React 18\n"})
    assert [one.severity for one in findings_of(root, "stale-version")] == ["low", "medium"]


@pytest.mark.parametrize("folder", ["skills", ".claude/skills"])
def test_a_skill_for_any_project_is_held_to_our_own_packages_alone(make, folder):
    text = (
        "---\nname: fire\ndescription: Fires.\n---\nIt targets `@kiln/clay` v1.2.0.\n\nBuilt with React 17.\n"
    )
    assert flagged(make(PROJECT | {f"{folder}/fire/SKILL.md": text}), "stale-version") == ["1.2.0"]


@pytest.mark.parametrize("folder", ["examples/old", "third_party/lib"])
def test_the_manifest_of_an_example_contradicts_nothing(make, folder):
    files = {f"{folder}/CMakeLists.txt": "set(CMAKE_CXX_STANDARD 20)", "AGENTS.md": "Written in C++17."}
    assert flagged(make(files), "stale-version") == []


def test_the_minimum_of_one_package_is_not_the_projects(make):
    files = {"package.json": {}, "site/package.json": {"engines": {"node": ">=22"}}}
    root = make(files | {"AGENTS.md": "Requires Node 18+.", "site/AGENTS.md": "Requires Node 20+."})
    assert flagged(root, "stale-version") == ["20"]


@pytest.mark.parametrize(("release", "is_stale"), [("1.9.3", False), ("1.8.3", True), ("1.0.3", True)])
def test_only_more_than_a_patch_outdates_a_published_skill(make, release, is_stale):
    text = f"---\nname: fire\ndescription: Fires.\n---\nIt targets `@kiln/clay` v{release}.\n"
    assert bool(flagged(make(PROJECT | {"skills/fire/SKILL.md": text}), "stale-version")) == is_stale
