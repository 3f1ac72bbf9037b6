"""The plugin and the real server, in the oldest and the newest Neovim that it supports."""

import json
import re
import subprocess
import tempfile
from pathlib import Path

import pytest
from editors.terminal import terminal
from editors.tools import EDITORS, PATIENCE_SECONDS, agent_paths, eventually, isolated_environment, tool

from editors import project
from support import write

pytestmark = pytest.mark.editor

LOAD_PLUGIN = f"vim.opt.runtimepath:append([[{EDITORS / 'neovim'}]])"
CONFIG = f"""
{LOAD_PLUGIN}
require("groundrules").setup({{ fix_on_save = true }})
vim.o.statusline = "%t [%{{%v:lua.require'groundrules'.summary()%}}]"
vim.o.cmdheight = 8
"""


class Neovim:
    def __init__(self, program, socket, screen, root):
        self._remote = [program, "--headless", "--clean", "--server", socket, "--remote-expr"]
        self.press, self.see, self.screen, self.root = screen.press, screen.see, screen.screen, root

    def evaluate(self, lua):
        expression = "json_encode(luaeval('{}'))".format(lua.replace("'", "''"))
        done = subprocess.run(
            [*self._remote, expression], capture_output=True, text=True, timeout=PATIENCE_SECONDS, check=False
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout or done.stderr)

    def command(self, line):
        self.evaluate(f"vim.cmd([[{line}]])")

    def wait_for(self, lua):
        return eventually(lambda: self.evaluate(lua), self.screen)

    def open(self, path):
        self.command(f"silent! only | edit {path}")
        self.wait_for("#vim.lsp.get_clients({bufnr = 0}) == 1")

    def go_to_finding(self):
        self.wait_for("#vim.diagnostic.get(0) > 0")
        self.command("normal gg]d")

    def unfold(self, *sections):
        for title in sections:
            self.wait_for(f"vim.fn.search('^▸ {title}')")
            self.press("Enter")
            self.see(f"▾ {title}")

    def text(self):
        return "\n".join(self.evaluate("vim.api.nvim_buf_get_lines(0, 0, -1, false)")) + "\n"


@pytest.fixture(scope="module", params=["neovim-oldest", "neovim"])
def program(request):
    return tool(request.param, "nvim")


@pytest.fixture(scope="module")
def nvim(program, tmp_path_factory):
    root = project.create(tmp_path_factory.mktemp("project"))
    home = write(tmp_path_factory.mktemp("home"), {"nvim/init.lua": CONFIG})
    with tempfile.TemporaryDirectory() as sockets:
        socket = Path(sockets, "nvim")
        with terminal(
            [program, "-n", "--listen", socket, "CLAUDE.md"], root, isolated_environment(home)
        ) as screen:
            screen.see(r"CLAUDE\.md \[\d")
            yield Neovim(program, socket, screen, root)


def run_headless(program, root, script, *more_path):
    """What a Lua script prints, in a Neovim of its own."""
    home = write(root.parent, {"script.lua": f"{LOAD_PLUGIN}\n{script}"})
    done = subprocess.run(
        [program, "--clean", "--headless", "-n", "-l", home / "script.lua"],
        cwd=root,
        env=isolated_environment(home, *more_path),
        capture_output=True,
        text=True,
        timeout=2 * PATIENCE_SECONDS,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return done.stderr.strip()


def test_a_finding_is_underlined_and_has_a_hover(nvim):
    nvim.open("CLAUDE.md")
    nvim.go_to_finding()
    nvim.see(r"W +- Labels are printed")
    assert "DiagnosticUnderlineWarn" in nvim.evaluate("vim.inspect(vim.inspect_pos().extmarks)")
    nvim.press("K")
    nvim.see("Why it matters")


def test_the_status_line(nvim):
    nvim.open("CLAUDE.md")
    nvim.see(r"CLAUDE\.md \[\d+ findings · score \d+\.\d/10 L\d\+?\]")


def test_the_status_is_known_in_other_files_of_the_workspace_only(nvim):
    nvim.command("edit src/app.py")
    assert re.fullmatch(r"\d+\.\d/10 L\d\+?", nvim.evaluate("require('groundrules').status()"))
    nvim.command("edit ../notes.md")
    assert nvim.evaluate("require('groundrules').status()") == ""


def test_a_lens_opens_the_report(nvim):
    nvim.open("CLAUDE.md")
    nvim.command("normal gg")
    nvim.see(r"\d+ findings · score \d\.\d/10 · L\d.* · friction \w+.*tokens")
    nvim.press(":lua vim.lsp.codelens.run()", "Enter")
    nvim.see("Code lenses")
    nvim.press("1", "Enter")
    nvim.see("Do first")
    nvim.press("q")
    nvim.wait_for("vim.fn.winnr('$') == 1")


def test_the_report_has_every_part_and_leads_to_rules_and_findings(nvim):
    nvim.command("silent! only | edit src/app.py | GroundrulesReport")
    nvim.wait_for("vim.bo.filetype == 'groundrules-report'")
    folded = nvim.text()
    assert re.search(r"^parcel service: \d+ findings.*\n.*\n\nDo first\n1\. medium .*", folded), folded
    assert re.search(r"Overall +\d+/100 +how good.*\nScore +\d\.\d/10 +how well", folded), folded
    assert not re.search("█|next: needs|must do", folded), folded
    nvim.unfold("Risk", "Level", "Breakdown", "What agents load", "All findings", "Files", "Good practices")
    report = nvim.text()
    for part in (
        r"next: needs \w",
        r"Claude Code loads +≈\d+ tokens\n +█",
        r"\d+/40 +technical",
        "files not loaded",
    ):
        assert re.search(part, report), report
    assert re.search(r"Risk +\w+ \(risk score [\d.]+\)\n +█", report), report
    assert project.MARKUP in report

    nvim.evaluate("vim.fn.search('no-markup')")
    nvim.press("K")
    nvim.see("is noise")
    nvim.press("q")
    nvim.wait_for("vim.bo.filetype == 'groundrules-report'")
    nvim.press("Enter")
    nvim.wait_for("vim.fn.expand('%:t') == '50% <b>.md'")
    assert nvim.evaluate("vim.api.nvim_win_get_cursor(0)") == [3, 11]


def test_a_quick_fix(nvim):
    nvim.open(".claude/rules/quick-fix.md")
    nvim.go_to_finding()
    nvim.press("gra")
    nvim.press(nvim.see(r"(\d): .*src/routes\.py")[1], "Enter")
    eventually(lambda: nvim.text() == project.CORRECTED, nvim.screen)


def test_fix_all(nvim):
    nvim.open(".claude/rules/fix-all.md")
    nvim.go_to_finding()
    nvim.command("GroundrulesFixAll")
    assert nvim.text() == project.CORRECTED.replace("Routing", "Dispatch")


def test_fix_on_save(nvim):
    nvim.open(".claude/rules/on-save.md")
    nvim.go_to_finding()
    nvim.command("silent write")
    assert (nvim.root / ".claude/rules/on-save.md").read_text() == project.CORRECTED.replace(
        "Routing", "Handlers"
    )


def test_deleting_a_file_on_disk_brings_a_finding_to_the_editor_and_the_open_report(nvim):
    nvim.open(".claude/rules/prices.md")
    nvim.command("GroundrulesReport")
    nvim.unfold("All findings")
    assert not re.search(r"W +- Prices are", nvim.screen())
    (nvim.root / "src/prices.py").unlink()
    nvim.see(r"W +- Prices are")
    nvim.see(r"prices\.md:3 · dead-path")
    nvim.command("bwipeout")


def test_renaming_a_file_updates_the_instructions(nvim):
    nvim.command("edit src/depots.py | GroundrulesRename src/hubs.py")
    assert (nvim.root / "src/hubs.py").exists()
    assert not (nvim.root / "src/depots.py").exists()
    nvim.open(".claude/rules/depots.md")
    assert "`src/hubs.py`" in nvim.text()


def test_renaming_never_overwrites(nvim):
    nvim.command("GroundrulesRename src/routes.py src/app.py")
    nvim.see("app.py already exists")
    assert (nvim.root / "src/routes.py").exists()


@pytest.mark.parametrize("path", [".cursor/rules/style.mdc", ".cursorrules"])
def test_cursors_files_are_markdown_with_lenses(nvim, path):
    nvim.open(path)
    assert nvim.evaluate("vim.bo.filetype") == "markdown"
    nvim.see("loaded by Cursor")


def test_rule_ids_complete(nvim):
    nvim.open("CLAUDE.md")
    assert "dead-path" in nvim.evaluate("vim.fn.getcompletion('GroundrulesExplain dead-p', 'cmdline')")


def test_checkhealth(nvim):
    nvim.command("silent checkhealth groundrules")
    health = eventually(lambda: "Serving" in (text := nvim.text()) and text, nvim.screen)
    assert re.search(r"OK groundrules \d", health)
    assert not re.search("ERROR|WARNING", health)
    nvim.command("bwipeout!")


def test_every_place_where_an_agent_reads_is_served(program, make):
    paths = ", ".join(map(json.dumps, [*agent_paths(), "src/app.py", "package.json"]))
    script = f"""
        for _, path in ipairs({{ {paths} }}) do
          if not require("groundrules.files").is_served(vim.fn.bufadd(path)) then print(path) end
        end"""
    assert run_headless(program, make({"README.md": ""}, in_git=True), script).split() == [
        "src/app.py",
        "package.json",
    ]


def test_a_late_setup_attaches_and_takes_no_server_from_the_workspace(program, make, tmp_path):
    root = make({".cursorrules": "Never use tabs.\n"}, in_git=True)
    project.plant_server(root / "groundrules", tmp_path / "ran")
    script = f"""
        vim.cmd.edit(".cursorrules")
        require("groundrules").setup()
        assert(vim.wait({PATIENCE_SECONDS}000, function() return require("groundrules").status() ~= "" end))
        print(#vim.lsp.get_clients({{ bufnr = 0 }}))"""
    assert run_headless(program, root, script, ".") == "1"
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["LF", "CRLF"])
@pytest.mark.parametrize(
    ("title", "path"),
    [("Extract to a skill", ".claude/skills/api/SKILL.md"), ("Extract to `api/", "api/CLAUDE.md")],
    ids=["skill", "nested"],
)
def test_an_extracted_section_is_on_disk_once_all_is_saved(program, make, title, path, newline):
    root = make(project.GROWN | {"CLAUDE.md": project.GROWN["CLAUDE.md"].replace("\n", newline)}, in_git=True)
    script = f"""
        require("groundrules").setup()
        vim.cmd.edit("CLAUDE.md")
        assert(vim.wait({PATIENCE_SECONDS}000, function() return require("groundrules").status() ~= "" end))
        vim.fn.search("^## ")
        vim.lsp.buf.code_action({{ apply = true, filter = function(one) return vim.startswith(one.title, "{title}") end }})
        assert(vim.wait({PATIENCE_SECONDS}000, function() return vim.bo.modified end))
        vim.cmd("silent wall")"""
    run_headless(program, root, script)
    assert (root / "CLAUDE.md").read_bytes().decode() == project.KEPT.replace("\n", newline)
    assert (root / path).read_text("utf-8").endswith(project.SECTION.partition("\n")[2])


@pytest.mark.parametrize("wanted", ["true", "false"])
def test_headings_show_their_tokens_unless_turned_off(program, make, wanted):
    script = f"""
        require("groundrules").setup({{ settings = {{ inlayHints = {wanted} }} }})
        vim.cmd.edit("CLAUDE.md")
        local function hints() return vim.lsp.inlay_hint.get({{ bufnr = 0 }}) end
        assert(vim.wait({PATIENCE_SECONDS}000, function()
          return require("groundrules").status() ~= "" and (#hints() > 0 or not {wanted})
        end))
        print(vim.lsp.inlay_hint.is_enabled({{ bufnr = 0 }}), #hints())"""
    printed = run_headless(program, make(project.GROWN, in_git=True), script)
    assert printed == ("true 2" if wanted == "true" else "false 0")


def test_a_missing_server_is_explained(program, make):
    script = 'require("groundrules").setup({ cmd = { "./groundrules" } }); vim.cmd.edit("CLAUDE.md")'
    assert "pipx install" in run_headless(program, make({"CLAUDE.md": "# Parcel\n"}), script)


def test_the_report_of_a_narrow_run_has_no_total(program, make):
    script = f"""
        require("groundrules").setup({{ settings = {{ select = {{ "secret" }} }} }})
        vim.cmd.edit("CLAUDE.md")
        assert(vim.wait({PATIENCE_SECONDS}000, function() return require("groundrules").status() ~= "" end))
        vim.cmd.GroundrulesReport()
        assert(vim.wait({PATIENCE_SECONDS}000, function() return vim.bo.filetype == "groundrules-report" end))
        print(table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), " | "))"""
    report = run_headless(program, make({"CLAUDE.md": "# Parcel\n"}, in_git=True), script)
    assert re.search(r"in what was checked.*Left out: every rule but `secret`.*Overall +none", report)
    assert "/100" not in report


def test_a_level_name_cannot_run_in_the_status_line(program, make):
    script = f"""
        require("groundrules").setup()
        vim.cmd.edit("CLAUDE.md")
        assert(vim.wait({PATIENCE_SECONDS}000, function() return require("groundrules").status() ~= "" end))
        local status = {{ root = vim.uri_from_fname(vim.fn.getcwd()), score = 5, level = "%{{1+1}}" }}
        require("groundrules.status").receive(status, vim.lsp.get_clients()[1].id)
        print(vim.api.nvim_eval_statusline(require("groundrules").status(), {{}}).str)"""
    assert run_headless(program, make({"CLAUDE.md": "# Parcel\n"}, in_git=True), script) == "5.0/10 {1+1}"


def test_the_help_file_has_tags(program, make):
    root = make({"doc/groundrules.txt": (EDITORS / "neovim/doc/groundrules.txt").read_text()})
    run_headless(program, root, 'vim.cmd.helptags("doc")')
    assert ":GroundrulesReport\t" in (root / "doc/tags").read_text()
