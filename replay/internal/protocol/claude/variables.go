package claude

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/sessions"
)

const envFile, effort = "CLAUDE_ENV_FILE", "CLAUDE_EFFORT"

// Variables implements [protocol.Client].
func (c Client) Variables(e *protocol.Entry, in protocol.Surroundings) map[string]string {
	variables := map[string]string{traits.ProjectVariable: in.Project, "CLAUDE_CODE_SESSION_ID": ""}
	if in.Plugin.Root != "" {
		variables[traits.PluginRoot], variables[traits.PluginData] = in.Plugin.Root, in.Plugin.Data
	}
	if !c.Withholds(e, envFile) {
		variables[envFile] = ""
	}
	if in.Event == nil {
		return variables
	}
	maps.Copy(variables, map[string]string{
		"CLAUDECODE": "1", "CLAUDE_CODE_ENTRYPOINT": "cli", "CLAUDE_PID": strconv.Itoa(os.Getpid()),
		"CLAUDE_CODE_SESSION_ID": in.Event.Field("session_id"),
	})
	level := rawjson.Value(in.Event.Member("effort")).Get("level").Str()
	if level != "" || os.Getenv(effort) != "" { // hooktui may itself have been started by a live session
		variables[effort] = level
	}
	if filepath.Base(e.Source.File) == skillFile {
		variables[traits.SkillFolder] = in.Folder
	}
	if !c.Withholds(e, envFile) {
		variables[envFile] = in.NewFile("env.sh")
	}
	return variables
}

// Withholds implements [protocol.Client].
func (Client) Withholds(e *protocol.Entry, variable string) bool {
	return variable == envFile &&
		!slices.Contains([]string{sessions.SessionStart, "Setup", sessions.CwdChanged, "FileChanged"}, e.Event)
}
