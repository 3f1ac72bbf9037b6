"""A name that something else now supplies, each beside a lookalike that is really gone."""

import pytest

from support import change, evolve, flagged

DEFINED = "def price_of(item):\n    return 1\n"
REST = "rate = 1\n"


def lost(make, text, files, *steps):
    return flagged(evolve(make({"AGENTS.md": text + "\n"} | files), *steps), "dead-name", "dead-command")


@pytest.mark.parametrize(
    ("later", "ignored", "is_lost"),
    [
        (None, "shop/generated/", False),
        (None, "# Built\r\n/shop/gen/*\r", False),
        (None, "*_pb2.py", False),
        (None, "*.generated.*", False),
        (None, "shop/api.gen/", False),
        (None, "shop/made/tax.py", False),
        ("from .rates import *\n" + REST, "shop/rates.py", False),
        ("from .gen.tax import *\n" + REST, "gen/", False),
        (REST, "shop/generated/", True),
        (REST, "shop/rates.py", True),
        (None, "shop/local_settings.py", True),
        (None, "web/generated/", True),
        (None, ".env.generated\ngenerated-report.html\n*.gen.ts", True),
        (None, "dist/\n*.log\n!gen/", True),
    ],
)
def test_a_definition_that_went_to_an_ignored_file(make, later, ignored, is_lost):
    step = {"shop/tax.py": later, ".gitignore": ignored + "\n"}
    assert lost(make, "Ask `price_of()`.", {"shop/tax.py": DEFINED + REST}, step) == ["price_of"] * is_lost


def test_what_was_ignored_all_along_took_nothing_over(make):
    files = {"tax.py": DEFINED, ".gitignore": "gen/\n"}
    assert lost(make, "Ask `price_of()`.", files, {"tax.py": None, ".gitignore": "gen/\n*.log\n"}) == [
        "price_of"
    ]


def test_ignoring_it_before_the_commit_ends_the_finding(make):
    root = evolve(make({"AGENTS.md": "Ask `price_of()`.\n", "tax.py": DEFINED, ".gitignore": "*.log\n"}))
    assert flagged(change(root, {"tax.py": None}), "dead-name") == ["price_of"]
    assert flagged(change(root, {".gitignore": "*.log\ngen/\n"}), "dead-name") == []


GUARDED = "<?php\nif (!function_exists('NAME')) {\n    function NAME($a) {\n    }\n}\n"
FALLBACK = "try:\n    from {} import NAME\nexcept ImportError:\n    def NAME(a):\n        return a\n"
FUNCTION = "export function NAME(a) {\n  return a\n}\n"


@pytest.mark.parametrize(
    ("name", "file", "code", "is_lost"),
    [
        ("structuredClone", "a.ts", FUNCTION, False),
        ("deepClone", "a.ts", "// A polyfill for structuredClone.\n" + FUNCTION, True),
        ("toSpliced", "a.ts", "// A polyfill for Array.prototype.NAME.\n" + FUNCTION, False),
        ("toSpliced", "a.ts", FUNCTION + "Array.prototype.NAME ??= NAME\n", False),
        ("findLast", "a.ts", FUNCTION, True),
        ("str_contains", "a.php", GUARDED, False),
        ("str_price", "a.php", GUARDED, True),
        ("str_contains", "a.py", "def NAME(a):\n    return a\n", True),
        ("total_ordering", "a.py", FALLBACK.format("functools"), False),
        ("total_ordering", "a.py", FALLBACK.format("shop.speedups"), True),
    ],
)
def test_a_polyfill(make, name, file, code, is_lost):
    assert (
        lost(make, f"Call `{name}()`.", {file: code.replace("NAME", name)}, {file: "\n"}) == [name] * is_lost
    )


SHAPE = "interface Options {\n  staleTime?: number;\n  label: string;\n}\n"
USE = "export const load = (given: Options) => given\n"
SLIM = SHAPE.replace("  staleTime?: number;\n", "")
IMPORT = "import type { Query } from '@kiln/query'\n"


def extended(shape):
    return shape.replace("Options", "Options extends Query")


@pytest.mark.parametrize(
    ("before", "after", "is_lost"),
    [
        (SHAPE + USE, IMPORT + extended(SLIM) + USE, False),
        (SHAPE + USE, IMPORT + "type Options = Partial<Query>\n" + USE, False),
        (SHAPE + USE, IMPORT + USE.replace("Options", "Query"), False),
        (SHAPE + USE, IMPORT + SLIM + USE, True),
        (SHAPE + USE, IMPORT + "export const other: Query = {}\n", True),
        (SHAPE + USE, IMPORT.replace("@kiln", ".") + extended(SLIM) + USE, True),
        (SHAPE + USE, IMPORT.replace("@kiln", "@") + extended(SLIM) + USE, True),
        (IMPORT + extended(SHAPE), IMPORT + extended(SLIM), True),
    ],
)
def test_a_member_that_mirrored_a_librarys_option(make, before, after, is_lost):
    assert lost(make, "Set `staleTime`.", {"a.ts": before}, {"a.ts": after}) == ["staleTime"] * is_lost


def mix(*names):
    listed = "".join(f'      {{:{name}, "~> 1.0"}},\n' for name in names)
    return {"mix.exs": f"defmodule Shop.MixProject do\n  defp deps do\n    [\n{listed}    ]\n  end\nend\n"}


GONE = {"lib/task.ex": None}


@pytest.mark.parametrize(
    ("first", "steps", "is_lost"),
    [
        (mix(), [GONE | mix("ex_glaze")], False),
        (mix(), [mix("glazer"), GONE], False),
        (mix(), [GONE | mix("jason")], True),
        (mix("glaze"), [GONE | mix("glaze", "jason")], True),
        (mix(), [GONE | mix("glaze"), mix()], True),
    ],
)
def test_a_mix_task_that_a_dependency_took_over(make, first, steps, is_lost):
    files = first | {"lib/task.ex": "defmodule Mix.Tasks.Glaze.TopUp do\nend\n"}
    assert lost(make, "Run `mix glaze.top_up`.", files, *steps) == ["glaze.top_up"] * is_lost


@pytest.mark.parametrize(
    ("module", "task", "dependency"),
    [("Ci", "ci", "decimal"), ("KilnsShop.Seed", "kilns_shop.seed", "kilns_html")],
)
def test_a_dependency_that_only_shares_letters_took_nothing_over(make, module, task, dependency):
    files = mix() | {"lib/task.ex": f"defmodule Mix.Tasks.{module} do\nend\n"}
    assert lost(make, f"Run `mix {task}`.", files, mix(dependency), GONE) == [task]


TASK = "task :lint do\nend\n"


@pytest.mark.parametrize(
    ("line", "files", "is_lost"),
    [
        ('require_relative "lib/chores"', {"lib/chores.rb": TASK}, False),
        ('require "./lib/chores.rb"', {"lib/chores.rb": TASK}, False),
        ('require "shop"', {"lib/shop.rb": 'require_relative "shop/b"\n', "lib/shop/b.rb": TASK}, False),
        (
            'require "shop"',
            {"lib/shop.rb": "include Rake::DSL\nNAMES.each do |one|\n  task one\nend\n"},
            False,
        ),
        ('require "shop"', {"lib/shop.rb": "task :other\n", "lib/chores.rb": TASK}, True),
        ('require "shop"', {"lib/shop.rb": 'require "shop"\nload "plugins.rb"\n'}, True),
        ('# require "shop"', {"lib/shop.rb": TASK}, True),
    ],
)
@pytest.mark.parametrize("earlier", ["", TASK])
def test_a_rake_task_in_a_required_file(make, line, files, is_lost, earlier):
    step = files | {"Rakefile": f"{line}\ntask :a\n"}
    assert lost(make, "Run `rake lint`.", {"Rakefile": f"task :a\n{earlier}"}, step) == ["lint"] * is_lost
