import pytest

from support import change, evolve, findings_of, flagged, git

# A file, how it defines NAME, and what a message calls that.
DEFINITIONS = [
    ("a.py", "class NAME:\n    pass", "type"),
    ("a.py", "async def NAME(x):\n    pass", "function"),
    ("a.py", "NAME = 3", "constant"),
    ("a.py", "class A:\n    NAME: int", "member"),
    ("a.ts", "export interface NAME {}", "type"),
    ("a.ts", "export const NAME = async () => 1;", "function"),
    ("a.js", "class A {\n  NAME(x) {\n  }\n}", "function"),
    ("a.ts", "const shape = z.object({\n  NAME: z.string(),\n});", "config key"),
    ("a.go", "func (s *Store) NAME() {}", "function"),
    ("a.go", 'type A struct {\n\tB int `yaml:"NAME"`\n}', "config key"),
    ("a.rs", "pub(crate) struct NAME;", "type"),
    ("a.rs", "impl A {\n    pub fn NAME(&self) {}\n}", "function"),
    ("A.java", "class A {\n    public List<String> NAME() { return null; }\n}", "function"),
    ("A.kt", "suspend fun NAME() {}", "function"),
    ("A.kt", "data class NAME(val a: Int)", "type"),
    ("A.cs", "class A {\n    public int NAME { get; set; }\n}", "member"),
    ("A.cs", "class A {\n    public async Task<int> NAME() {}\n}", "function"),
    ("a.c", "static int NAME(void) { return 0; }", "function"),
    ("a.hpp", "#define NAME 4", "constant"),
    ("a.cpp", "class NAME : public A {};", "type"),
    ("A.swift", "public actor NAME {}", "type"),
    ("a.rb", "class A\n  def self.NAME\n  end\nend", "function"),
    ("A.php", "<?php\nfinal class NAME {}", "type"),
    ("a.ex", "defmodule A do\n  def NAME(x), do: x\nend", "function"),
    ("a.ex", "defmodule Shop.NAME do\nend", "module"),
    ("a.sh", "NAME() {\n  true\n}", "function"),
]
READS = [
    ("a.py", "os.getenv('NAME')"),
    ("a.ts", "use(process.env.NAME);"),
    ("a.go", 'os.LookupEnv("NAME")'),
    ("a.rs", 'std::env::var("NAME")'),
    ("A.java", 'System.getenv("NAME");'),
    ("A.cs", 'Environment.GetEnvironmentVariable("NAME");'),
    ("A.swift", 'ProcessInfo.processInfo.environment["NAME"]'),
    ("a.rb", 'ENV.fetch("NAME")'),
    ("a.php", "<?php getenv('NAME');"),
    ("a.exs", 'System.get_env("NAME")'),
]
OLD, NEW = "def price_of(item):\n    return 1\n", "def cost(item):\n    return 1\n"
RENAME = {"shop/till.py": NEW}


def shop(make, text, *steps):
    return evolve(make({"AGENTS.md": text + "\n", "shop/till.py": OLD}), *steps)


@pytest.mark.parametrize(("file", "code", "kind"), DEFINITIONS)
def test_a_definition_that_is_gone(make, file, code, kind):
    root = make({"AGENTS.md": "Start at `LedgerBook`.\n", file: code.replace("NAME", "LedgerBook") + "\n"})
    [finding] = findings_of(evolve(root, {file: code.replace("NAME", "Journal") + "\n"}), "dead-name")
    assert finding.message.startswith(f"the {kind} `LedgerBook` does not exist")
    assert (finding.cause.file, finding.cause.line) == (file, code[: code.index("NAME")].count("\n") + 1)


@pytest.mark.parametrize(("file", "code"), READS)
def test_a_variable_that_is_no_longer_read(make, file, code):
    root = make({"AGENTS.md": "Set `SHOP_TILL_PORT=1`.\n", file: code.replace("NAME", "SHOP_TILL_PORT")})
    [finding] = findings_of(evolve(root, {file: "\n"}), "dead-name")
    assert finding.message.startswith("the environment variable `SHOP_TILL_PORT`")


def test_a_rename_names_its_commit_and_offers_the_new_name(make):
    [finding] = findings_of(shop(make, "Ask `price_of()`.", RENAME, {"a.txt": ""}), "dead-name")
    assert finding.message.endswith(f"(renamed in {finding.cause.commit[:7]}, today)")
    assert (finding.fix.edits[0].text, finding.fix.safe) == ("cost", False)
    assert (finding.evidence[0].name, finding.evidence[0].strength) == ("existed-when-written", "proof")


@pytest.mark.parametrize(
    "text",
    [
        "Ask price_of for it.",
        "価格は`price_of`で求める。",
        "```python\ntotal = price_of(x)\n```",
        "Such as `till.price_of`.",
    ],
)
def test_it_is_found_however_it_is_written(make, text):
    assert flagged(shop(make, text, RENAME), "dead-name") == ["price_of"]


@pytest.mark.parametrize(
    "text",
    [
        "Never call `price_of()`.",
        "`price_of()` is deprecated.",
        "Rename `price_of()` to something short.",
        "```python\ndef price_of(x): ...\nprice_of(1)\n```",
        "See https://shop.dev/price_of now.",
        "<!-- price_of -->",
        "# Shop\n\n## Change log\n\n- Sped `price_of()` up.",
    ],
)
def test_a_text_that_does_not_rely_on_it(make, text):
    assert flagged(shop(make, text, RENAME), "dead-name") == []


@pytest.mark.parametrize(
    ("file", "code", "is_gone"),
    [
        ("shop/b.py", "x = 1  # once price_of", True),
        ("shop/b.py", 'def f():\n    """Like\n    price_of."""', True),
        ("shop/b.py", 'warn("do not call price_of any more")', True),
        ("shop/b.ts", "/**\n * See price_of.\n */", True),
        ("NEWS.rst", "price_of", True),
        ("shop/b.py", OLD, False),
        ("shop/b.py", "from lib import price_of", False),
        ("shop/b.py", "total = (2\n    * price_of(x))", False),
        ("shop/b.yml", "handler: price_of", False),
    ],
)
def test_what_keeps_a_name_alive(make, file, code, is_gone):
    root = shop(make, "Ask `price_of()`.", RENAME | {file: code + "\n"})
    assert flagged(root, "dead-name") == ["price_of"] * is_gone


@pytest.mark.parametrize(
    ("file", "code"),
    [
        ("a.py", "lib.LedgerBook()"),
        ("vendor/a.py", "class LedgerBook: ..."),
        ("a.py", "# class LedgerBook: ..."),
        ("A.kt", "override fun LedgerBook() {}"),
        ("a.ts", "function f() {\n  const LedgerBook = 1;\n}"),
    ],
)
def test_a_name_that_was_never_ours(make, file, code):
    root = evolve(make({"AGENTS.md": "Start at `LedgerBook`.\n", file: code + "\n"}), {file: "\n"})
    assert flagged(root, "dead-name") == []


@pytest.mark.parametrize(
    ("name", "later"), [("GITHUB_TOKEN", ""), ("SHOP_TILL_PORT", "env_prefix = 'SHOP_'\ntill_port: int\n")]
)
def test_a_variable_that_something_else_reads(make, name, later):
    root = make({"AGENTS.md": f"Set `{name}`.\n", "a.py": f"os.environ['{name}']\n"})
    assert flagged(evolve(root, {"a.py": later}), "dead-name") == []


def test_the_cause_is_the_change_after_which_no_file_has_it(make):
    root = shop(
        make, "Ask `price_of()`.", {"shop/till.py": "", "shop/prices.py": OLD}, {"shop/prices.py": "x = 1\n"}
    )
    assert [one.cause.file for one in findings_of(root, "dead-name")] == ["shop/prices.py"]


def test_a_change_that_is_not_committed(make):
    [finding] = findings_of(change(shop(make, "Ask `price_of()`."), RENAME), "dead-name")
    assert finding.cause == (None, None, None, "shop/till.py", 1)


def test_a_name_that_has_left_the_file_that_the_text_gives(make):
    text = "Ask `price_of()` in `shop/till.py`.\n\nAlso `shop/prices.py:price_of`."
    [finding] = findings_of(shop(make, text, {"shop/till.py": "x = 1\n", "shop/prices.py": OLD}), "dead-name")
    assert "is no longer in `shop/till.py`" in finding.message
    assert (finding.start.line, finding.help) == (1, "it went to `shop/prices.py`")


def test_a_type_that_has_left_the_folder_that_a_tree_gives(make):
    tree = "```\nsrc/\n├── Cart/    CartLine, TaxRate\n├── Shared/\n└── Till/\n```\n"
    kept = dict.fromkeys(["src/Cart/CartLine.php", "src/Shared/A.php", "src/Till/B.php"], "<?php\n")
    rate = "<?php\nclass TaxRate {}\n"
    root = make({"AGENTS.md": tree, "src/Cart/TaxRate.php": rate} | kept)
    root = evolve(root, {"src/Cart/TaxRate.php": None, "src/Shared/TaxRate.php": rate})
    assert flagged(root, "dead-name") == ["TaxRate"]


@pytest.mark.parametrize(
    ("head", "text", "expected"),
    [
        (
            "interface Order",
            "```ts\ninterface Order {\n  total: number\n  lines: Line[]\n  buyer: string\n}\n```",
            ["buyer"],
        ),
        (
            "interface Order extends Deal",
            "```ts\ninterface Order {\n  total: number\n  lines: Line[]\n  buyer: string\n}\n```",
            [],
        ),
        (
            "interface Order",
            "```ts\ninterface Order {\n  seat: number\n  row: number\n  buyer: string\n}\n```",
            [],
        ),
        ("interface Order", "Read `Order.buyerMail` and `Order.paidAt`.", ["buyerMail"]),
        (
            "interface Order",
            "Call `ledger.OpenDayBookAt()`, `ledger.OpenDayBook()`, `ledger.OpenFileAt` and `json.NewEncoder()`.",
            ["OpenDayBookAt"],
        ),
    ],
)
def test_a_member_that_its_owner_lacks(make, head, text, expected):
    source = f"export {head} {{\n  total: number\n  lines: Line[]\n  paidAt: Date\n}}\n"
    files = {"src/order.ts": source, "ledger/book.go": "func OpenDayBook() {}\n", "json/a.go": ""}
    assert flagged(evolve(make(files | {"AGENTS.md": text + "\n"})), "dead-name") == expected


@pytest.mark.parametrize(
    ("language", "line", "old", "new", "fixed"),
    [
        ("python", "from shop.till import x", "shop/till.py", "shop/core/till.py", "shop.core.till"),
        ("ts", "import { x } from '@/shop/till'", "src/shop/till.ts", "src/core/till.ts", "@/core/till"),
        (
            "java",
            "import dev.shop.Till;",
            "src/dev/shop/Till.java",
            "src/dev/core/Till.java",
            "dev.core.Till",
        ),
        ("go", 'import "shop.dev/a/b/pay/till"', "pay/till/a.go", "core/till/a.go", "shop.dev/a/b/core/till"),
    ],
)
def test_an_import_of_a_module_that_moved(make, language, line, old, new, fixed):
    root = make({"AGENTS.md": f"```{language}\n{line}\n```\n", old: OLD, "go.mod": "module shop.dev/a/b\n"})
    [finding] = findings_of(evolve(root, {old: None, new: OLD}), "dead-name")
    assert finding.fix.edits[0].text == fixed


@pytest.mark.parametrize(
    ("name", "start", "is_fault"), [("shop", "", True), ("other", "", False), ("shop", "sys.modules", False)]
)
def test_a_module_that_our_own_package_lacks(make, name, start, is_fault):
    text = "```python\nfrom shop.cart import x\nfrom shop.till import y\nimport os.path\n```\n"
    files = {
        "pyproject.toml": f'[project]\nname = "{name}"\n',
        "src/shop/__init__.py": start,
        "src/shop/till.py": "",
    }
    assert flagged(make(files | {"AGENTS.md": text}), "dead-name") == ["shop.cart"] * is_fault


def test_what_left_for_a_repository_of_its_own(make):
    root = shop(make, "Ask `price_of()`.")
    change(root, {"shop/till.py": None})
    git(root, "commit", "-qam", "Move the till to its own repo")
    assert flagged(root, "dead-name") == []
