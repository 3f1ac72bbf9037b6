WINDOWS_TOOLS ?= .tools/windows
# The tests that touch paths, files, streams or processes. The others mostly give text to a rule and read its findings.
WINDOWS_TESTS ?= tests/systems tests/lsp tests/cli tests/robustness tests/engine \
	tests/change tests/hook tests/judging tests/refactoring \
	tests/history/test_bad_input.py tests/history/test_incremental.py tests/history/test_renames.py \
	--ignore tests/robustness/test_typed_text.py

.PHONY: test-windows

test-windows: setup
	sh tests/windows/install-tools.sh "$(WINDOWS_TOOLS)"
	bash tests/windows/wine-python.sh "$(WINDOWS_TOOLS)" "$(VENV)" -m pytest -rfEs -n auto --dist worksteal $(WINDOWS_TESTS)
