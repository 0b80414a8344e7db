//go:build unix

package settings_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings"
)

// furnished makes a project with scripts of every kind, and a PATH that has the usual interpreters.
func furnished(t *testing.T) string {
	project, bin := t.TempDir(), t.TempDir()
	for _, name := range strings.Fields("sh bash python3 node npx uv uvx bun deno pwsh go ruby") {
		write(t, filepath.Join(bin, name), "", 0o755)
	}
	t.Setenv("PATH", bin)
	t.Setenv("HOME", project)
	t.Setenv("EXPORTED", "1")
	for name, text := range map[string]string{
		".claude/settings.json": `{"env": {"TEAM": "a", "RETRIES": 3}}`,
		".venv/bin/python":      "",
		"check.js":              "const dir = process.env.CLAUDE_PROJECT_DIR\n// process.env.CLAUDE_TOOL_INPUT\n",
		"check.ts":              "",
		"check.ps1":             "",
		"check.py":              "#!/usr/bin/env -S uv run --script\r\nimport os\r\nos.getenv('CLAUDE_HOOKS_DEBUG')\r\n",
		"posix.sh": "#!/bin/sh\nset -eu\nf() { local a=$1; echo \"${a%.*}\" $((1 + 2)); }\n" +
			"while IFS= read -r line; do f \"$line\"; done\n[ -z \"$DEBUG\" ] || echo \"${LOG_FILE:-/dev/null} $DEBUG\"\n",
		"bash.sh": "#!/usr/bin/env bash\nmapfile -t files\nfor ((i = 0; i < 2; i++)); do [[ ${files[$i]} =~ x ]] && " +
			"echo \"${BASH_REMATCH[0]}\"; done\ncat <<'E'\n$NOT_READ\nE\n",
		"sourcing.sh": "#!/bin/sh\n. \"${0%/*}/lib.sh\"\necho \"$input $FROM_LIB\"\n",
		"mode.sh":     "#!/bin/sh\necho \"$MODE\"\n",
		"wrong.sh":    "#!/bin/sh\n\n[[ -n $1 ]]\n",
		"bare.sh":     "cat <<<x\n",
		"input.sh":    "#!/usr/bin/env bash\necho \"${CLAUDE_FILE_PATHS:-}\"\n",
		"input.py":    "import os\nos.environ.get(\"CLAUDE_TOOL_INPUT\", \"\")\n",
		"keys.sh":     "#!/bin/sh\nin=$(cat)\nc=$(echo \"$in\" | jq -r '.input.command // empty')\n",
		"dos.sh":      "if true; then\r\n  exit 2\r\nfi\r\n",
		"line.sh":     "echo hi\r\n",
		"gone.py":     "#!/no/such/python3\n",
		"env.rb":      "#!/usr/bin/env jruby\n",
	} {
		write(t, filepath.Join(project, name), text, 0o755)
	}
	return project
}

// problemsOf checks a command in which @ stands for the project's folder.
func problemsOf(t *testing.T, project, command, more string) []replay.Problem {
	command = strings.ReplaceAll(command, "@/", `"$CLAUDE_PROJECT_DIR"/`)
	events := fmt.Sprintf(`"PostToolUse": [{"hooks": [{"type": "command", "command": %q%s}]}]`, command, more)
	return load(t, events, settings.Options{Project: project}).Hooks[0].Problems
}

func TestSoundCommandsHaveNoFindings(t *testing.T) {
	project := furnished(t)
	for command := range strings.Lines(`jq -r '.tool_input.file_path' | xargs npx prettier --write
jq -r .tool_input.file_path | { read -r f; case "$f" in *.go) gofmt -w "$f";; esac; }
jq -r '.tool_input | "\(.command) - \(.description // "none")"' >> ~/.claude/bash.log
jq --arg now "$(date)" '{at: $now, tool: .tool_name}' >> "$HOME/log.jsonl"
f=$(jq -r '.tool_input.file_path // empty'); [ -n "$f" ] && ruff format "$f" || true
jq -r .tool_input.file_path | while read file_path; do eslint --fix "$file_path"; done
jq -r '.input.command // .tool_input.command'
jq -r .version package.json; jq .version <package.json; cat package.json | jq .name; jq -n .a
npm ls --json | { v=$(cat); echo "$v" | jq .name; jq .version; }
v=$(cat); v=$(npm ls --json); echo "$v" | jq .name
v=$(cat); read -r v <x.json; echo "$v" | jq .name
name() { jq .name; }; name <package.json
while read -r l; do jq .name; done <list
exec <package.json; jq .name
jq '{input: .tool_input}' | @/keys.sh
for f in $(git diff --name-only); do echo "$f"; done
cd "$CLAUDE_PROJECT_DIR" && npm run lint --silent 2>&1 | tail -20
cd "$CLAUDE_PROJECT_DIR" && ./posix.sh
cd "$(git rev-parse --git-dir)" && ./scripts/elsewhere.sh
cd frontend && node scripts/build.js
npx -y some-linter@latest check
npx --no-install tsc --noEmit
npx standard.js
npx tsx @/check.ts
bun run @/check
uv run @/check.py --notify
uv run --project "$CLAUDE_PROJECT_DIR" python -m tools.check
uvx ruff check --quiet .
python3 -m pytest -q tests/test_fast.py
python3 -c "import json,sys; sys.exit(2 if '.env' in json.load(sys.stdin)['tool_input']['file_path'] else 0)"
@/.venv/bin/python @/check.py
/usr/bin/env python3 "${CLAUDE_PROJECT_DIR:-.}/check.py"
node @/check
node -e "process.stdin.on('data', d => console.log(JSON.parse(d).tool_name))"
deno run https://example.com/hook.ts
go run example.com/tool@latest ./...
command -v fish >/dev/null 2>&1 && fish -c 'echo hi'
if command -v rustfmt >/dev/null; then cargo fmt; fi
which terminal-notifier >/dev/null && terminal-notifier -message done || true
osascript -e 'display notification "Done" with title "Claude"'
curl -s -d "done in $PWD by $USER" "$SLACK_WEBHOOK_URL"
echo "$TEAM $RETRIES $EXPORTED $CLAUDE_CODE_SESSION_ID ${TMPDIR:-/tmp} $$ $?"
[ "$CLAUDE_CODE_REMOTE" = true ] || exit 0
[ -n "$CLAUDE_ENV_FILE" ] && echo 'export A=$B' >> "$CLAUDE_ENV_FILE"
echo '{"systemMessage": "a, b"}'
git status --short | awk '{print $2, $NF}' | sed 's/$x/y/'
find . -name '*.tmp' -exec rm {} \;
bash -c 'c=$(jq -r .tool_input.command); [[ $c != *sudo* ]] || exit 2'
bash -c "'$CLAUDE_PROJECT_DIR/posix.sh'"
bash @/wrong.sh
@/bash.sh
timeout 10 @/posix.sh
sh ~/sourcing.sh
MODE=fast @/mode.sh
env MODE="$TEAM" @/mode.sh
. ~/.nvm/nvm.sh && "$NODE_BIN" x
pwsh -NoProfile -File @/check.ps1
powershell.exe -NoProfile -Command '[console]::beep(800, 200); $x = 1'
C:/Python312/python.exe C:/hooks/check.py`) {
		if problems := problemsOf(t, project, command, ""); problems != nil {
			t.Errorf("%s%+v", command, problems)
		}
	}
	for command, more := range map[string]string{
		`$in = $input | ConvertFrom-Json; & "$env:CLAUDE_PROJECT_DIR\x.ps1"`: `, "shell": "powershell"`,
		`[[ -f x ]]`: `, "shell": "bash"`,
		`node`:       `, "args": ["${CLAUDE_PROJECT_DIR}/check.js", "$literal", "{a,b}"]`,
	} {
		if problems := problemsOf(t, project, command, more); problems != nil {
			t.Errorf("%s: %+v", command, problems)
		}
	}
}

func TestFaultyCommands(t *testing.T) {
	project := furnished(t)
	for _, c := range []struct {
		command, says string
		dead          bool
	}{
		{`case "$CLAUDE_TOOL_INPUT" in *rm*) exit 2;; esac`, "`$CLAUDE_TOOL_INPUT`", false},
		{`[ -n "$FILE_PATH" ] && exit 2`, "stdin", false},
		{`prettier --write "${file}"`, "`$file`", false},
		{`cd "$CLAUDE_WORKING_DIR"`, "`$CLAUDE_WORKING_DIR`", false},
		{`bash -c 'echo $TOOL_NAME'`, "`$TOOL_NAME`", false},
		{`echo A=1 >> "$CLAUDE_ENV_FILE"`, "`$CLAUDE_ENV_FILE`", false},
		{`node -e 'console.log(process.env.TOOL_INPUT)'`, "`$TOOL_INPUT`", false},
		{`@/input.sh`, "`$CLAUDE_FILE_PATHS` (line 2)", false},
		{`@/keys.sh || true`, "`.input` (line 3)", false},
		{`jq -r .file_path | xargs gofmt -w`, "`.file_path`", false},
		{`cat | jq -e '.tool_output.stdout // ""'`, "`.tool_output`", false},
		{`p="$(cat -)"; printf '%s\n' "${p}" | jq .command`, "`.command`", false},
		{`@/mode.sh`, "`$MODE`", false},
		{`python3 @/input.py`, "`$CLAUDE_TOOL_INPUT` (line 2)", false},
		{`echo ${tool_input.file_path}`, "parse", false},
		{`if [[ a == b ]]; then exit 2; fi`, "`[[`", false},
		{`make &>/dev/null`, "`&>`", false},
		{`source ~/.profile`, "`source`", false},
		{`[ a == b ]`, "==", false},
		{`a=(1 2)`, "name=(", false},
		{`echo ${HOME//a/b}`, "old/new", false},
		{`echo ${HOME,,}`, ",,", false},
		{`diff <(ls) x`, "<(", false},
		{`ls *.{js,ts}`, "{js,ts}", false},
		{`@/{posix,mode}.sh`, "{posix,mode}", false},
		{`set -euo pipefail`, "pipefail", false},
		{`sh -c 'function f { :; }'`, "`function`", false},
		{`@/wrong.sh`, "`[[` (line 3)", false},
		{`@/bare.sh`, "`<<<`", false},
		{`sh @/bash.sh`, "`mapfile`", false},
		{`bash @/dos.sh`, "CRLF", true},
		{`sh -e @/line.sh`, "CRLF", false},
		{`@/env/bin/python3.12 @/check.py`, "The interpreter", true},
		{`cat | /no/such/node -e 1`, "The interpreter", true},
		{`python @/check.py`, "`python` is not on the PATH", false},
		{`jython @/check.py`, "`jython`", false},
		{`@/gone.py`, "/no/such/python3", true},
		{`@/env.rb`, "`jruby`", false},
		{`node @/absent`, "does not exist", true},
		{`make && @/bin/check`, "does not exist", false},
		{`'$CLAUDE_PROJECT_DIR/posix.sh'`, "Use double quotes", true},
		{`bash "~/posix.sh"`, "`$HOME`", true},
		{`"$CLAUDE_PROJECT_DIR/posix.sh --fast"`, "End the quotes", true},
	} {
		problems := problemsOf(t, project, c.command, "")
		if len(problems) != 1 || problems[0].Dead != c.dead ||
			!strings.Contains(problems[0].Cause+problems[0].Fix, c.says) {
			t.Errorf("%s: %+v", c.command, problems)
		}
	}
}

func TestAnEventRefusesSomeTypesOfHandler(t *testing.T) {
	for c, refused := range map[[2]string]bool{
		{"SessionStart", "prompt"}: true, {"SessionStart", "http"}: true, {"SessionStart", "mcp_tool"}: false,
		{"SubagentStart", "agent"}: true, {"PreCompact", "prompt"}: true, {"PreCompact", "http"}: false,
		{"Stop", "prompt"}: false, {"TaskCompleted", "agent"}: false, {"PostToolUse", "prompt"}: false,
	} {
		const entry = `%q: [{"hooks": [{"type": %q, "prompt": "p", "url": "u", "server": "s", "tool": "t"}]}]`
		hooks := load(t, fmt.Sprintf(entry, c[0], c[1]), settings.Options{}).Hooks
		if problems := hooks[0].Problems; refused != (len(problems) == 1 && problems[0].Dead) {
			t.Errorf("%s: %+v", c, problems)
		}
		for _, d := range decisions(open(t, edges), replay.New(hooks, replay.Options{})) {
			if refused != (d.Outcome == replay.Error) {
				t.Errorf("%s: %s", c, d.Outcome)
			}
		}
	}
}

func TestTheHooksOfOrchardAreSound(t *testing.T) {
	project := t.TempDir()
	must(0, os.CopyFS(project+"/.claude", os.DirFS(orchardDir)))
	for _, script := range must(filepath.Glob(project + "/.claude/hooks/*")) {
		must(0, os.Chmod(script, 0o755))
	}
	hooks := discovered(project, "")
	for _, h := range hooks {
		if h.Problems != nil && !strings.HasPrefix(h.Summary, "/home/rec/") { // the recorder's own logger is not here
			t.Errorf("%s: %+v", h.Name, h.Problems)
		}
	}
	if len(hooks) < 20 {
		t.Errorf("only %d hooks", len(hooks))
	}
}

func TestAStopHookThatCanLoop(t *testing.T) {
	project := furnished(t)
	write(t, project+"/lib.sh", "again() { jq -e .stop_hook_active; }\n", 0o644)
	write(t, project+"/blocks.sh", "block() { exit 2; }\n", 0o644)
	for _, c := range []struct {
		name, code string
		loops      bool
	}{
		{"a.sh", "npm test >&2 || exit 2", true},
		{"a.sh", "# TODO: stop_hook_active\necho '{\"decision\": \"block\", \"reason\": \"More.\"}'", true},
		{"a.py", "import sys\nsys.exit(2)", true},
		{"a.js", "console.log(JSON.stringify({decision: 'block'}))", true},
		{"a.py", "import json, sys\nif not json.load(sys.stdin)['stop_hook_active']:\n    sys.exit(2)", false},
		{"a.sh", ". \"${0%/*}/lib.sh\"\nagain || exit 2", false},
		{"a.sh", ". \"${0%/*}/blocks.sh\"\ndate", false},
		{"a.sh", "# exit 2 would block\ndate || exit 20\nexit 2>/dev/null", false},
		{"a.sh", "case $(jq -r .hook_event_name) in PreToolUse) exit 2;; esac", false},
	} {
		write(t, filepath.Join(project, c.name), c.code, 0o644)
		command := map[string]string{"a.sh": "sh", "a.py": "python3", "a.js": "node"}[c.name] + " ~/" + c.name
		for event, stops := range map[string]bool{"Stop": true, "SubagentStop": true, "PostToolUse": false} {
			for _, async := range []bool{false, true} {
				const entry = `%q: [{"hooks": [{"type": "command", "command": %q, "async": %t}]}]`
				file := load(t, fmt.Sprintf(entry, event, command, async), settings.Options{Project: project})
				if warnsOfLoop(file.Hooks[0]) != (c.loops && stops && !async) {
					t.Errorf("%s, async %t, %q: %+v", event, async, c.code, file.Hooks[0].Problems)
				}
			}
		}
	}
	looped := must(settings.Load(fixture.Path("testdata/cases/commands/loop/.claude/settings.json"),
		settings.Options{}))
	if !warnsOfLoop(looped.Hooks[0]) {
		t.Errorf("the hook that blocked 12 stops has %+v", looped.Hooks[0].Problems)
	}
}

func warnsOfLoop(h *replay.Hook) bool {
	return strings.Contains(fmt.Sprint(h.Problems), "stop_hook_active")
}

func TestAScriptInTheHomeFolderDoesNotOwnIt(t *testing.T) {
	fixture.ScratchHome(t)
	script := write(t, os.Getenv("HOME")+"/notify.sh", "curl --netrc-file ~/.netrc", 0o755)
	write(t, os.Getenv("HOME")+"/.netrc", "", 0o600)
	const events = `"Stop": [{"hooks": [{"type": "command", "command": "~/notify.sh"}]}]`
	hook := load(t, events, settings.Options{Project: t.TempDir()}).Hooks[0]
	if got := settings.OwnPaths(hook); !slices.Equal(got, []string{hook.Source.File, script}) {
		t.Error(got)
	}
}

func TestABundleNamesNoFileToRead(t *testing.T) {
	private := write(t, t.TempDir()+"/private", "password=a$Secret", 0o600)
	text := fmt.Sprintf(`{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "sh %s"}]}]}}`, private)
	if problems := must(settings.Parse("settings.json", text)).Hooks[0].Problems; problems != nil {
		t.Error(problems)
	}
}
